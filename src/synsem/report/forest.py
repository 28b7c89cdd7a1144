"""Forest plots of claims. The claims are measured in different units, so each has an axis of its own."""

import math
import textwrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from synsem.common.paths import PathLike
from synsem.report.plots import RC, save
from synsem.report.verdicts import Judged

Line = tuple[str, float, float, float, bool]  # a label, an effect with its interval, and whether it stands out

_OURS: dict[str, Any] = {"color": "black", "marker": "o", "markersize": 4, "linewidth": 1.4}
_MARKED: dict[str, Any] = _OURS | {"color": "#0072B2", "marker": "s", "markersize": 5.5}
_THEIRS: dict[str, Any] = {"color": "#D55E00", "linestyle": "--", "linewidth": 1.2}
_CLAIMED = "#dcebf7"


def _panel(axes: Axes, title: str, claim: Judged, lines: list[Line]) -> None:
    numbers = [0, claim["published_effect"], claim["above"], claim["below"], *(x for line in lines for x in line[1:4])]
    shown = [value for value in numbers if math.isfinite(value)]
    margin = 0.1 * (max(shown) - min(shown)) or 1
    ends = min(shown) - margin, max(shown) + margin
    axes.axvspan(*np.clip([claim["above"], claim["below"]], *ends), color=_CLAIMED, linewidth=0)
    axes.axvline(0, color="0.45", linewidth=0.8)
    axes.axvline(claim["published_effect"], **_THEIRS)
    for place, (_, value, low, high, marked) in enumerate(lines):
        axes.plot([low, value, high], [place] * 3, markevery=[1], **_MARKED if marked else _OURS)
    axes.set_yticks(range(len(lines)), [line[0] for line in lines])
    axes.set(xlim=ends, ylim=(len(lines) - 0.4, -0.6))
    axes.locator_params("x", nbins=5)
    axes.tick_params(labelsize=8, length=2, pad=1.5)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_title(textwrap.fill(title, 42), loc="left", fontsize=8.5, pad=3)


def forest(panels: list[tuple[str, Judged, list[Line]]], marked: str, *paths: PathLike) -> None:
    """Each panel has a title, a claim and its lines. `marked` says what it means if a line stands out."""
    rows = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    heights = [0.55 + 0.16 * max(len(lines) for *_, lines in row) for row in rows]
    with matplotlib.rc_context(RC):
        figure = Figure((8.4, 0.4 + sum(heights)), layout="constrained")
        cells = figure.add_gridspec(len(rows), 2, height_ratios=[height - 0.5 for height in heights])
        for number, panel in enumerate(panels):
            _panel(figure.add_subplot(cells[number]), *panel)
        keys = {"Ours": Line2D([], [], **_OURS)}
        if any(line[-1] for *_, lines in panels for line in lines):
            keys[marked] = Line2D([], [], **_MARKED)
        keys |= {"The paper's effect": Line2D([], [], **_THEIRS), "Claimed range": Patch(color=_CLAIMED)}  # type: ignore[dict-item]
        figure.legend(keys.values(), keys, loc="outside upper center", ncols=4, fontsize=8)
        save(figure, *paths)
