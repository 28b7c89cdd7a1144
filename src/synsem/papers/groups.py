"""A group is one row of a table: the runs of a model that differ only in their seed, with their scores."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import few_items, read_scores
from synsem.evaluation.job import FACTS, SCORES, ModelFacts
from synsem.io.files import read_json
from synsem.papers.render.tables import count_range, score_text
from synsem.papers.statistics.effects import Effect
from synsem.pipeline.plan import OutsideVectors, Run
from synsem.pipeline.variants import label


class Estimate(NamedTuple):
    value: float  # the mean over seeds
    low: float  # the 95% interval, over items and seeds
    high: float
    sd: float  # over seeds
    used: int  # items
    total: int
    unknown: int  # out-of-vocabulary words

    @property
    def note(self) -> str:
        return few_items(self.used, self.total)

    def text(self, places: int = 2, interval: bool = True) -> str:
        if interval:
            return score_text(self.value, self.low, self.high, places, self.note)
        return score_text(self.value, places=places, note=self.note)


@dataclass
class Group:
    model: str  # the name of a variant, or that which the user gave to outside vectors
    folders: list[dict[str, Path]]  # for each seed, the folder of its scores on each task
    corpus: str = "external"
    manifest: Path | None = None  # of the corpus
    paper: str | None = None  # which of the papers' corpora that is, if any
    dim: int | None = None
    runs: Sequence[Run] = ()
    outside_path: str | None = None

    @classmethod
    def of_runs(cls, model: str, runs: list[Run], folders: list[dict[str, Path]]) -> Self:
        corpus = runs[0].corpus
        return cls(model, folders, corpus.name, corpus.manifest, corpus.paper, runs[0].settings.dim, runs)

    @classmethod
    def of_outside(cls, name: str, vectors: OutsideVectors, folders: dict[str, Path]) -> Self:
        return cls(name, [folders], outside_path=vectors.source.path)

    @property
    def is_ours(self) -> bool:
        return self.outside_path is None

    @property
    def seeds(self) -> int:
        return len(self.folders)

    @property
    def path(self) -> str:
        """Where the first seed's vectors lie."""
        return self.outside_path or self.runs[0].path

    @property
    def lexicon(self) -> str | None:
        planned = self.runs[0].lexicon if self.runs else None
        return planned.lexicon.kind if planned else None

    @functools.cached_property
    def tokens(self) -> int | None:
        return read_json(self.manifest)["tokens"] if self.manifest else None

    @functools.cached_property
    def scores(self) -> list[pd.DataFrame]:
        """For each seed, a row for each metric of all the tasks."""
        return [read_scores(folder / SCORES for folder in by_task.values()) for by_task in self.folders]

    @functools.cached_property
    def facts(self) -> ModelFacts:
        """Those of the first seed."""
        folder = next(iter(self.folders[0].values()))
        return ModelFacts(**read_json(folder / FACTS))

    @property
    def metrics(self) -> list[str]:
        return list(self.scores[0].index)

    @property
    def where(self) -> str:
        return corpus_label(self.corpus, self.tokens)

    @property
    def label(self) -> str:
        """Its name in a table whose title says what our own models were trained on."""
        return label(self.model) if self.is_ours else f"{self.model} (outside vectors)"

    def __contains__(self, metric: str) -> bool:
        return metric in self.scores[0].index

    def by_task(self) -> dict[str, Self]:
        """The group with only each task's scores. Two tasks may have a metric of the same name."""
        return {
            task: replace(self, folders=[{task: by_task[task]} for by_task in self.folders]) for task in self.folders[0]
        }

    def with_metrics(self, sources: Mapping[str, str]) -> Self:
        """The group with only these metrics, each of which has the scores of the metric that it maps to."""
        group = replace(self)
        group.scores = [scores.loc[list(sources.values())].set_axis(list(sources)) for scores in self.scores]
        return group

    def by_seed(self, metric: str, column: str = "value") -> np.ndarray:
        return np.array([scores.at[metric, column] for scores in self.scores])

    def value(self, metric: str) -> float:
        return float(self.by_seed(metric).mean()) if metric in self else math.nan

    def effect(self, metric: str) -> Effect:
        """The mean over seeds, in a form that can be added to others and subtracted from them."""
        first = self.scores[0].loc[metric]
        return Effect(
            by_seed={self.seeds: self.by_seed(metric)},
            replicates=self.by_seed(metric, "replicates").mean(axis=0),
            units=int(self.by_seed(metric, "units").min()),
            scale=tuple(first["scale"]),
            few_items=bool(few_items(first["used"], first["total"])),
            items=int(first["used"]),
        )

    def estimate(self, metric: str) -> Estimate:
        values = self.by_seed(metric)
        first = self.scores[0].loc[metric]
        sd = float(values.std(ddof=1)) if len(values) > 1 else math.nan
        low, high = self.effect(metric).interval()
        return Estimate(float(values.mean()), low, high, sd, first["used"], first["total"], first["unknown"])

    def row(self, metric: str) -> dict[str, Any]:
        """One score, as the TSV files of experiments, comparisons and figures have it."""
        score = self.estimate(metric)
        return {
            "model": self.model,
            "corpus": self.corpus,
            "tokens": self.tokens,
            "metric": metric,
            "seeds": self.seeds,
            "value": score.value,
            "ci_low": score.low,
            "ci_high": score.high,
            "sd": score.sd,
            "used": score.used,
            "total": score.total,
        }


def corpus_label(name: str, tokens: float | None) -> str:
    return f"{name} ({tokens:,.0f} tokens)" if tokens else name


ONE_SEED_NOTE = "One seed, so seed noise is not measured."


def dimensions_note(groups: Sequence[Group]) -> str:
    """Tables differ in the size of their vectors, and so in a model's figures."""
    sizes = [group.dim for group in groups if group.dim]
    return f"Our vectors have {count_range(sizes)} dimensions."


def seeds_note(groups: Sequence[Group]) -> str:
    """Say how many seeds a table's figures rest on."""
    seeds = [group.seeds for group in groups if group.is_ours]
    if max(seeds, default=1) == 1:
        return ONE_SEED_NOTE
    note = f"Means over {count_range(seeds)} seeds."
    if any(group.seeds == 1 for group in groups):
        note += " For a single run, seed noise is not measured."
    return note
