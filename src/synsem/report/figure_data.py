"""The numbers that MS15's Figures 3 to 8 plot. Each frame holds all that its figure shows."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from synsem.io.tsv import read_frame
from synsem.report import published
from synsem.report.seed_groups import Group, Runs, group

INTERVALS = 20
EDGES = np.linspace(-1.025, 1.025, 42)  # so that zero is the middle of a bin


def _about(runs: Group) -> dict[str, Any]:
    facts = {"model": runs.model, "corpus": runs.corpus, "tokens": runs.tokens, "seeds": len(runs.runs)}
    return facts | {"dim": runs.dim or runs.facts["dim"]}


def _angled(answers: list[pd.DataFrame]) -> tuple[pd.DataFrame, float]:
    """All seeds' questions that have a cosine, and how many per seed have a zero difference instead."""
    known = pd.concat(answers).query("known")
    return known.dropna(subset="cosine"), known["cosine"].isna().sum() / len(answers)


def accuracy_by_cosine(answers: list[pd.DataFrame], column: str = "cosine") -> pd.DataFrame:
    """Figure 3 for one model, given the answers of each of its seeds."""
    angled, zero = _angled(answers)
    bins = angled.groupby(pd.cut(angled[column], INTERVALS, labels=False) if len(angled) else column)
    frame = bins.agg(cosine=(column, "mean"), correct=("correct", "mean"), questions=("correct", "size"))
    return frame.assign(zero_difference=zero)


def cosine_distribution(answers: list[pd.DataFrame]) -> pd.DataFrame:
    """The same for Figures 4 and 8."""
    angled, zero = _angled(answers)
    counts = np.histogram(angled["cosine"], EDGES)[0] / len(answers)
    middles = ((EDGES[:-1] + EDGES[1:]) / 2).round(6)
    return pd.DataFrame({"cosine": middles, "questions": counts, "zero_difference": zero})


def _answers(runs: Group) -> list[pd.DataFrame]:
    return [read_frame(Path(run["scores"], "answers.tsv")) for run in runs.runs]


def _sweep(runs: Runs, task: str, metric: str, data: str) -> pd.DataFrame:
    frame = pd.DataFrame(_about(own) | own.row(metric) | {"data": data} for own in group(runs, task))
    return frame.drop(columns="metric").sort_values("dim", kind="stable")


def numbers(figure: int, runs: Runs, data: str = "") -> pd.DataFrame:
    """The numbers of one figure. `data` names the test data of Figures 5 and 6."""
    if figure == 5:
        frame = _sweep(runs, "noun-verb", "noun_verb", data)
    elif figure == 6:
        frame = _sweep(runs, "pos", "pos", data).assign(all_tokens=_sweep(runs, "pos", "pos_all", data)["value"])
    elif figure == 7:
        frame = _sweep(runs, "analogy", "accuracy", "Google analogies")
        quoted = [published.figure("footnote4", row.model, str(row.dim)) for row in frame.itertuples()]
        frame = frame.assign(published=quoted, comparable=runs[0]["paper"] == "17M")
    else:
        curve = accuracy_by_cosine if figure == 3 else cosine_distribution
        frame = pd.concat(curve(_answers(own)).assign(**_about(own)) for own in group(runs, "analogy"))
    return frame.astype({"tokens": "Int64"})[["model", *frame.columns.drop("model")]]
