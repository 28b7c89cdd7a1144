"""MS15's Figure 7: analogies against the size of the vectors. We add the untrained lexicon as a control."""

from functools import partial
from pathlib import Path

from synsem.papers import published
from synsem.papers.artefact import FIGURE, Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.ms15 import rows
from synsem.papers.ms15.drawing import draw_by_size, largest_scores, scores_by_size, write_figure
from synsem.papers.ms15.gaps import gap, lexicon_alone, lexicon_control, mean_score
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim, Measurement
from synsem.pipeline.variants import label

TITLE = "Figure 7: Analogies by size"
FOOTNOTE_DIM = 40  # footnote 4 gives the figure's scores at this size
LEADS = (("cbsowm", "cbow"), ("cbsowm", "cbsow"), ("cbom", "cbsow"), ("cbom", "cbow"), ("cbsow", "cbow"))


def needs(planner: Planner) -> list[Group]:
    return rows.sweep(planner, "analogy") + rows.at_sizes(planner, [rows.CONTROL], planner.config.sizes, "analogy")


def build(groups: list[Group], stem: Path) -> None:
    scores = scores_by_size(groups, "accuracy", "Google analogies")
    scores["published"] = [published.figure("footnote4", row.model, str(row.dim)) for row in scores.itertuples()]
    scores["comparable"] = groups[0].paper == "17M"
    draw = partial(draw_by_size, measure="Analogies correct (%)", items="questions")
    caption = (
        f"{largest_scores(scores, places=1)} In the paper, CBSOWM leads. The two subspaces are of equal size here, so "
        "scores may differ from Table 1's."
    )
    write_figure(groups, scores, draw, TITLE, caption, stem)


def _beats_luong(groups: list[Group], model: str) -> Claim:
    small = [group for group in groups if group.dim == FOOTNOTE_DIM]
    theirs = published.figure("footnote4", model, str(FOOTNOTE_DIM))
    luong = published.figure("footnote4", "Luong et al. 2013", "50")
    return Claim(
        f"{label(model)} at {FOOTNOTE_DIM} dimensions beats Luong et al.",
        Measurement("accuracy", "percent", mean_score(small, model, "accuracy") if small else None, theirs),
        section="footnote 4",
        published=f"{theirs} against {luong}",
        above=luong,
        control=lexicon_alone(small, "accuracy") if small else None,
    )


def claims(groups: list[Group]) -> list[Claim]:
    """The effects are means over the sizes, unless a claim names one."""
    largest = rows.at_largest_size(groups)
    leads = [
        Claim(
            f"{label(first)} beats {label(second)} on analogies across sizes",
            gap(groups, "accuracy", first, second, "points"),
            section="6.2",
            published="Figure 7",
            control=lexicon_control(groups, "accuracy", first, second),
        )
        for first, second in LEADS
    ]
    both_beat_morphology = Claim(
        f"CBSOWM beats CBOM on analogies, at {largest[0].dim} dimensions",
        gap(largest, "accuracy", "cbsowm", "cbom", "points"),
        section="6.2",
        published="Figure 7",
    )
    capitals = [
        Claim(
            f"Even capitals of common countries gain from the decomposition: {label(model)}",
            gap(groups, "section:capital-common-countries", model, "cbow", "points"),
            section="6.2",
            published="no figure, and no model is named",
        )
        for model in ("cbsow", *rows.WITH_LEXICON)
    ]
    return [*leads, both_beat_morphology, *capitals, *(_beats_luong(groups, model) for model in rows.WITH_LEXICON)]


ARTEFACT = Artefact(
    "figure7",
    TITLE,
    needs,
    build,
    FIGURE,
    paper="MS15",
    place=6,
    claims=[Claims("both help with analogies, at all vector sizes", needs, claims)],
)
