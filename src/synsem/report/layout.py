"""Tables for people: Markdown and LaTeX, in which users' text stays text."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from synsem.common.files import PathLike, write_text
from synsem.evaluation.tsv import write_frame

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # after \\, these would be its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    "−": "$-$",
}


class Grid(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    labels: int = 1  # leading columns that are text, not numbers
    caption: str = ""  # stands above the table: what it shows, and what to notice


def fixed(value: float | None, places: int = 2) -> str:
    return "" if value is None or math.isnan(value) else f"{value:z.{places}f}"


def span(low: float, high: float, places: int = 2) -> str:
    return "" if math.isnan(low) else f"[{low:.{places}f}, {high:.{places}f}]"


def score_text(value: float, low: float = math.nan, high: float = math.nan, places: int = 2, note: str = "") -> str:
    """A score with its interval and any note, as every table shows it."""
    parts = [fixed(value, places), span(low, high, places), note and f"({note})"]
    return "" if math.isnan(value) else " ".join(filter(None, parts))


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*|<>&~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])", r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


def markdown(grid: Grid) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(markdown_text, cells))} |"

    rule = "|" + "---|" * grid.labels + "--:|" * (len(grid.header) - grid.labels)
    body = "\n".join([line(grid.header), rule, *map(line, grid.rows)])
    blocks = [f"### {markdown_text(grid.title)}", markdown_text(grid.caption), body, *map(markdown_text, grid.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def latex(grid: Grid) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(latex_text, cells)) + r" \\"

    longest = [max(map(len, column)) for column in zip(grid.header, *grid.rows, strict=True)]
    columns = ["p{5cm}" if size > 40 else "l" if index < grid.labels else "r" for index, size in enumerate(longest)]
    lines = [r"\begin{table}", r"\centering\small", rf"\begin{{tabular}}{{{''.join(columns)}}}", r"\hline"]
    lines += [line(grid.header), r"\hline", *map(line, grid.rows), r"\hline", r"\end{tabular}"]
    caption = latex_text(f"{grid.title}. {grid.caption} {' '.join(grid.notes)}")
    return "\n".join([*lines, rf"\caption{{{caption}}}", "\\end{table}\n"])


def write_table(frame: pd.DataFrame, grids: Sequence[Grid], tsv: PathLike, md: PathLike, tex: PathLike) -> None:
    write_frame(frame, tsv)
    write_text(md, "\n".join(map(markdown, grids)))
    write_text(tex, "\n".join(map(latex, grids)))
