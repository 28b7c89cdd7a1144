"""How every figure looks, and MS15's figures. A model keeps one colour, marker and dash, so grey prints work."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from synsem.common.paths import PathLike
from synsem.io.files import replacing
from synsem.io.tsv import read_frame
from synsem.report.published import display
from synsem.report.seed_groups import corpus_label

STYLES: dict[str, tuple[str, str, Any]] = {
    "cbow": ("#000000", "o", "-"),
    "cbsow": ("#0072B2", "s", "--"),
    "cbom": ("#E69F00", "^", "-."),
    "cbsowm": ("#D55E00", "D", (0, (6, 1))),
    "skipgram": ("#009E73", "v", (0, (3, 1, 1, 1, 1, 1))),
    "glove": ("#CC79A7", "P", (0, (2, 1))),
    "lexicon-only": ("#777777", "x", ":"),
}
_MARKERS, _DASHES = "osD^vPX<>h", ["-", "--", "-.", ":"]
FEW = 10  # questions; Figure 3 leaves out an interval with fewer
_ONE_SEED = "95% intervals over test items; with one seed, seed noise is not measured"
_COSINE = "cosine between d \u2212 b and d \u2212 c"
_SWEEPS = {  # the figures that vary the size of the vectors, each with its measure and its test's items
    5: ("Spearman's \u03c1 on noun-verb pairs", "pairs"),
    6: ("Many-to-one accuracy (% of tokens)", "tokens"),
    7: ("Analogies correct (%)", "questions"),
}
RC: Any = {"font.size": 9, "pdf.fonttype": 42, "text.parse_math": False, "legend.frameon": False}


def line_style(model: str, index: int, alone: bool = True) -> dict[str, Any]:
    """A model keeps its usual look if it has one line. Otherwise the lines differ in colour, marker and dashes."""
    own = f"C{index % 10}", _MARKERS[index % len(_MARKERS)], _DASHES[index % len(_DASHES)]
    colour, marker, dashes = STYLES.get(model, own) if alone else own
    return {"color": colour, "marker": marker, "linestyle": dashes, "markersize": 4}


def styled(frame: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    for index, (model, rows) in enumerate(frame.groupby("model", sort=False)):
        label = display(model).replace("_", "\u200b_", model.startswith("_"))  # a leading _ would hide it
        if "corpus" in rows and rows["tokens"].isna().all():
            label += f" (outside vectors, {rows['dim'].iloc[0]} dimensions)"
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


def save(figure: Figure, *paths: PathLike) -> None:
    for path in paths:
        with replacing(path) as draft:
            figure.savefig(draft, dpi=160, metadata={"CreationDate": None} if draft.suffix == ".pdf" else {})


def finish(figure: Figure, note: str, *paths: PathLike) -> None:
    """Add one legend for all the panels and a note below them, and save the figure."""
    entries = {str(line.get_label()): line for axes in figure.axes for line in axes.get_legend_handles_labels()[0]}
    width = figure.get_figwidth()
    if entries:
        columns = max(int(width * 14 / (max(map(len, entries)) + 9)), 1)
        figure.legend(entries.values(), entries, loc="outside upper center", ncols=columns, fontsize=8, handlelength=3)
    figure.supxlabel(textwrap.fill(note, int(width * 17)), fontsize=7, color="0.25")
    save(figure, *paths)


def _zero_note(frame: pd.DataFrame) -> str:
    zeros = frame.groupby("model", sort=False)["zero_difference"].first()
    listed = ", ".join(f"{display(model)} {count:,.0f}" for model, count in zeros.items() if count)
    return f"Questions with a zero difference vector, which have no cosine: {listed or 'none'}."


def accuracy_panel(axes: Axes, frame: pd.DataFrame, cosine: str = _COSINE) -> str:
    for rows, style in styled(frame):
        enough = rows[rows["questions"] >= FEW]
        axes.plot(enough["cosine"], enough["correct"], **style)
    axes.set(xlabel=f"Mean {cosine}", ylabel="Proportion correct", ylim=(0, None))
    hidden = (frame["questions"] < FEW).sum()
    return f"Twenty intervals per model; {hidden} with under {FEW} questions are not drawn. {_zero_note(frame)}"


def distribution_panel(axes: Axes, frame: pd.DataFrame) -> str:
    seen = frame.loc[frame["questions"] > 0, "cosine"]
    for rows, style in styled(frame[frame["cosine"].between(seen.min() - 0.06, seen.max() + 0.06)]):
        axes.plot(rows["cosine"], rows["questions"], **style)
    axes.set(xlabel=_COSINE.capitalize(), ylabel="Questions per interval of 0.05", ylim=(0, None))
    return _zero_note(frame)


def _sweep(axes: Axes, frame: pd.DataFrame, measure: str, items: str) -> str:
    for rows, style in styled(frame):
        axes.plot(rows["dim"], rows["value"], **style)
        axes.fill_between(rows["dim"], rows["ci_low"], rows["ci_high"], color=style["color"], alpha=0.15, linewidth=0)
    if "published" in frame and len(quoted := frame.dropna(subset="published")):
        for rows, style in styled(quoted):
            style["label"] = f"{style['label']} in MS15" + ("" if quoted["comparable"].all() else " (reference)")
            style.update(linestyle="", fillstyle="none", markersize=7)
            axes.plot(rows["dim"], rows["published"], **style)
    sizes = sorted(frame["dim"].unique())
    axes.set(xscale="log", xlabel="Total dimensions", ylabel=measure)
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    first = frame.iloc[0]
    bands = "95% intervals over test items and seeds" if frame["seeds"].max() > 1 else _ONE_SEED
    return f"Test data: {first['data']}; {first['used']:,} of {first['total']:,} {items} have vectors. Bands: {bands}."


def _title(number: int, frame: pd.DataFrame) -> str:
    """What our own models were trained on. The legend describes any outside vectors."""
    if (own := frame.dropna(subset="tokens")).empty:
        return ""
    first = own.iloc[0]
    size = f", {first['dim']} dimensions" * (number not in _SWEEPS)
    seeds = "1 seed" if first["seeds"] == 1 else f"{first['seeds']} seeds"
    return f"{'Ours: ' * (len(own) < len(frame))}{corpus_label(first['corpus'], first['tokens'])}{size}, {seeds}"


def draw(number: int, tsv: PathLike, pdf: PathLike, png: PathLike) -> None:
    frame = read_frame(tsv, ("model", "corpus"))
    with matplotlib.rc_context(RC):
        figure, (axes,) = panels([_title(number, frame)], height=3.4)
        if frame.empty:
            note = "No question has all four words in the vocabulary."
        elif number in _SWEEPS:
            note = _sweep(axes, frame, *_SWEEPS[number])
        else:
            note = accuracy_panel(axes, frame) if number == 3 else distribution_panel(axes, frame)
        finish(figure, note, pdf, png)
