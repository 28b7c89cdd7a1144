"""Tables for people: Markdown and LaTeX, in which users' text stays text."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.files import write_text
from synsem.io.tsv import write_frame
from synsem.report.latex import latex


class Grid(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    labels: int = 1  # leading columns that are text, not numbers
    caption: str = ""  # stands above the table: what this run found


def fixed(value: float | None, places: int = 2) -> str:
    return "" if value is None or math.isnan(value) else f"{value:z.{places}f}"


def score_text(value: float, low: float = math.nan, high: float = math.nan, places: int = 2, note: str = "") -> str:
    """A score with its interval and any note, as every table shows it."""
    parts = [
        fixed(value, places),
        "" if math.isnan(low) else f"[{low:.{places}f}, {high:.{places}f}]",
        note and f"({note})",
    ]
    return "" if math.isnan(value) else " ".join(filter(None, parts))


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*|<>&~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])", r"\\\g<0>", " ".join(text.split()))


def markdown_table(grid: Grid) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(markdown_text, cells))} |"

    rule = "|" + "---|" * grid.labels + "--:|" * (len(grid.header) - grid.labels)
    return "\n".join([line(grid.header), rule, *map(line, grid.rows)])


def markdown(grid: Grid) -> str:
    title, notes = f"### {markdown_text(grid.title)}", markdown_text(" ".join(grid.notes))
    return "\n\n".join(filter(None, [title, markdown_text(grid.caption), markdown_table(grid), notes])) + "\n"


def counts(used: Iterable[float]) -> str:
    """How many items some models used, as a range if they differ."""
    known = sorted({int(count) for count in used if not pd.isna(count)})
    return " to ".join(f"{count:,}" for count in dict.fromkeys(known[:1] + known[-1:]))


def shared(notes: Iterable[str]) -> str:
    """The note that all of a column's cells have, if there is one. It then stands once, in the row of items."""
    return distinct.pop() if len(distinct := set(notes)) == 1 else ""


def write_table(frame: pd.DataFrame, grids: Sequence[Grid], tsv: PathLike, md: PathLike, tex: PathLike) -> None:
    write_frame(frame, tsv)
    write_text(md, "\n".join(map(markdown, grids)))
    name, tables = re.sub("[^A-Za-z0-9]+", "-", Path(tex).stem), []
    for number, (title, header, rows, notes, labels, caption) in enumerate(grids, 1):
        label = f"{name}-{number}" if len(grids) > 1 else name
        tables.append(latex(label, title, " ".join([caption, *notes]), header, rows, labels))
    write_text(tex, "\n".join(tables))
