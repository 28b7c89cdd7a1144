"""The opening screen of a paper: its main claims from `claims.tsv`, as a short table and a forest plot."""

import math
import textwrap

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from synsem.common.files import PathLike, write_text
from synsem.evaluation.tsv import read_frame
from synsem.report import glossary
from synsem.report.claims import Judged, cells, seed_warning
from synsem.report.layout import Grid, markdown
from synsem.report.plots import RC, save
from synsem.report.seed_groups import corpus_label
from synsem.report.verdicts import UNTESTED

_OURS: dict = {"color": "black", "marker": "o", "markersize": 5, "linewidth": 1.6}
_THEIRS: dict = {"color": "#D55E00", "marker": "D", "markersize": 7, "markeredgewidth": 1.5, "fillstyle": "none"}
_CLAIMED = "#dcebf7"
_TERMS = {
    "MS15": f"{glossary.POINTS} {glossary.RHO} A negative coefficient ties right answers to right angles. "
    "CBOW and skip-gram are word2vec's standard models.",
    "H14": f"Effects are differences in rho. {glossary.RHO} {glossary.TWO_WORDS} {glossary.COMPOSITIONS} "
    "The interval of a lead over the best other model is widened for that choice.",
}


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
