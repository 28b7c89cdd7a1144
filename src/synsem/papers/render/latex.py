"""A table in LaTeX that needs no package. Long cells are wrapped here, and LaTeX picks the largest type that fits."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import jinja2

# In characters: a line of LaTeX's article class in normal and in small type, and one of two columns in small type.
NORMAL_WIDTH = 72
PAGE_WIDTH = 84
COLUMN_WIDTH = 48
GAP = 2  # between two cells
_NARROWEST = 7  # that a cell is wrapped to
PAGE_LINES = 30  # of cells, which leaves room for a long caption

_TIE = "\u00a0"  # a space at which no line breaks
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # after a row's end, these would be its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"±": r"$\pm$", "−": "$-$", "“": "``", "”": "''", _TIE: "~"}
)
_SPACE_IN_NUMBER = re.compile(r"(?<=\d,) (?=-?[\d.]+\])|(?<=<) ")  # of an interval, or of "< 0.001"
_MINUS = re.compile(rf"(?<![^ \[({_TIE}])-(?=\d)")
_TEMPLATE = jinja2.Template(
    Path(__file__).with_name("table.tex.jinja").read_text(encoding="utf-8"),
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    trim_blocks=True,
)

Cell = TypeVar("Cell")
Row = list[list[str]]  # the lines of each cell


def _escaped(text: str) -> str:
    return re.sub(r"[^\S\u00a0]+", " ", text).strip().translate(_ESCAPES)


def _with_numbers_set(row: Sequence[str], text_columns: int) -> list[str]:
    """Give a row real minus signs, except in its name, and keep each interval on one line."""
    cells = [*row[:text_columns], *(_SPACE_IN_NUMBER.sub(_TIE, cell) for cell in row[text_columns:])]
    return [cells[0], *(_MINUS.sub("−", cell) for cell in cells[1:])]


def _wrapped(rows: list[list[str]], limits: Sequence[int]) -> list[Row]:
    """A row that heads a block spans the columns, and stays on one line."""
    wrapped = []
    for row in rows:
        if len(row) < len(limits):
            wrapped.append([row])
        else:
            cells = zip(row, limits, strict=True)
            wrapped.append([textwrap.wrap(cell, limit, break_long_words=False) for cell, limit in cells])
    return wrapped


def _columns(rows: Sequence[Sequence[Cell]]) -> Iterator[tuple[Cell, ...]]:
    count = max(map(len, rows))
    return zip(*(row for row in rows if len(row) == count), strict=True)


def _width(rows: list[Row]) -> int:
    by_column = [max((len(line) for cell in column for line in cell), default=0) for column in _columns(rows)]
    spanning = [len(line) for row in rows if len(row) == 1 for line in row[0]]
    return max([sum(by_column) + GAP * len(by_column), *spanning])


def _usual_length(cells: Sequence[str]) -> int:
    """That of a column's longest cell, unless one stands out, as a note on the items may."""
    lengths = sorted(map(len, cells))
    is_outlier = len(lengths) > 2 and lengths[-1] > 1.5 * lengths[-2]
    return max(lengths[-2] if is_outlier else lengths[-1], _NARROWEST)


def _fitted(header: Sequence[str], body: list[list[str]]) -> list[Row]:
    """Wrap the headings to their columns, and then the longest cells, until the table fits a page."""
    rows = [list(header), *body]
    wrapped = _wrapped(rows, [PAGE_WIDTH] * len(header))
    if _width(wrapped) <= NORMAL_WIDTH:
        return wrapped
    lengths = [_usual_length(column) for column in _columns(body or rows)]
    for limit in range(PAGE_WIDTH, _NARROWEST - 1, -1):
        limits = [limit + 12, *[limit] * (len(lengths) - 1)]  # the rows' names get more room
        wrapped = _wrapped(rows, list(map(min, lengths, limits)))
        if _width(wrapped) <= PAGE_WIDTH:
            break
    return wrapped


def _pages(rows: list[Row]) -> Iterator[list[Row]]:
    """A table cannot run over a page, so a long one is set as several."""
    page: list[Row] = []
    lines = 0
    for row in rows:
        height = max(map(len, row))
        if page and lines + height > PAGE_LINES:
            yield page
            page = []
            lines = 0
        page.append(row)
        lines += height
    yield page


def latex_table(
    label: str, title: str, caption: str, header: Sequence[str], body: Sequence[Sequence[str]], text_columns: int
) -> str:
    """A table that is too wide for one column of two spans both."""
    heading, *rows = _fitted(header, [_with_numbers_set(row, text_columns) for row in body])
    title = re.sub(r"^Table (\d): ", r"The paper's Table \1: ", title)  # LaTeX gives it a number of its own
    sentence = title if title.endswith("?") else f"{title}."
    return _TEMPLATE.render(
        environment="table" if _width([heading, *rows]) <= COLUMN_WIDTH else "table*",
        alignments=["l" if column < text_columns else "r" for column in range(len(header))],
        heading=heading,
        pages=_pages(rows),
        title=title,
        caption=f"{sentence} {caption}",
        label=label,
        escaped=_escaped,
    )
