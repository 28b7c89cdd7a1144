"""Sentences that say what a run found, for the captions of its tables and figures."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from synsem.report.published import display


def listed(items: Iterable[str], comma: str = ", ") -> str:
    *others, last = list(items) or [""]
    return f"{comma.join(others)}{' and ' if comma == ', ' else comma}{last}" if others else last


def leaders(scores: Mapping[str, Mapping[str, float]], among: str = "") -> str:
    """Who has the highest score in each column. `scores` has each row's by column."""
    led: dict[str, list[str]] = {}
    for column, values in scores.items():
        if known := [row for row in values if not math.isnan(values[row])]:
            led.setdefault(max(known, key=values.__getitem__), []).append(column)
    parts = [f"{row} on {listed(columns)}" for row, columns in led.items()]
    return f"The highest scores {among}are those of {listed(parts, '; ')}." if parts else ""


def _halves(rows: pd.DataFrame) -> str:
    """The share of right answers among the questions with the smaller cosines, and among the others."""
    questions = rows["questions"].to_numpy()
    lower = np.clip(questions.sum() / 2 - (questions.cumsum() - questions), 0, questions)
    shares = [np.average(rows["correct"], weights=weights) for weights in (lower, questions - lower)]
    return f"{shares[0]:.0%} against {shares[1]:.0%}"


def figure_finding(number: int, frame: pd.DataFrame) -> str:
    """What one of MS15's figures shows, from its numbers."""
    if "dim" in frame and "value" in frame:
        largest = frame[frame["dim"] == frame["dim"].max()].dropna(subset="value").sort_values("value", ascending=False)
        scores = [f"{display(row.model)} {row.value:.{2 if number == 5 else 1}f}" for row in largest.itertuples()]
        return f"At {frame['dim'].max()} dimensions, the scores are {listed(scores)}." if scores else ""
    by_model = {display(model): rows for model, rows in frame.groupby("model", sort=False) if rows["questions"].sum()}
    if not by_model:
        return ""
    if number == 3:
        shares = listed(f"{_halves(rows)} for {model}" for model, rows in by_model.items())
        return f"The half of the questions with the smaller cosines is answered at {shares}."
    means = (
        f"{np.average(rows['cosine'], weights=rows['questions']):.2f} for {model}" for model, rows in by_model.items()
    )
    return f"The mean cosine is {listed(means)}."
