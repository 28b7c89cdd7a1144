"""Each claim of the two papers with its verdict: all of them by topic, and the main ones with a forest plot."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from synsem.common.files import PathLike, write_text
from synsem.evaluation.tsv import read_frame
from synsem.report import claims_h14, claims_ms15, glossary
from synsem.report.layout import Grid, fixed, markdown, score_text, write_table
from synsem.report.plots import RC, save
from synsem.report.seed_groups import Group, Runs, corpus_label, group
from synsem.report.verdicts import ERROR_RATE, MEANINGS, UNTESTED, Claim, Topic, adjusted_level

Judged = dict[str, Any]  # a claim with its verdict, as claims.tsv has it
MEASURED, BORROWED, UNMEASURED = "measured", "partly measured", "not measured"  # what is known of the seed noise

_OURS: dict = {"color": "black", "marker": "o", "markersize": 5, "linewidth": 1.6}
_THEIRS: dict = {"color": "#D55E00", "marker": "D", "markersize": 7, "markeredgewidth": 1.5, "fillstyle": "none"}
_CLAIMED = "#dcebf7"
_TERMS = {
    "MS15": f"{glossary.POINTS} {glossary.RHO} A negative coefficient ties right answers to right angles. "
    "CBOW and skip-gram are word2vec's standard models.",
    "H14": f"Effects are differences in rho. {glossary.RHO} {glossary.TWO_WORDS} {glossary.COMPOSITIONS} "
    "The interval of a lead over the best other model is widened for that choice.",
}


def _by_topic(listed: Iterable[Topic | Claim]) -> dict[Topic, list[Claim]]:
    topics: dict[Topic, list[Claim]] = {}
    for entry in listed:
        if isinstance(entry, Topic):
            current = topics.setdefault(entry, [])
        else:
            current.append(entry)
    return topics


def _row(paper: str, topic: Topic, claim: Claim, level: float, main: Group) -> Judged:
    (low, high), (adjusted_low, adjusted_high) = claim.interval(), claim.interval(level)
    verdict = claim.verdict(level)
    seeds = claim.effect.seeds if claim.effect and verdict != UNTESTED else []
    noise = "" if not seeds else UNMEASURED if seeds == [1] else BORROWED if 1 in seeds else MEASURED
    return (
        {"paper": paper, "section": claim.section, "claim": claim.text, "verdict": verdict}
        | {"published": claim.published, "ours": claim.value, "ci_low": low, "ci_high": high}
        | {"measure": claim.measure, "holds_if": claim.wanted, "corpus": main.corpus}
        | {"tokens": main.tokens, "comparable": bool(main.first["paper"])}
        | {"topic": topic.title, "headline": claim.headline, "above": claim.above, "below": claim.below}
        | {"level": level, "adjusted_low": adjusted_low, "adjusted_high": adjusted_high}
        | {"published_effect": claim.published_effect, "published_inside": claim.published_inside(level)}
        | {"seeds": " and ".join(map(str, seeds)), "seed_noise": noise, "note": claim.note}
    )


def cells(row: Judged) -> list[str]:
    """The verdict, our effect and the paper's, as people read them."""
    low, high, theirs = row["adjusted_low"], row["adjusted_high"], row["published_effect"]
    places = 3 if max(abs(low), abs(high)) < 1 or abs(theirs) < 1 else 2
    published = fixed(theirs, places) or "no number"
    if not math.isnan(theirs + low):
        published += f", {'inside' if row['published_inside'] else 'above' if theirs > high else 'below'} our interval"
    mark = {UNMEASURED: " (one seed)", BORROWED: " (one seed on one side)"}.get(row["seed_noise"], "")
    return [row["verdict"] + mark, score_text(row["ours"], low, high, places, row["note"]), published]


def seed_warning(rows: list[Judged]) -> str:
    """Say which of these verdicts do not allow for seed noise in full, if any."""
    kinds, warnings = {row["seed_noise"] for row in rows if row["verdict"] != UNTESTED}, []
    if UNMEASURED in kinds:
        warnings.append(
            "With one seed, seed noise is not measured: training again could change a verdict that is so marked."
        )
    if kinds == {UNMEASURED}:
        warnings.append("Set seeds to 3 or more to measure it.")
    if BORROWED in kinds:
        warnings.append("Where one side has one seed, it is assumed to vary as much as the other side.")
    return " ".join(warnings)


def _overview(paper: str, rows: list[Judged], main: Group) -> Grid:
    verdicts = [row["verdict"] for row in rows]
    caption = (
        "How many claims got each verdict. Each claim gives a range for an effect, which is mostly the difference "
        "between two models. Our interval shows how far the effect could move with other test items and, given several "
        "seeds, with other training runs."
    )
    notes = [
        f"{len(rows) - verdicts.count(UNTESTED)} comparisons are made, and among so many some would look definite by "
        f"chance. So {paper}'s claims get {100 * rows[0]['level']:.3g}% intervals. By Benjamini and Hochberg's rule, "
        f"that keeps the expected share of wrong ones among the first three kinds of verdict to {ERROR_RATE:.0%}, "
        "as far as the noise is measured.",
        seed_warning(rows),
        glossary.MODELS[paper],
    ]
    if not rows[0]["comparable"]:
        notes.append(
            "This is not the paper's corpus: a verdict says whether a claim carries over, not whether it was wrong."
        )
    body = [[verdict, meaning, str(verdicts.count(verdict))] for verdict, meaning in MEANINGS.items()]
    title = f"All the claims of {paper}, on {main.where}"
    return Grid(title, ["Verdict", "Meaning", "Claims"], body, notes, 2, caption)


