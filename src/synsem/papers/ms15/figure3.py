"""MS15's Figure 3: how often an analogy is answered rightly, against the cosine between d - b and d - c."""

from pathlib import Path

import numpy as np
import pandas as pd

from synsem.apps.cosine_curves import accuracy_by_cosine, draw_accuracy
from synsem.papers.artefact import FIGURE, Artefact
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import cosine_curves, curves_with_questions, write_figure
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import listed

TITLE = "Figure 3: Proportion correct against mean cosine"


def needs(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, rows.ORIGINALS) + planner.external(["analogy"])


def _lower_against_upper_half(curve: pd.DataFrame) -> str:
    """The share of right answers among the half of the questions with the smaller cosines, and among the others."""
    questions = curve["questions"].to_numpy()
    before = questions.cumsum() - questions
    in_lower_half = np.clip(questions.sum() / 2 - before, 0, questions)
    lower = np.average(curve["correct"], weights=in_lower_half)
    upper = np.average(curve["correct"], weights=questions - in_lower_half)
    return f"{lower:.0%} against {upper:.0%}"


def build(groups: list[Group], stem: Path) -> None:
    curves = cosine_curves(groups, accuracy_by_cosine)
    shares = [f"{_lower_against_upper_half(curve)} for {name}" for name, curve in curves_with_questions(curves).items()]
    found = f"The half of the questions with the smaller cosines is answered at {listed(shares)}." if shares else ""
    caption = f"{found} In the paper, the curves fall from left to right."
    write_figure(groups, curves, draw_accuracy, TITLE, caption, stem)


ARTEFACT = Artefact("figure3", TITLE, needs, build, FIGURE, paper="MS15", place=1)
