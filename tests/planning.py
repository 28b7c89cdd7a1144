"""Plans a run without Snakemake, and builds its artefacts from invented scores in place of trained models."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import score, write_scores
from synsem.evaluation.job import FACTS, SCORES, ModelFacts
from synsem.io.files import write_json
from synsem.papers.catalogue import plan_artefacts
from synsem.pipeline.config import load_config
from synsem.pipeline.corpora import Corpus
from synsem.pipeline.plan import Plan, Scoring


def planned(**config):
    return plan_artefacts(Plan(load_config(config)))


def needs(name, **config):
    """What one artefact asks for."""
    return planned(**config)[name].build.needs


def first_runs(groups):
    return {group.model: group.runs[0] for group in groups}


def write_at_once(path, text):
    """The product's own writes wait for the disk, and these tests make thousands."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def write_facts(folder, **changes):
    facts = ModelFacts(9, 4, "offsets", True, 1, {"types": 50, "tokens": 20}, [0.5, 0.4], None)
    write_at_once(f"{folder}/{FACTS}", json.dumps(asdict(facts) | changes))


@mock.patch("synsem.evaluation.bootstrap.write_text", write_at_once)
def invent_scores(artefact, values, tokens=None, noise=0.0005):
    """Write all that an artefact reads. `values` takes a `Scoring`, and gives the score on each metric."""
    for one in {id(one): one for one in artefact.planner.inputs}.values():
        if isinstance(one, Corpus):
            write_json(one.manifest, {"tokens": tokens or one.words, "types": 9, "notes": {}})
        elif isinstance(one, Scoring):
            scores = values(one)
            # The noise follows the model and the seed alone, so a setting that leaves a score as it is adds none.
            settings = one.vectors.settings.stored()
            seed = zlib.crc32(repr([settings.get(name) for name in ("model", "composition", "seed")]).encode())
            draws = np.random.default_rng(seed).normal(0, noise, (len(scores), 201))
            rows = [
                score(name, value + row[0] / 5 + np.r_[0, row[1:]], 100, 100)
                for (name, value), row in zip(scores.items(), draws, strict=True)
            ]
            write_scores(pd.DataFrame(rows), f"{one.path}/{SCORES}")
            write_facts(one.path)