def _topic_grid(paper: str, topic: Topic, rows: list[Judged]) -> Grid:
    header = [
        "Claim (section)",
        "Verdict",
        "Ours",
        "Paper",
        "Effect, and the range claimed",
        "Paper's evidence",
        "Seeds",
    ]
    body = [
        [
            f"{row['claim']} ({row['section']})",
            *cells(row),
            *(f"{row['measure']}: {row['holds_if']}", row["published"], row["seeds"]),
        ]
        for row in rows
    ]
    caption = f"{topic.caption} Our interval is in brackets."
    return Grid(f"Claim to test ({paper}): {topic.title}", header, body, labels=len(header), caption=caption)


def claims(
    groups: dict[str, tuple[Runs, list[str]]], norms: PathLike, neighbours: PathLike, **outputs: PathLike
) -> None:
    scored = {name: group(runs, *tasks) for name, (runs, tasks) in groups.items()}
    tables = read_frame(norms, ("by_seed",)), read_frame(neighbours, ("neighbour",))
    papers = (
        ("MS15", _by_topic(claims_ms15.claims(scored)), scored["sweep"][0]),
        ("H14", _by_topic(claims_h14.claims(scored, *tables)), scored["phrases"][0]),
    )
    rows, grids = [], []
    for paper, topics, main in papers:
        level = adjusted_level([claim for listed in topics.values() for claim in listed])
        judged = {topic: [_row(paper, topic, claim, level, main) for claim in topics[topic]] for topic in topics}
        own = [row for listed in judged.values() for row in listed]
        grids += [_overview(paper, own, main), *(_topic_grid(paper, *entry) for entry in judged.items())]
        rows += own
    write_table(pd.DataFrame(rows), grids, **outputs)


def _strip(axes: Axes, number: int, row: Judged) -> None:
    """One claim. The claims are measured in different units, so each has an axis of its own."""
    low, high, theirs = row["adjusted_low"], row["adjusted_high"], row["published_effect"]
    shown = [value for value in (0, low, high, theirs, row["above"], row["below"]) if math.isfinite(value)]
    margin = 0.12 * (max(shown) - min(shown)) or 1
    ends = min(shown) - margin, max(shown) + margin
    axes.axvspan(*np.clip([row["above"], row["below"]], *ends), color=_CLAIMED, linewidth=0)
    axes.axvline(0, color="0.45", linewidth=0.8)
    axes.plot([low, row["ours"], high], [0, 0, 0], markevery=[1], **_OURS)
    axes.plot([theirs], [0], **_THEIRS)
    axes.set(xlim=ends, yticks=[])
    axes.locator_params("x", nbins=6)
    axes.tick_params(labelsize=8, length=2, pad=1.5)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_title(textwrap.fill(f"{number}. {row['measure']}", 60), loc="left", fontsize=8.5, pad=3)


def _forest(rows: list[Judged], *paths: PathLike) -> None:
    with matplotlib.rc_context(RC):
        figure = Figure((4.2, 0.4 + 0.72 * len(rows)), layout="constrained")
        for number, (axes, row) in enumerate(zip(figure.subplots(len(rows)), rows, strict=True), 1):
            _strip(axes, number, row)
        keys = [Line2D([], [], **_OURS), Line2D([], [], linestyle="", **_THEIRS), Patch(color=_CLAIMED)]
        labels = [f"Ours, {100 * rows[0]['level']:.3g}% interval", "Paper", "Claimed range"]
        figure.legend(keys, labels, loc="outside upper center", ncols=3, fontsize=8, columnspacing=1.2)
        save(figure, *paths)


def main_claims(claims: PathLike, paper: str, md: PathLike, pdf: PathLike, png: PathLike) -> None:
    frame = read_frame(claims, ("corpus", "note")).fillna({"note": ""}).query("paper == @paper")
    rows = frame.dropna(subset="headline").to_dict("records")
    first, tested = rows[0], (frame["verdict"] != UNTESTED).sum()
    caption = (
        f"Trained on {corpus_label(first['corpus'], first['tokens'])}. "
        + "This is not the paper's corpus, so the paper's figures are only a reference. " * (not first["comparable"])
        + "Each number is an effect, which the plot names. A claim holds if our whole interval lies in the claimed "
        "range, fails if it lies outside, and is within noise otherwise. It is weaker than published if it would hold, "
        "but falls short of the paper's effect."
    )
    notes = [
        seed_warning(rows),
        *(
            f"Our own check: training adds {cells(row)[1]} points to what CBOM scores from its lexicon alone."
            for row in frame.query("section == 'control'").dropna(subset="ours")[:1].to_dict("records")
        ),
        f"Brackets are {100 * first['level']:.3g}% intervals, a level that allows for {tested} comparisons. "
        + _TERMS[paper],
    ]
    body = [[f"{number}. {row['headline']}", *cells(row)] for number, row in enumerate(rows, 1)]
    title, header = f"The main claims of {glossary.PAPERS[paper]} ({paper})", ["Claim", "Verdict", "Ours", "Paper"]
    write_text(md, markdown(Grid(title, header, body, notes, len(header), caption)))
    _forest(rows, pdf, png)
