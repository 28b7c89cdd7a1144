"""Forest plots of claims. The claims are measured in different units, so each has an axis of its own."""

import math
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from synsem.apps.figures import figure_style, save_figure
from synsem.papers.statistics.verdicts import Judgement

_OURS: dict[str, Any] = {"color": "black", "marker": "o", "markersize": 4, "linewidth": 1.4}
_MARKED: dict[str, Any] = _OURS | {"color": "#0072B2", "marker": "s", "markersize": 5.5}
_THEIRS: dict[str, Any] = {"color": "#D55E00", "marker": "D", "markersize": 4.5, "fillstyle": "none", "linewidth": 0}
_CLAIMED = "#dcebf7"


class Line(NamedTuple):
    label: str
    effect: float
    low: float
    high: float
    published: float = math.nan  # the paper's effect
    marked: bool = False  # whether it stands out


def line_of(label: str, judged: Judgement, marked: bool = False) -> Line:
    return Line(label, judged.ours, judged.adjusted_low, judged.adjusted_high, judged.published_effect, marked)


class Panel(NamedTuple):
    title: str
    claim: Judgement
    lines: list[Line]


def _axis_limits(panel: Panel) -> tuple[float, float]:
    numbers = [0, panel.claim.above, panel.claim.below]
    for line in panel.lines:
        numbers += [line.effect, line.low, line.high, line.published]
    finite = [number for number in numbers if math.isfinite(number)]
    margin = 0.1 * (max(finite) - min(finite)) or 1
    return min(finite) - margin, max(finite) + margin


def _draw_panel(axes: Axes, panel: Panel) -> None:
    claim, lines = panel.claim, panel.lines
    limits = _axis_limits(panel)
    axes.axvspan(*np.clip([claim.above, claim.below], *limits), color=_CLAIMED, linewidth=0)
    axes.axvline(0, color="0.45", linewidth=0.8)
    for place, line in enumerate(lines):
        style = _MARKED if line.marked else _OURS
        axes.plot([line.low, line.effect, line.high], [place] * 3, markevery=[1], **style)
        axes.plot(line.published, place, **_THEIRS)
    axes.set_yticks(range(len(lines)), [line.label for line in lines])
    axes.set(xlim=limits, ylim=(len(lines) - 0.4, -0.6))
    axes.locator_params("x", nbins=5)
    axes.tick_params(labelsize=8, length=2, pad=1.5)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_title(textwrap.fill(panel.title, 42), loc="left", fontsize=8.5, pad=3)


@figure_style
def forest(panels: list[Panel], marked: str, stem: Path) -> None:
    """Draw the panels two to a row. `marked` says what it means if a line stands out."""
    rows = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    heights = [0.55 + 0.16 * max(len(panel.lines) for panel in row) for row in rows]  # in inches, with the title
    figure = Figure((8.4, 0.4 + sum(heights)), layout="constrained")
    cells = figure.add_gridspec(len(rows), 2, height_ratios=[height - 0.5 for height in heights])
    for number, panel in enumerate(panels):
        _draw_panel(figure.add_subplot(cells[number]), panel)
    legend: dict[str, Artist] = {"Ours": Line2D([], [], **_OURS)}
    if any(line.marked for panel in panels for line in panel.lines):
        legend[marked] = Line2D([], [], **_MARKED)
    legend["The paper's effect"] = Line2D([], [], **_THEIRS)
    legend["Claimed range"] = Patch(color=_CLAIMED)
    figure.legend(legend.values(), legend, loc="outside upper center", ncols=4, fontsize=8)
    save_figure(figure, stem)
