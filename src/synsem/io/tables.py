"""Reads small tables, such as benchmarks and lexicons, from delimited text or from a spreadsheet.

A user's table goes through `read_tables`. Its delimiter and layout follow from most of its first rows, never from one
row, and a row that does not fit them is an error. A built-in data set declares its columns to `read_declared`.
"""

import csv
import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from synsem.common.errors import SynsemError, unknown
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io import containers, streams
from synsem.io.compression import ZIP
from synsem.io.spreadsheets import read_sheets

T = TypeVar("T")
Columns = dict[str, int]  # the position in a row of each role, such as "word1"

DELIMITERS = "\t;,| "  # in order of preference: a cell may hold the later ones, as in "ice cream;cone;7,5"
MAX_PREAMBLE = 5  # rows of titles that may stand above a header, or above a parser's output
MAX_ROW = 100_000  # characters
_SAMPLE = 200  # rows that decide the delimiter and the layout
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_SPACED_CELL = re.compile(r'"[^"\s](?:[^"]|"")*"(?!\S)|\S+')  # a word, or a phrase in quotes as R writes it
# What stands for a damaged or missing number, and so cannot be a column's name.
_NO_NAME = re.compile(r"[-+]?\d.*|.*\d[.,]\d.*|#?n/?a|nan|inf|null|none|#.*[!?]|[-?]*", re.IGNORECASE)


def most(truths: Iterable[object]) -> bool:
    """Whether more than half of the values are true."""
    values = list(truths)
    return 2 * len([value for value in values if value]) > len(values)


