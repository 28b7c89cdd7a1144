"""`results/scaling`: how the main results of both papers change with the size of the corpus."""

from collections import defaultdict
from collections.abc import Iterator

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from synsem.common.files import PathLike
from synsem.report import published
from synsem.report.claims_ms15 import more_text
from synsem.report.experiments import Cells, grids, tidy
from synsem.report.layout import Grid, score_text, write_table
from synsem.report.plots import RC, finish, line_style, panels
from synsem.report.seed_groups import Group, seeds_note
from synsem.report.verdicts import adjusted_level

BNC_WORDS = 100e6
# For each panel: its test and metric, and its title.
_PANELS = {
    ("analogy", "accuracy"): "Analogies correct (%)",
    ("analogy", "semantic"): "Semantic analogies correct (%)",
    ("phrases", "AN"): "Adjective-noun phrases (rho)",
    ("phrases", "VO"): "Verb-object phrases (rho)",
    ("phrases", "SVO-SVO-averaged"): "SVO-SVO, averaged (rho)",
    ("phrases", "SVO-V-averaged"): "SVO-V, averaged (rho)",
}


def _published(model: str, metric: str) -> Iterator[tuple[float, float]]:
    """The paper's own points for a model: the size of the corpus, and the score."""
    if metric == "accuracy":
        yield from ((words, published.figure("table1", model, size)) for size, words in published.SIZES.items())
    for table in ("table3", "table4"):
        if (model, metric) in published.quoted(table):
            yield BNC_WORDS, published.figure(table, model, metric)


def _panel(axes: Axes, rows: pd.DataFrame, models: list[str]) -> None:
    for model, own in rows.groupby("model", sort=False):
        style = line_style(model, models.index(model))
        axes.plot(own["tokens"], own["value"], label=published.display(model), **style)
        axes.fill_between(own["tokens"], own["ci_low"], own["ci_high"], color=style["color"], alpha=0.1, linewidth=0)
        if points := list(_published(model, own["metric"].iloc[0])):
            style.update(linestyle="", fillstyle="none", markersize=7)
            axes.plot(*zip(*points, strict=True), **style)
    axes.set(xscale="log", xlabel="Millions of words of training text")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter(lambda words, _: f"{words / 1e6:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())


def _claims(cells: Cells) -> Grid:
    """MS15's claims about more text, judged on the smallest and the largest size."""
    by_size = defaultdict(list)
    for runs in (Group(cell["runs"], ["analogy"]) for cell in cells if "analogy" in cell["tests"]):
        by_size[runs.tokens or 0].append(runs)
    claims = list(more_text([by_size[tokens] for tokens in sorted(by_size)]))
    level = adjusted_level(claims)
    rows = []
    for claim in claims:
        effect = score_text(claim.value, *claim.interval(level), note=claim.note)
        rows.append([claim.text, claim.verdict(level), effect, claim.published])
    caption = (
        f"Each effect is a lead on the analogies at {max(by_size):,} words, minus that at {min(by_size):,}. MS15's "
        "leads are at 17M, 120M and 1.6B words. A verdict speaks only of the sizes tried here."
    )
    ends = by_size[min(by_size)] + by_size[max(by_size)]
    notes = [f"The claims are judged together, with {100 * level:.1f}% intervals.", seeds_note(ends)]
    header = ["Claim", "Verdict", "Change in the lead, in points", "Leads in MS15"]
    return Grid("Scaling: the claims about more text", header, rows, notes, labels=4, caption=caption)


def scaling(cells: Cells, pdf: PathLike, png: PathLike, **tables: PathLike) -> None:
    frame = tidy(cells)
    write_table(frame, [_claims(cells), *grids("Scaling", frame, cells)], **tables)
    metrics = frame.groupby(["test", "metric"])
    with matplotlib.rc_context(RC):
        figure, axes = panels(list(_PANELS.values()))
        for own, key in zip(axes, _PANELS, strict=True):
            _panel(own, metrics.get_group(key), list(frame["model"].unique()))
        note = (
            f"Lines are our models, trained on the start of {', '.join(frame['trained_on'].unique())}, with 95% "
            "intervals. Hollow markers are the papers' own results, on their own corpora."
        )
        finish(figure, note, pdf, png)
