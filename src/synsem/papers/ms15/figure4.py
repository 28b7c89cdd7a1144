"""MS15's Figure 4: the distribution of the cosine between d - b and d - c, in CBOW, skip-gram and GloVe."""

from pathlib import Path

from synsem.apps.cosine_curves import cosine_distribution, draw_distribution
from synsem.papers.artefact import FIGURE, Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import cosine_curves, mean_cosines, write_figure
from synsem.papers.ms15.gaps import SAME_COSINE, gap
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim
from synsem.pipeline.variants import label

TITLE = "Figure 4: The cosines of the three original models"
TOPIC = "word order and morphology make the vectors more orthogonal"


def our_models(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, rows.ORIGINALS)


def needs(planner: Planner) -> list[Group]:
    return our_models(planner) + planner.external(["analogy"])


def build(groups: list[Group], stem: Path) -> None:
    curves = cosine_curves(groups, cosine_distribution)
    caption = f"{mean_cosines(curves)} In the paper, CBOW's curve lies to the right of the other two."
    write_figure(groups, curves, draw_distribution, TITLE, caption, stem)


def claims(groups: list[Group]) -> list[Claim]:
    to_the_right = [
        Claim(
            f"CBOW's cosines lie to the right of {label(other)}'s",
            gap(groups, "cosine", "cbow", other, "mean cosine"),
            section="6.1",
            published="Figure 4",
        )
        for other in ("skipgram", "glove")
    ]
    alike = Claim(
        "Skip-gram and GloVe have similar cosines",
        gap(groups, "cosine", "skipgram", "glove", "mean cosine"),
        section="6.1",
        published="Figure 4",
        above=-SAME_COSINE,
        below=SAME_COSINE,
    )
    return [*to_the_right, alike]


ARTEFACT = Artefact(
    "figure4", TITLE, needs, build, FIGURE, paper="MS15", place=3, claims=[Claims(TOPIC, our_models, claims)]
)
