"""The curves of MS15's Figures 3, 4 and 8, from the answers to analogies. The cosine is that of d - b and d - c."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from synsem.apps.figures import lines_by_model

INTERVALS = 20  # of Figure 3
FEW_QUESTIONS = 10  # an interval with fewer is not drawn
EDGES = np.linspace(-1.025, 1.025, 42)  # of the histograms, so that zero is the middle of a bin
COSINE = "cosine between d \u2212 b and d \u2212 c"


def _with_a_cosine(answers: list[pd.DataFrame]) -> tuple[pd.DataFrame, float]:
    """All seeds' questions that have a cosine, and how many per seed have a zero difference instead."""
    known = pd.concat(answers).query("known")
    return known.dropna(subset="cosine"), known["cosine"].isna().sum() / len(answers)


def accuracy_by_cosine(answers: list[pd.DataFrame], column: str = "cosine") -> pd.DataFrame:
    """Figure 3 for one model, given the answers of each of its seeds."""
    questions, zero = _with_a_cosine(answers)
    intervals = pd.cut(questions[column], INTERVALS, labels=False) if len(questions) else column
    curve = questions.groupby(intervals).agg(
        cosine=(column, "mean"), correct=("correct", "mean"), questions=("correct", "size")
    )
    return curve.assign(zero_difference=zero)


def cosine_distribution(answers: list[pd.DataFrame]) -> pd.DataFrame:
    """The same for Figures 4 and 8."""
    questions, zero = _with_a_cosine(answers)
    counts, _ = np.histogram(questions["cosine"], EDGES)
    middles = (EDGES[:-1] + EDGES[1:]) / 2
    return pd.DataFrame({"cosine": middles.round(6), "questions": counts / len(answers), "zero_difference": zero})


def _zero_note(curves: pd.DataFrame) -> str:
    zeros = curves.groupby("label", sort=False)["zero_difference"].first()
    counts = ", ".join(f"{label} {count:,.0f}" for label, count in zeros.items() if count)
    return f"Questions with a zero difference vector, which have no cosine: {counts}." if counts else ""


def draw_accuracy(axes: Axes, curves: pd.DataFrame, cosine: str = COSINE) -> str:
    """Draw each model's `accuracy_by_cosine`, and return the note that goes below it."""
    for rows, style in lines_by_model(curves):
        enough = rows[rows["questions"] >= FEW_QUESTIONS]
        axes.plot(enough["cosine"], enough["correct"], **style)
    axes.set(xlabel=f"Mean {cosine}", ylabel="Proportion correct", ylim=(0, None))
    hidden = (curves["questions"] < FEW_QUESTIONS).sum()
    note = f"{INTERVALS} intervals per model; {hidden} with under {FEW_QUESTIONS} questions are not drawn."
    return f"{note} {_zero_note(curves)}".rstrip()


def draw_distribution(axes: Axes, curves: pd.DataFrame) -> str:
    """The same for `cosine_distribution`. One empty bin is drawn at each end."""
    seen = curves.loc[curves["questions"] > 0, "cosine"]
    shown = curves[curves["cosine"].between(seen.min() - 0.06, seen.max() + 0.06)]
    for rows, style in lines_by_model(shown):
        axes.plot(rows["cosine"], rows["questions"], **style)
    axes.set(xlabel=COSINE.capitalize(), ylabel="Questions per interval of 0.05", ylim=(0, None))
    return _zero_note(curves)