def number(text: str) -> float | None:
    """A finite number, with a decimal point or comma."""
    try:
        value = float(unicodedata.normalize("NFKC", text).replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def is_number(text: str) -> bool:
    return number(text) is not None


def _unquoted(cell: str) -> str:
    match = _QUOTED_CELL.fullmatch(cell.strip())
    return match[1].replace('""', '"') if match else cell


def _raw_cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split() if delimiter == " " else line.split(delimiter)
    if delimiter == " ":
        return [_unquoted(cell) for cell in _SPACED_CELL.findall(line)]
    if delimiter != "\t":
        try:
            return next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
        except csv.Error:
            pass
    return [_unquoted(cell) for cell in line.split(delimiter)]


def cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line, with single spaces. A quote that does not wrap a whole cell is text."""
    return [" ".join(cell.split()) for cell in _raw_cells(line, delimiter)]


def trimmed(row: list[str]) -> list[str]:
    """The row without the empty cells at its ends."""
    filled = [index for index, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1] if filled else []


def pick(row: list[str], columns: Columns) -> dict[str, str]:
    """The cell of each role. One that the row is too short for is empty."""
    return {role: row[column] if column < len(row) else "" for role, column in columns.items()}


# Users' tables


@dataclass(frozen=True)
class Layout:
    """A kind of table."""

    expected: str  # a row, as error messages describe it
    fits: Callable[[list[str]], bool]  # whether some cells look like a row, whatever the order of the columns
    required: dict[str, str]  # each role, and a pattern for its names in a header
    optional: dict[str, str] = field(default_factory=dict)
    naming: str = ""  # a sentence that tells the user how to name the columns

    def named(self, row: list[str]) -> Columns:
        """The roles that `row` names exactly once, with their columns."""
        columns = {}
        for role, names in (self.required | self.optional).items():
            matches = [column for column, cell in enumerate(row) if re.fullmatch(names, cell, re.IGNORECASE)]
            if len(matches) == 1:
                columns[role] = matches[0]
        return columns

    def header(self, row: list[str]) -> Columns | None:
        """The columns that `row` names, if it is a header: one that names each required role."""
        columns = self.named(row)
        return columns if self.required.keys() <= columns.keys() else None

    def given(self, names: str) -> Columns:
        """The columns that a user lists in order, as in "word1,word2,-,score"."""
        row = [name.strip() for name in names.split(",")]
        roles = self.required | self.optional
        for name in row:
            if not re.fullmatch("|".join(["-", *roles.values()]), name, re.IGNORECASE):
                raise unknown("name of a column", name, [*roles, "- for a column to skip"])
        columns = self.header(row)
        if not columns:
            raise SynsemError(f"The columns '{names}' must name each of {', '.join(self.required)} once.")
        return columns

    def count_fitting(self, rows: Iterable[list[str]], given: Columns | None) -> int:
        relevant = (list(pick(row, given).values()) if given else trimmed(row) for row in rows)
        return len([row for row in relevant if self.fits(row)])


class _Row(NamedTuple):
    number: int
    cells: list[str]
    text: str  # as a message quotes it


class Table:
    """One file or sheet, read as a stream.

    Attributes:
        columns: As the user or the header gives them. If None, the caller works them out from `sample`.
        sample: The first rows that fit the layout.
    """

    def __init__(self, name: str, rows: Iterator[_Row], layout: Layout, given: Columns | None) -> None:
        self.name = name
        self._layout = layout
        rows = (row for row in rows if any(row.cells))
        first = list(itertools.islice(rows, _SAMPLE))
        start, named = self._find_header(first)
        if first and not (named or given):
            self._refuse_partial_header(first[0])
        if start and not named:
            heading = " and ".join(repr(row.text.strip()[:80]) for row in first[:start])
            log.warning("%s: taking %s as its heading, since it is no row of %s.", name, heading, layout.expected)
        self._rows = itertools.chain(first[start:], rows)
        self.has_header = named is not None
        self.columns = given or named
        self.sample = [trimmed(row.cells) for row in first[start:] if layout.fits(trimmed(row.cells))]

    def _find_header(self, rows: list[_Row]) -> tuple[int, Columns | None]:
        """The number of rows of titles and header, and the columns if the header has names that we know."""
        top = rows[: MAX_PREAMBLE + 1]
        for start, row in enumerate(top, 1):
            columns = self._layout.header(row.cells)
            if not columns:
                continue
            if _has_unnamed_index(row.cells, [below.cells for below in rows[start:]]):
                columns = {role: column + 1 for role, column in columns.items()}
            return start, columns
        titles = len(list(itertools.takewhile(self._is_title, top)))
        if _names_over_numbers([row.cells for row in rows[titles:]]):
            return titles + 1, None
        return titles, None

    def _refuse_partial_header(self, row: _Row) -> None:
        names = self._layout.named(row.cells)
        if len(names) == len(trimmed(row.cells)) > 1:
            missing = " or ".join(role for role in self._layout.required if role not in names)
            raise SynsemError(f"{self.name}, line {row.number}: the header has no column {missing}. Add it.")

    def _is_title(self, row: _Row) -> bool:
        """A title is one cell, which is neither `: section` nor a row that was typed with another delimiter."""
        filled = trimmed(row.cells)
        if len(filled) > 1 or filled[0].startswith((":", '"')):
            return False
        return not any(self._layout.fits(cells(filled[0], delimiter)) for delimiter in DELIMITERS)

    def read(self, parse: Callable[[list[str]], T | None]) -> Iterator[tuple[str, T]]:
        """Yield each row's place and value. `parse` gives None for cells that are not a row of this table."""
        empty = True
        for row in self._rows:
            if len(row.cells) > 1 and row.cells[0].isdecimal() and not any(row.cells[1:]):
                continue  # an empty row of pandas, which still has its index
            where = f"{self.name}, line {row.number}"
            value = parse(row.cells if self.columns else trimmed(row.cells))
            if value is None:
                remedy = "Fix or remove that row."
                if empty and not self.columns:
                    remedy = f"If it is a title, start it with '# '. {self._layout.naming}"
                raise SynsemError(f"{where}: expected {self._layout.expected}, and found {row.text[:80]!r}. {remedy}")
            empty = False
            yield where, value
        if empty:
            raise _no_rows(self.name, self._layout)


def _no_rows(name: PathLike, layout: Layout) -> SynsemError:
    return SynsemError(f"{name} has no rows of {layout.expected}. Check that it is the right file. {layout.naming}")


def _names_over_numbers(rows: list[list[str]]) -> bool:
    """Whether the first row is a header in words of its own: it has a name wherever numbers stand below it."""
    if len(rows) < 2 or rows[0][0].startswith(":"):
        return False
    header, *below = rows
    if _has_unnamed_index(header, below) or not header[0]:
        below = [row[1:] for row in below]
    names = trimmed(header)
    if most(len(trimmed(row)) > len(names) for row in below):
        return False
    numeric = [
        name for place, name in enumerate(names) if most(place < len(row) and is_number(row[place]) for row in below)
    ]
    return bool(numeric) and not any(_NO_NAME.fullmatch(name) for name in [*numeric, names[-1]])


def _has_unnamed_index(header: list[str], below: list[list[str]]) -> bool:
    """R numbers its rows, and gives that column no cell in the header."""
    return most(len(row) == len(header) + 1 and row[0].isdecimal() for row in below)


def _lines(name: str, chunks: Iterable[bytes], language: str | None) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither blank, nor comments, nor Excel's note of the delimiter."""
    for count, line in enumerate(streams.split_lines(name, streams.decode(name, chunks, language=language)), 1):
        if len(line) > MAX_ROW:
            raise SynsemError(f"{name}, line {count}: a row has over {MAX_ROW:,} characters. Check that it is a table.")
        if line.strip().strip(DELIMITERS) and not line.startswith(("# ", "sep=")):
            yield count, line


def _delimiter(lines: Sequence[str], layout: Layout, given: Columns | None) -> str:
    """That of the header, or else the first under which over half as many lines fit the layout as under the best."""
    for line, mark in itertools.product(lines[: MAX_PREAMBLE + 1], DELIMITERS):
        if layout.header(cells(line, mark)):
            return mark
    fitting = {mark: layout.count_fitting((cells(line, mark) for line in lines), given) for mark in DELIMITERS}
    best = max(fitting.values())
    return next(mark for mark, count in fitting.items() if count == best or 2 * count > best)


def _text_table(name: str, lines: Iterator[tuple[int, str]], layout: Layout, given: Columns | None) -> Table:
    first = list(itertools.islice(lines, _SAMPLE))
    delimiter = _delimiter([line for _, line in first], layout, given)
    rows = (_Row(count, cells(line, delimiter), line) for count, line in itertools.chain(first, lines))
    return Table(name, rows, layout, given)


def _sheet_table(name: str, chunks: Iterable[bytes], layout: Layout, given: Columns | None) -> Table:
    """The one sheet of a workbook that holds such a table. Other sheets may hold notes."""
    candidates = {}
    for title, sheet in read_sheets(name, chunks).items():
        rows = (_Row(count, row, " | ".join(row)) for count, row in enumerate(sheet, 1))
        table = Table(name, (row for row in rows if row.cells and not row.cells[0].startswith("# ")), layout, given)
        if table.has_header or layout.count_fitting(sheet[:_SAMPLE], given):
            candidates[title] = table
    if not candidates:
        raise _no_rows(name, layout)
    if len(candidates) > 1:
        raise SynsemError(
            f"{name} has several sheets that could be the table: {', '.join(map(repr, candidates))}. "
            "Save the one that you mean as a file of its own."
        )
    return candidates.popitem()[1]


def read_tables(
    path: PathLike, layout: Layout, columns: str | None = None, language: str | None = None
) -> Iterator[Table]:
    """Yield a table for each file in a file, folder or archive. Read each before taking the next.

    `columns` is the user's list of the columns' names, which wins over any header.
    """
    given = layout.given(columns) if columns else None
    found = False
    for name, chunks in containers.members(path):
        if containers.accompanies(name, path):
            log.warning("Skipping %s, which is documentation and not a table.", name)
            continue
        found = True
        head = next(chunks, b"")
        content = itertools.chain([head], chunks)
        if head.startswith(ZIP):
            yield _sheet_table(name, content, layout, given)
        else:
            yield _text_table(name, _lines(name, content, language), layout, given)
    if not found:
        raise _no_rows(path, layout)


# Built-in data sets


def read_declared(path: PathLike, columns: str) -> list[dict[str, str]]:
    """The rows of a space-delimited data set, each by the names in `columns`.

    The column `rating`, if there is one, holds a number. A first row where it does not is the header.
    """
    names = columns.split()
    rows = []
    for name, count, line in streams.read_lines(path):
        values = line.split()
        if not values:
            continue
        row = dict(zip(names, values, strict=False))
        if len(values) == len(names) and is_number(row.get("rating", "0")):
            rows.append(row)
        elif count > 1 or len(values) != len(names):
            raise SynsemError(
                f"{name}, line {count}: expected {', '.join(names)}, and found {line[:80]!r}. "
                "Use the file as its authors publish it."
            )
    if not rows:
        raise SynsemError(f"{path} has no rows of {', '.join(names)}. Use the file as its authors publish it.")
    return rows
