"""H14's Table 6: the four composition functions with and without the bag of words (section 5.5)."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from synsem.papers.artefact import Artefact, Claims
from synsem.papers.h14 import rows
from synsem.papers.h14.phrase_table import Contrast, write_contrast
from synsem.papers.h14.rho import SAME, lead, mean_rho
from synsem.papers.h14.rows import ADD_NL, COMPOSED, WADD_NL
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim

TITLE = "Table 6: rho with and without the bag of words"
NO_BAG = "-no-bow"  # follows the name of a model without it, in table6.tsv and in resources/published.tsv
WITHOUT_BAG = {"bag_of_words": False}
WITH_TANH = (ADD_NL, WADD_NL)


def needs(planner: Planner, tasks: Sequence[str] = rows.TABLE_TASKS) -> Contrast:
    return Contrast(rows.trained(planner, COMPOSED, tasks), rows.trained(planner, COMPOSED, tasks, WITHOUT_BAG))


def build(contrast: Contrast, stem: Path) -> None:
    write_contrast(
        TITLE,
        contrast,
        ending=NO_BAG,
        details=("with BoW", "without BoW"),
        change="Without the bag of words",
        stem=stem,
    )


def bag_helps(contrast: Contrast, task: str) -> Claim:
    with_bag = mean_rho(contrast.usual, [task], WITH_TANH)
    without = mean_rho(contrast.changed, [task], WITH_TANH, NO_BAG)
    headline = "Training on the sentence's other words (a bag of words) helps on subject-verb-object phrases."
    return Claim(
        f"With tanh, the bag of words helps on {task}",
        lead("Add_nl and Wadd_nl with the bag minus without", with_bag, without),
        section="5.5",
        published="Table 6",
        headline=headline if task == "SVO-SVO" else "",
    )


def claims(contrast: Contrast) -> list[Claim]:
    with_bag = mean_rho(contrast.usual, ["AN", "NN"])
    without = mean_rho(contrast.changed, ["AN", "NN"], ending=NO_BAG)
    not_on_nouns = Claim(
        "The bag of words brings no large gain on AN and NN",
        lead("with the bag minus without", with_bag, without),
        section="5.5",
        published="Table 6",
        above=-math.inf,
        below=SAME,
    )
    return [bag_helps(contrast, "VO"), bag_helps(contrast, "SVO-SVO"), not_on_nouns]


ARTEFACT = Artefact(
    "table6",
    TITLE,
    needs,
    build,
    paper="H14",
    place=6,
    claims=[Claims("the bag of words helps with verbs", partial(needs, tasks=rows.CLAIM_TASKS), claims)],
)
