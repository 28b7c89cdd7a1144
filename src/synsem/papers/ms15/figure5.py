"""MS15's Figure 5: the similarity of a noun and a verb, in the semantic subspace, against the size of the vectors."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from synsem.papers.artefact import FIGURE, Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import draw_by_size, largest_scores, scores_by_size, write_figure
from synsem.papers.ms15.gaps import SAME_RHO, gap
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim
from synsem.pipeline.schema import Config

TITLE = "Figure 5: Noun-verb similarity by size"
TOPIC = "morphology helps with meaning, and word order with grammar"


class Needs(NamedTuple):
    groups: list[Group]
    ratings: str


def ratings_name(config: Config) -> str:
    return "your own ratings" if config.noun_verb_ratings else "MEN's noun-verb pairs"


def needs(planner: Planner) -> Needs:
    return Needs(rows.sweep(planner, "noun-verb"), ratings_name(planner.config))


def build(needs: Needs, stem: Path) -> None:
    scores = scores_by_size(needs.groups, "noun_verb", needs.ratings)
    draw = partial(draw_by_size, measure="Spearman's \u03c1 on noun-verb pairs", items="pairs")
    caption = f"{largest_scores(scores, places=2)} In the paper, CBOM lies above CBOW."
    write_figure(needs.groups, scores, draw, TITLE, caption, stem)


def main_models(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, ["cbow", "cbom"], "noun-verb")


def main_claims(groups: list[Group]) -> list[Claim]:
    claim = Claim(
        f"Morphology helps noun-verb similarity, at {groups[0].dim} dimensions",
        gap(groups, "noun_verb", "cbom", "cbow", "rho"),
        section="6.2",
        published="Figure 5",
        headline="Stems and suffixes (CBOM) beat CBOW at judging how close a noun and a verb are in meaning.",
    )
    return [claim]


def claims(needs: Needs) -> list[Claim]:
    """The effects are means over the sizes."""
    morphology_helps = Claim(
        "Morphology helps noun-verb similarity across sizes",
        gap(needs.groups, "noun_verb", "cbom", "cbow", "rho"),
        section="6.2",
        published="Figure 5",
    )
    order_does_not = Claim(
        "Word order has no clear impact on noun-verb similarity",
        gap(needs.groups, "noun_verb", "cbsow", "cbow", "rho"),
        section="6.2",
        published="Figure 5",
        above=-SAME_RHO,
        below=SAME_RHO,
    )
    return [morphology_helps, order_does_not]


ARTEFACT = Artefact(
    "figure5",
    TITLE,
    needs,
    build,
    FIGURE,
    paper="MS15",
    place=4,
    claims=[Claims(TOPIC, main_models, main_claims), Claims(TOPIC, needs, claims)],
)
