"""Runs that differ only in their seed, taken together."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from synsem.evaluation.bootstrap import few_items, read_scores
from synsem.io.files import read_json
from synsem.report.effects import Effect
from synsem.report.layout import counts, score_text
from synsem.report.published import display

Runs = list[dict[str, Any]]  # as synsem.pipeline.runs.describe gives them


class Estimate(NamedTuple):
    value: float  # the mean over seeds
    low: float  # the 95% interval, over test items and seeds
    high: float
    sd: float  # over seeds
    used: int
    total: int
    unknown: int

    @property
    def note(self) -> str:
        return few_items(self.used, self.total)

    def text(self, places: int = 2, interval: bool = True) -> str:
        bounds = (self.low, self.high) if interval else (math.nan, math.nan)
        return score_text(self.value, *bounds, places, self.note)


class Group:
    def __init__(self, runs: Runs, tasks: Sequence[str]) -> None:
        self.runs, self.first = runs, runs[0]
        self.model, self.corpus, self.dim = runs[0]["model"], runs[0]["corpus"], runs[0]["dim"]
        self.tokens: int | None = runs[0]["manifest"] and read_json(runs[0]["manifest"])["tokens"]
        self.scores = [read_scores(Path(run["scores"], f"{task}.json") for task in tasks) for run in runs]

    @functools.cached_property
    def facts(self) -> dict[str, Any]:
        return read_json(Path(self.first["scores"], "facts.json"))

    @property
    def where(self) -> str:
        return corpus_label(self.corpus, self.tokens)

    @property
    def label(self) -> str:
        """Its name in a table whose title says what our own models were trained on."""
        return display(self.model) + ("" if self.tokens else " (outside vectors)")

    def __contains__(self, metric: str) -> bool:
        return metric in self.scores[0].index

    def column(self, metric: str, name: str = "value") -> np.ndarray:
        return np.array([scores.at[metric, name] for scores in self.scores])

    def value(self, metric: str) -> float:
        return float(self.column(metric).mean()) if metric in self else math.nan

    def estimate(self, metric: str) -> Estimate:
        values, row = self.column(metric), self.scores[0].loc[metric]
        spread = float(values.std(ddof=1)) if len(values) > 1 else math.nan
        bounds = self.effect(metric).interval()
        return Estimate(float(values.mean()), *bounds, spread, row["used"], row["total"], row["unknown"])

    def row(self, metric: str) -> dict[str, Any]:
        """One score, as the TSV files of experiments, comparisons and figures have it."""
        score = self.estimate(metric)
        about = {"model": self.model, "corpus": self.corpus, "tokens": self.tokens, "metric": metric}
        numbers = {"value": score.value, "ci_low": score.low, "ci_high": score.high, "sd": score.sd}
        return about | {"seeds": len(self.runs)} | numbers | {"used": score.used, "total": score.total}

    def effect(self, metric: str) -> Effect:
        """The mean over seeds, in a form that can be added to others and subtracted from them."""
        replicates = self.column(metric, "replicates").mean(axis=0)
        row, units = self.scores[0].loc[metric], int(self.column(metric, "units").min())
        few = bool(few_items(row["used"], row["total"]))
        return Effect(
            {len(self.runs): self.column(metric)}, replicates, units, tuple(row["scale"]), few, int(row["used"])
        )


def corpus_label(name: str, tokens: float | None) -> str:
    return f"{name} ({tokens:,.0f} tokens)" if tokens else name


def group(runs: Runs, *tasks: str) -> list[Group]:
    grouped: dict[tuple[Any, ...], Runs] = {}
    for run in runs:
        grouped.setdefault((run["model"], run["corpus"], run["dim"]), []).append(run)
    return [Group(own, tasks) for own in grouped.values()]


def seeds_note(groups: Sequence[Group]) -> str:
    """Say how many seeds a table's figures rest on."""
    seeds = [len(group.runs) for group in groups if group.tokens]
    if max(seeds, default=1) == 1:
        return "One seed, so seed noise is not measured."
    note = f"Means over {counts(seeds)} seeds."
    return note + " For a single run, seed noise is not measured." * any(len(group.runs) == 1 for group in groups)
