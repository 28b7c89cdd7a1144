"""Drawing the figures from their TSV files. A model keeps one colour, marker and dash, so grey prints work."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from synsem.common.files import PathLike, replacing
from synsem.evaluation.frames import read_frame
from synsem.report.published import display

STYLES: dict[str, tuple[str, str, Any]] = {
    "cbow": ("#000000", "o", "-"),
    "cbsow": ("#0072B2", "s", "--"),
    "cbom": ("#E69F00", "^", "-."),
    "cbsowm": ("#D55E00", "D", (0, (6, 1))),
    "skipgram": ("#009E73", "v", (0, (3, 1, 1, 1, 1, 1))),
    "glove": ("#CC79A7", "P", (0, (2, 1))),
    "lexicon-only": ("#777777", "x", ":"),
}
_SPARE = [("#56B4E9", "X", ":"), ("#882255", "<", "--"), ("#999933", ">", "-."), ("#332288", "h", "-")]
FEW = 10  # questions; Figure 3 leaves out an interval with fewer
_ONE_SEED = "95% intervals over test items; with one seed, seed noise is not measured"
_COSINE = "cosine between d \u2212 b and d \u2212 c"
RC: Any = {"font.size": 9, "pdf.fonttype": 42, "text.parse_math": False, "legend.frameon": False}


def styled(frame: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    spare = 0
    for model, rows in frame.groupby("model", sort=False):
        colour, marker, dashes = STYLES.get(model) or _SPARE[(spare := spare + 1) % len(_SPARE) - 1]
        label = display(model).replace("_", "\u200b_", model.startswith("_"))  # a leading _ would hide it
        yield rows, {"color": colour, "marker": marker, "linestyle": dashes, "label": label, "markersize": 4}


def _zero_note(frame: pd.DataFrame) -> str:
    zeros = frame.groupby("model", sort=False)["zero_difference"].first()
    listed = ", ".join(f"{display(model)} {count:,.0f}" for model, count in zeros.items() if count)
    return f"Questions with a zero difference vector, which have no cosine: {listed or 'none'}."


def _accuracy(axes: Axes, frame: pd.DataFrame) -> str:
    for rows, style in styled(frame[frame["questions"] >= FEW]):
        axes.plot(rows["cosine"], rows["correct"], **style)
    axes.set(xlabel=f"Mean {_COSINE}", ylabel="Proportion correct", ylim=(0, None))
    hidden = (frame["questions"] < FEW).sum()
    return f"Twenty intervals per model; {hidden} with under {FEW} questions are not drawn. {_zero_note(frame)}"


def _distribution(axes: Axes, frame: pd.DataFrame) -> str:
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


def save(figure: Figure, path: PathLike) -> None:
    with replacing(path) as draft:
        undated = {"CreationDate": None} if Path(path).suffix == ".pdf" else {}
        figure.savefig(draft, dpi=160, metadata=undated)


def draw(number: int, tsv: PathLike, pdf: PathLike, png: PathLike) -> None:
    frame = read_frame(tsv, ("model", "corpus"))
    with matplotlib.rc_context(RC):
        figure = Figure((5.4, 4.3), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.92", linewidth=0.6)
        if frame.empty:
            note = "No question has all four words in the vocabulary."
        elif number in (3, 4, 8):
            note = (_accuracy if number == 3 else _distribution)(axes, frame)
        else:
            labels = {
                5: ("Spearman's \u03c1 on noun-verb pairs", "pairs"),
                6: ("Many-to-one accuracy (% of tokens)", "tokens"),
                7: ("Analogies correct (%)", "questions"),
            }
            note = _sweep(axes, frame, *labels[number])
        for first in frame[:1].itertuples():
            size = f", {first.dim} dimensions" * (number in (3, 4, 8))
            seeds = f"{first.seeds} seed{'s' * (first.seeds > 1)}"
            axes.set_title(textwrap.fill(f"{first.corpus} ({first.tokens:,.0f} tokens){size}, {seeds}", 70), fontsize=9)
        if axes.lines:
            figure.legend(loc="outside upper center", ncols=4 if number != 7 else 3, fontsize=8, handlelength=3)
        figure.supxlabel(textwrap.fill(note, 92), fontsize=7, color="0.25")
        save(figure, pdf)
        save(figure, png)
