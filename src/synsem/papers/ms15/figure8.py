"""MS15's Figure 8: the distribution of the cosine between d - b and d - c, in CBOW and its extensions."""

from pathlib import Path

from synsem.apps.cosine_curves import cosine_distribution, draw_distribution
from synsem.papers.artefact import FIGURE, Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import cosine_curves, mean_cosines, write_figure
from synsem.papers.ms15.figure4 import TOPIC
from synsem.papers.ms15.gaps import SAME_COSINE, gap, lexicon_alone, lexicon_control
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim
from synsem.pipeline.variants import label

TITLE = "Figure 8: The cosines of CBOW and its extensions"
MANY = 0.1  # the share of the questions that the paper's "a large number" is taken to mean


def needs(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, rows.EXTENSIONS)


def build(groups: list[Group], stem: Path) -> None:
    curves = cosine_curves(groups, cosine_distribution)
    caption = f"{mean_cosines(curves)} In the paper, the extensions lie nearer to zero than CBOW."
    write_figure(groups, curves, draw_distribution, TITLE, caption, stem)


def with_control(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, [*rows.EXTENSIONS, rows.CONTROL])


def claims(groups: list[Group]) -> list[Claim]:
    order = Claim(
        "CBSOW shifts the cosines marginally towards zero",
        gap(groups, "cosine_size", "cbow", "cbsow", "absolute cosine"),
        section="6.2",
        published="Figure 8",
        above=0,
        below=SAME_COSINE,
    )
    morphology = [
        Claim(
            f"{label(model)} shifts the cosines towards zero",
            gap(groups, "cosine_size", "cbow", model, "absolute cosine"),
            section="6.2",
            published="Figure 8",
            control=lexicon_control(groups, "cosine_size", "cbow", model),
        )
        for model in rows.WITH_LEXICON
    ]
    zeros = Claim(
        "Many more cosines are zero in CBOM than in CBSOWM",
        gap(groups, "cosine_zero", "cbom", "cbsowm", "share"),
        section="6.2",
        published="Figure 8",
        above=MANY,
        control=lexicon_alone(groups, "cosine_zero"),
    )
    others = Claim(
        "CBOM's other cosines are less orthogonal than CBOW's",
        gap(groups, "cosine_nonzero", "cbom", "cbow", "absolute cosine"),
        section="6.2",
        published="Figure 8",
    )
    return [order, *morphology, zeros, others]


ARTEFACT = Artefact(
    "figure8", TITLE, needs, build, FIGURE, paper="MS15", place=7, claims=[Claims(TOPIC, with_control, claims)]
)
