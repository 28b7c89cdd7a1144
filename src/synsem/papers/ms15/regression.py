"""The logistic regression of MS15 section 6.1, which tests the trend of Figure 3."""

import math
from dataclasses import replace
from pathlib import Path

import pandas as pd

from synsem.evaluation.orthogonality import NEAR_ZERO
from synsem.papers.artefact import Artefact, Claims
from synsem.papers.groups import Group, dimensions_note, seeds_note
from synsem.papers.ms15 import rows
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, fixed, write_tables
from synsem.papers.statistics.verdicts import Claim, Control, Measurement
from synsem.pipeline.plan import REGRESSION
from synsem.pipeline.variants import label

TITLE = "Logistic regression of correctness on cosine"
KINDS = ("all", "semantic", "syntactic")  # of questions
_FURTHER = {
    "Of the absolute cosine": "slope_size",
    "With the control": "slope_controlled",
    "AUC added to the control": "auc_added",
}


def our_models(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, rows.ORIGINALS, REGRESSION)


def needs(planner: Planner) -> list[Group]:
    return our_models(planner) + planner.external([REGRESSION])


def _largest_p(group: Group, kind: str) -> float:
    return float(group.by_seed(f"slope_{kind}", "p").max())


def _numbers(group: Group, kind: str) -> dict[str, object]:
    slope = group.estimate(f"slope_{kind}")
    return {
        "model": group.model,
        "corpus": group.corpus,
        "tokens": group.tokens,
        "questions": kind,
        "coefficient": slope.value,
        "p": _largest_p(group, kind),
        "ci_low": slope.low,
        "ci_high": slope.high,
        "answered": slope.used,
        "zero_difference": slope.total - slope.used,
    }


def _cells(group: Group, kind: str) -> list[str]:
    slope = group.estimate(f"slope_{kind}")
    p = _largest_p(group, kind)
    controls = [group.estimate(metric).text() if kind == "all" else "" for metric in _FURTHER.values()]
    return [group.label, kind, slope.text(), "< 0.001" if p < 0.001 else fixed(p, 3), *controls, f"{slope.used:,}"]


def build(groups: list[Group], stem: Path) -> None:
    frame = pd.DataFrame(_numbers(group, kind) for group in groups for kind in KINDS)
    negative = frame[frame["ci_high"] < 0]
    still_negative = [group for group in groups if group.estimate("slope_controlled").high < 0]
    table = Table(
        f"{TITLE}, trained on {groups[0].where}",
        ["Model", "Questions", "Coefficient", "p", *_FURTHER, "Items"],
        [_cells(group, kind) for group in groups for kind in KINDS],
        caption=f"The coefficient is clearly negative in {len(negative)} of {len(frame)} rows. With the control held "
        f"fixed, it is so for {len(still_negative)} of {len(groups)} models.",
        notes=[
            seeds_note(groups),
            dimensions_note(groups),
            "The p-value is the largest over seeds, and takes questions as independent, as MS15 does.",
        ],
        text_columns=2,
    )
    write_tables(frame, [table], stem)


def slope_claim(group: Group, kind: str) -> Claim:
    model = label(group.model)
    measured = Measurement(f"{model}'s logistic regression", "coefficient", group.effect(f"slope_{kind}"))
    claim = Claim(
        f"A smaller cosine predicts a right answer: {model}, {kind} questions",
        measured,
        section="6.1",
        published="p < 0.001",
        above=-math.inf,
        below=0,
    )
    if kind != "all":
        return claim
    halves = group.value("accuracy_lower_half"), group.value("accuracy_upper_half")
    headline = "CBOW solves more of the analogies whose changes of meaning and of grammar have a low cosine."
    return replace(
        claim,
        measured=replace(measured, scores=halves),
        headline=headline if group.model == "cbow" else "",
        control=Control("plain cosine held fixed", group.effect("slope_controlled")),
    )


def _absolute_claim(group: Group) -> Claim:
    model = label(group.model)
    return Claim(
        f"A smaller absolute cosine predicts a right answer: {model}",
        Measurement(f"{model}'s logistic regression", "coefficient", group.effect("slope_size")),
        section="6.1",
        published="in words",
        above=-math.inf,
        below=0,
        control=Control("plain cosine held fixed", group.effect("slope_size_controlled")),
    )


def right_angle_claim(group: Group) -> Claim:
    """Few cosines are negative, so neither slope can tell "lower is better" from "zero is best". This does."""
    right, obtuse = group.effect("accuracy_right_angle"), group.effect("accuracy_obtuse")
    description = f"{label(group.model)} at cosines within {NEAR_ZERO} of zero, minus at lower ones"
    headline = "A stricter test than the paper's: CBOW solves more analogies at right angles than at wider ones."
    return Claim(
        f"A right angle beats a wider one: {label(group.model)}",
        Measurement(description, "points", right - obtuse, scores=(right.value, obtuse.value)),
        section="6.1",
        published="implied, but not tested",
        headline=headline if group.model == "cbow" else "",
    )


def claims(groups: list[Group]) -> list[Claim]:
    slopes = [slope_claim(group, kind) for group in groups for kind in KINDS]
    return [*slopes, *map(_absolute_claim, groups), *map(right_angle_claim, groups)]


ARTEFACT = Artefact(
    "regression",
    TITLE,
    needs,
    build,
    paper="MS15",
    place=2,
    claims=[Claims("orthogonality predicts right answers", our_models, claims)],
)
