"""MS15's Figure 3: how often an analogy is answered rightly, against the cosine between d - b and d - c."""

from pathlib import Path

import pandas as pd

from synsem.apps.cosine_curves import FEW_QUESTIONS, accuracy_by_cosine, draw_accuracy
from synsem.papers.artefact import FIGURE, Artefact
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import cosine_curves, curves_with_questions, write_figure
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import fixed

TITLE = "Figure 3: Proportion correct against mean cosine"


def needs(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, rows.ORIGINALS) + planner.external(["analogy"])


def _peak(name: str, drawn: pd.DataFrame) -> str:
    """The most accurate point of a curve."""
    point = drawn.iloc[drawn["correct"].argmax()]
    return f"{fixed(point['cosine'])} for {name} ({point['questions']:,} answers over all seeds)"


def build(groups: list[Group], stem: Path) -> None:
    curves = cosine_curves(groups, accuracy_by_cosine)
    drawn = curves[curves["questions"] >= FEW_QUESTIONS]
    places = [_peak(name, curve) for name, curve in curves_with_questions(drawn).items()]
    found = f"Accuracy is highest at a cosine of {listed(places)}." if places else ""
    caption = f"{found} In the paper, the curves fall from left to right."
    write_figure(groups, curves, draw_accuracy, TITLE, caption, stem)


ARTEFACT = Artefact("figure3", TITLE, needs, build, FIGURE, paper="MS15", place=1)
