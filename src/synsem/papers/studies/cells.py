"""The numbers of an experiment: each model's scores at each point, and how they differ from the first row's."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from synsem.evaluation.bootstrap import CORRELATION, PERCENT
from synsem.evaluation.tasks import tasks
from synsem.papers.groups import Group
from synsem.papers.statistics.effects import Effect
from synsem.pipeline.plan import OWN
from synsem.pipeline.variants import CONTROLS, variants

COLUMNS = [
    *("test", "metric", "value", "ci_low", "ci_high", "seeds", "sd", "used", "total", "trained_on", "tokens"),
    *("difference", "difference_low", "difference_high", "recipe", "dimensions", "epochs_trained"),
]
_NAMES = {
    ("analogy", "accuracy"): "All analogies",
    ("analogy", "semantic"): "Semantic analogies",
    ("analogy", "syntactic"): "Syntactic analogies",
    ("analogy", "wordsim353"): "WordSim-353",
    ("phrases", "wordsim353"): "WordSim-353",
}


class Cell(NamedTuple):
    """One model at one point of an experiment."""

    point: dict[str, Any]  # the value of each key that the experiment varies
    group: Group

    @property
    def is_control(self) -> bool:
        return self.group.model in CONTROLS


class Score(NamedTuple):
    cell: Cell
    group: Group  # with only this task's scores
    stored_as: str

    @property
    def effect(self) -> Effect:
        return self.group.effect(self.stored_as)


class Metric(NamedTuple):
    """All the cells' scores on one metric."""

    benchmark: str
    name: str
    scores: list[Score]

    @property
    def title(self) -> str:
        plain = self.name if self.name.replace("_", "-") == self.benchmark else f"{self.benchmark}, {self.name}"
        return _NAMES.get((self.benchmark, self.name), plain)

    @property
    def unit(self) -> str:
        return {PERCENT: "% correct", CORRELATION: "Spearman's rho"}.get(self.scores[0].effect.scale, "score")

    @property
    def places(self) -> int:
        return 1 if self.scores[0].effect.scale == PERCENT else 2

    def difference(self, score: Score) -> tuple[float, float, float]:
        """From the first row, with its interval. It is paired over items and over seeds."""
        if score is self.scores[0]:
            return math.nan, math.nan, math.nan
        effect = score.effect - self.scores[0].effect
        return effect.value, *effect.interval()


def usual_tasks(on_parsed_corpus: bool) -> list[str]:
    return ["phrases"] if on_parsed_corpus else ["analogy"]


def _shown_metrics(group: Group, task: str) -> Iterator[tuple[str, str, str]]:
    """The benchmark and the metric of each score to show, and the name that it is stored under."""
    for name in group.metrics:
        if task == OWN:
            kind, _, benchmark = name.partition("_")
            yield benchmark, "accuracy" if kind == "analogy" else "rho", name
        elif name in tasks()[task].headline or not tasks()[task].headline:
            yield task, name, name


def metrics_of(cells: Sequence[Cell]) -> list[Metric]:
    found: dict[tuple[str, str], Metric] = {}
    for cell in cells:
        for task, group in cell.group.by_task().items():
            for benchmark, name, stored_as in _shown_metrics(group, task):
                metric = found.setdefault((benchmark, name), Metric(benchmark, name, []))
                metric.scores.append(Score(cell, group, stored_as))
    return list(found.values())


def setup_of(group: Group) -> dict[str, Any]:
    return {"recipe": variants()[group.model].recipe, "dimensions": group.dim, "epochs_trained": group.facts.epochs}


def tidy(metrics: Sequence[Metric]) -> pd.DataFrame:
    """One row for each metric, model and point."""
    rows = []
    for metric in metrics:
        for score in metric.scores:
            about = {"test": metric.benchmark, "metric": metric.name, "trained_on": score.group.corpus}
            difference = zip(("difference", "difference_low", "difference_high"), metric.difference(score), strict=True)
            rows.append(
                score.group.row(score.stored_as) | score.cell.point | about | dict(difference) | setup_of(score.group)
            )
    frame = pd.DataFrame(rows, columns=["model", *metrics[0].scores[0].cell.point, *COLUMNS])
    return frame.astype({"max_words": "Int64"}) if "max_words" in frame else frame
