"""How every figure looks. A model keeps one colour, marker and dash, so that grey prints work."""

import math
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from synsem.io.files import replacing

STYLES: dict[str, tuple[str, str, Any]] = {
    "cbow": ("#000000", "o", "-"),
    "cbsow": ("#0072B2", "s", "--"),
    "cbom": ("#E69F00", "^", "-."),
    "cbsowm": ("#D55E00", "D", (0, (6, 1))),
    "skipgram": ("#009E73", "v", (0, (3, 1, 1, 1, 1, 1))),
    "glove": ("#CC79A7", "P", (0, (2, 1))),
    "lexicon-only": ("#777777", "x", ":"),
}
_MARKERS = "osD^vPX<>h"
_DASHES = ("-", "--", "-.", ":")

# A decorator for a function that draws and saves a figure. Without parse_math, a $ in a user's text is just that.
figure_style = matplotlib.rc_context(
    {"font.size": 9, "pdf.fonttype": 42, "text.parse_math": False, "legend.frameon": False}
)


def line_style(model: str, index: int, alone: bool = True) -> dict[str, Any]:
    """A model keeps its usual look if it has one line. Otherwise the lines differ in colour, marker and dashes."""
    if alone and model in STYLES:
        colour, marker, dashes = STYLES[model]
    else:
        colour, marker, dashes = f"C{index % 10}", _MARKERS[index % len(_MARKERS)], _DASHES[index % len(_DASHES)]
    return {"color": colour, "marker": marker, "linestyle": dashes, "markersize": 4}


def hollow(style: dict[str, Any]) -> dict[str, Any]:
    """The look of a paper's own points."""
    return style | {"linestyle": "", "fillstyle": "none", "markersize": 7}


def lines_by_model(frame: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    """The rows of each `model`, and the keywords that plot them under their `label`."""
    for index, (model, rows) in enumerate(frame.groupby("model", sort=False)):
        label = rows["label"].iloc[0]
        if label.startswith("_"):  # the legend would leave it out
            label = f"\u200b{label}"
        yield rows, line_style(model, index) | {"label": label}


def panels(titles: list[str], height: float = 2.6) -> tuple[Figure, list[Axes]]:
    """A figure with a titled panel for each of `titles`, two or three to a row. `height` is a panel's, in inches."""
    across = 2 if len(titles) in (2, 4) else min(len(titles), 3)
    down = math.ceil(len(titles) / across)
    figure = Figure((max(3.2 * across, 5.4), height * down + 0.9), layout="constrained")
    made = [figure.add_subplot(down, across, number) for number in range(1, len(titles) + 1)]
    for axes, title in zip(made, titles, strict=True):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.92", linewidth=0.6)
        axes.set_title(textwrap.fill(title, 70), fontsize=9)
    return figure, made


def add_legend_and_note(figure: Figure, note: str) -> None:
    """One legend above all the panels, and a note below them."""
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        lines, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, lines, strict=True))
    inches = figure.get_figwidth()
    if entries:
        entry_width = max(map(len, entries)) + 9  # in characters, of which an inch holds 14
        columns = max(int(inches * 14 / entry_width), 1)
        figure.legend(entries.values(), entries, loc="outside upper center", ncols=columns, fontsize=8, handlelength=3)
    figure.supxlabel(textwrap.fill(note, int(inches * 17)), fontsize=7, color="0.25")


def save_figure(figure: Figure, stem: Path) -> None:
    """Write STEM.pdf and STEM.png. They hold no date, so equal figures give equal files."""
    with replacing(f"{stem}.pdf") as draft:
        figure.savefig(draft, format="pdf", dpi=160, metadata={"CreationDate": None})
    with replacing(f"{stem}.png") as draft:
        figure.savefig(draft, format="png", dpi=160)
