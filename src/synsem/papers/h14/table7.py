"""H14's Table 7: the nearest neighbours of seven phrases, trained as single words or composed by Wadd_nl."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import SHARE
from synsem.exchange.loading import load
from synsem.io.tsv import read_frame
from synsem.papers import published
from synsem.papers.artefact import Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.h14 import rows
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, write_tables
from synsem.papers.statistics.effects import Effect
from synsem.papers.statistics.verdicts import Claim, Measurement
from synsem.pipeline.variants import named
from synsem.vectors.composing import PHRASES
from synsem.vectors.queries import Vectors

TITLE = "Table 7: nearest neighbours"
TOPIC = "composition emphasises the head word"
QUERIES = {
    "heavy rain": "AN",
    "chief executive": "AN",
    "world war": "NN",
    "new york": "NN",
    "make payment": "VO",
    "solve problem": "VO",
    "meeting take place": "SVO",
}
NEIGHBOURS = 5
_COLUMNS = ["model", "query", "task", "rank", "neighbour", "cosine", "published", "corpus", "tokens", "by_seed"]

Neighbours = list[tuple[str, float]]


class Needs(NamedTuple):
    tuples: Group
    composed: Group


def needs(planner: Planner) -> Needs:
    (tuples,) = planner.train(named("pas-clblm-tuples"), planner.pas_corpus, seeds=1, tasks=[])
    (composed,) = rows.trained(planner, named(rows.WADD_NL), tasks=[])
    return Needs(tuples, composed)


def head_word(query: str) -> str:
    return query.split()[0 if QUERIES[query] == "VO" else 1]


def _entry(vectors: Vectors, query: str) -> str | None:
    """The phrase with its words' tags, or None if one of them is out of vocabulary."""
    _, parts = PHRASES[QUERIES[query]]
    found = [vectors.find(word, tag) for word, (_, tag) in zip(query.split(), parts, strict=True)]
    known = [vectors.words[row] for row in found if row is not None]
    return " ".join(known) if len(known) == len(found) else None


def _without_tags(neighbours: Neighbours) -> Neighbours:
    return [(" ".join(word.rpartition("_")[0] for word in entry.split()), cosine) for entry, cosine in neighbours]


def _of_whole_phrase(vectors: Vectors, query: str) -> Neighbours:
    entry = _entry(vectors, query)
    return _without_tags(vectors.neighbours(entry, NEIGHBOURS)) if entry and entry in vectors else []


def _of_composed_phrase(vectors: Vectors, query: str) -> Neighbours:
    if not _entry(vectors, query):
        return []
    return _without_tags(vectors.neighbours(vectors.compose(query, QUERIES[query]), NEIGHBOURS))


def build(needs: Needs, stem: Path) -> None:
    """The lists are those of the first seed. The column `by_seed` has each seed's nearest word to a composed phrase."""
    tuples = load(needs.tuples.path)
    seeds = [load(run.path) for run in needs.composed.runs]
    corpus = needs.composed
    numbers, body = [], []
    nearest_is_head = 0
    for query, kind in QUERIES.items():
        composed = [_of_composed_phrase(vectors, query) for vectors in seeds]
        nearest = [neighbours[0][0] for neighbours in composed if neighbours]
        if nearest and nearest[0] == head_word(query):
            nearest_is_head += 1
        line = [f"{query} ({kind})"]
        for model, found in (("no-composition", _of_whole_phrase(tuples, query)), ("composition", composed[0])):
            quoted = published.quoted("table7")[model, query]
            line += [", ".join(word for word, _ in found) or "(not in the vocabulary)", quoted]
            for rank, theirs in enumerate(quoted.split(", "), 1):
                ours, cosine = found[rank - 1] if rank <= len(found) else ("", math.nan)
                by_seed = " ".join(nearest) if model == "composition" and rank == 1 else ""
                numbers.append((model, query, kind, rank, ours, cosine, theirs, corpus.corpus, corpus.tokens, by_seed))
        body.append(line)
    table = Table(
        f"{TITLE}, trained on {corpus.where}",
        ["Query", "No composition", "H14", "Composition", "H14"],
        body,
        f"The nearest word to a composed phrase is its head word for {nearest_is_head} of {len(QUERIES)} phrases.",
        notes=["First seed. With no composition, a phrase is trained as one word. Composition is Wadd_nl."],
        text_columns=5,
    )
    write_tables(pd.DataFrame(numbers, columns=_COLUMNS), [table], stem)


def own_numbers(planner: Planner) -> Path:
    return planner.result("table7", ".tsv")


def claims(numbers: Path) -> list[Claim]:
    nearest = read_frame(numbers, ("neighbour", "by_seed")).query("model == 'composition' and rank == 1")
    in_paper = (nearest["published"] == nearest["query"].map(head_word)).mean()
    known = nearest.dropna(subset="neighbour")
    effect = None
    if len(known):
        is_head = np.array([np.array(row.by_seed.split()) == head_word(row.query) for row in known.itertuples()])
        share_by_seed = is_head.mean(axis=0)
        effect = Effect({len(share_by_seed): share_by_seed}, scale=SHARE, items=len(known))
    measured = Measurement("Table 7's phrases", "share", effect, in_paper)
    return [Claim("A composed phrase lies nearest to its head word", measured, "6", "Table 7", above=0.5)]


ARTEFACT = Artefact("table7", TITLE, needs, build, paper="H14", place=7, claims=[Claims(TOPIC, own_numbers, claims)])
