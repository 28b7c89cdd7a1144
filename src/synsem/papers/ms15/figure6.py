"""MS15's Figure 6: part-of-speech (POS) induction, in the syntactic subspace, against the size of the vectors."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from synsem.papers.artefact import FIGURE, Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import draw_by_size, largest_scores, scores_by_size, write_figure
from synsem.papers.ms15.figure5 import TOPIC
from synsem.papers.ms15.gaps import SAME_POINTS, gap
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim
from synsem.pipeline.schema import Config
from synsem.pipeline.variants import label

TITLE = "Figure 6: POS induction by size"


class Needs(NamedTuple):
    groups: list[Group]
    treebank: str


def treebank_name(config: Config) -> str:
    return "your own treebank" if config.treebank else "NLTK's Penn Treebank sample"


def needs(planner: Planner) -> Needs:
    return Needs(rows.sweep(planner, "pos"), treebank_name(planner.config))


def build(needs: Needs, stem: Path) -> None:
    scores = scores_by_size(needs.groups, "pos", needs.treebank)
    scores["all_tokens"] = scores_by_size(needs.groups, "pos_all", needs.treebank)["value"]
    draw = partial(draw_by_size, measure="Many-to-one accuracy (% of tokens)", items="tokens")
    caption = f"{largest_scores(scores, places=1)} In the paper, CBSOW lies above CBOW, and CBOM below it."
    write_figure(needs.groups, scores, draw, TITLE, caption, stem)


def main_models(planner: Planner) -> list[Group]:
    return rows.for_cosines(planner, ["cbow", "cbsow"], "pos")


def main_claims(groups: list[Group]) -> list[Claim]:
    claim = Claim(
        f"Word order helps POS induction, at {groups[0].dim} dimensions",
        gap(groups, "pos", "cbsow", "cbow", "points"),
        section="6.2",
        published="Figure 6",
        headline="Word order (CBSOW) beats CBOW at grouping words by their part of speech.",
    )
    return [claim]


def claims(needs: Needs) -> list[Claim]:
    """The effects are means over the sizes, unless a claim names one."""
    groups = needs.groups
    largest = rows.at_largest_size(groups)
    order_helps = Claim(
        "Word order helps POS induction across sizes",
        gap(groups, "pos", "cbsow", "cbow", "points"),
        section="6.2",
        published="Figure 6",
    )
    cbom_is_worst = [
        Claim(
            f"{label(model)} beats CBOM at POS induction",
            gap(groups, "pos", model, "cbom", "points"),
            section="6.2",
            published="Figure 6",
        )
        for model in ("cbow", "cbsowm")
    ]
    alike = Claim(
        f"CBSOWM is comparable to CBSOW at POS induction, at {largest[0].dim} dimensions",
        gap(largest, "pos", "cbsowm", "cbsow", "points"),
        section="6.2",
        published="Figure 6",
        above=-SAME_POINTS,
        below=SAME_POINTS,
    )
    return [order_helps, *cbom_is_worst, alike]


ARTEFACT = Artefact(
    "figure6",
    TITLE,
    needs,
    build,
    FIGURE,
    paper="MS15",
    place=5,
    claims=[Claims(TOPIC, main_models, main_claims), Claims(TOPIC, needs, claims)],
)
