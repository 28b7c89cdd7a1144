"""Tables as people save them: any usual separator, with or without a title, a header, an index and blank rows."""

import contextlib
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
from synsem.io.containers import accompanies
from synsem.io.streams import read_lines

T = TypeVar("T")
Columns = dict[str, int]  # where each role of a layout stands in a row

SEPARATORS = "\t;,|"
MAX_HEADING = 3  # rows of title and header
MAX_PREAMBLE = 5  # such rows above a parser's output
MAX_ROW = 100_000  # characters
_SAMPLE = 200  # rows that decide the separator
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def number(text: str) -> float | None:
    """A finite number, with a decimal point or comma."""
    try:
        value = float(unicodedata.normalize("NFKC", text).replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def cells(line: str, separator: str) -> list[str]:
    """A quote counts only if it wraps a whole cell, so a lone one stays a word."""
    row = line.split() if separator == " " else line.split(separator)
    if '"' in line:
        row = [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell.strip())) else cell for cell in row]
        opened = f'{separator}"{separator}"{separator}' in line or any(
            cell.startswith('"') and len(cell) > 1 for cell in row
        )
        if separator in ",;" and opened:
            with contextlib.suppress(csv.Error):
                row = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in row]


def find_separator(lines: Sequence[str], score: Callable[[list[str]], int], among: str = SEPARATORS) -> str:
    """The separator whose rows score most. Of equals, the first."""
    return max(among, key=lambda separator: sum(score(cells(line, separator)) for line in lines))


def split_row(line: str, count: int) -> list[str] | None:
    """The `count` cells of a parser's row, as editors and spreadsheets save it, or None."""

    def fits(row: list[str]) -> bool:
        return len(row) >= count and not any(row[count:])

    row = cells(line, find_separator([line], fits, "\t;, "))
    return row[:count] if fits(row) else None


def is_blank(line: str) -> bool:
    return not line.strip().strip("\t,; ")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", '"#'))


def first_rows(head: str) -> Iterator[str]:
    """The first lines that are neither blank nor comments. Those of a parser's output include a row."""
    lines = (line[0] for line in re.finditer(".+", head))
    return itertools.islice((line for line in lines if not is_comment(line) and not is_blank(line)), MAX_PREAMBLE + 1)


def trimmed(row: list[str]) -> list[str]:
    """The row without the empty cells at its ends."""
    filled = [index for index, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1] if filled else []


def pick(row: list[str], columns: Columns) -> dict[str, str]:
    """The cell of each role. One that the row is too short for is empty."""
    return {role: row[column] if column < len(row) else "" for role, column in columns.items()}


@dataclass(frozen=True)
class Layout:
    """A kind of table."""

    expected: str  # a row, as error messages describe it
    fits: Callable[[list[str]], bool]  # whether some cells look like a row, whatever the order of the columns
    required: dict[str, str] = field(default_factory=dict)  # each role, and a pattern for its names in a header
    optional: dict[str, str] = field(default_factory=dict)
    naming: str = ""  # a sentence that tells the user how to name the columns

    def header(self, row: list[str]) -> Columns | None:
        """The columns that `row` names, if it is a header: one that names each required role once."""
        found = {
            role: [column for column, cell in enumerate(row) if re.fullmatch(names, cell, re.IGNORECASE)]
            for role, names in (self.required | self.optional).items()
        }
        columns = {role: places[0] for role, places in found.items() if len(places) == 1}
        return columns if self.required and self.required.keys() <= columns.keys() else None

    def given(self, names: str) -> Columns:
        """The columns that a user lists in order, as in "word1,word2,-,score"."""
        row, roles = [name.strip() for name in names.split(",")], self.required | self.optional
        for name in row:
            if not re.fullmatch("|".join(["-", *roles.values()]), name, re.IGNORECASE):
                raise unknown("name of a column", name, [*roles, "- for a column to pass over"])
        if not (columns := self.header(row)):
            raise SynsemError(f"The columns '{names}' must name each of {', '.join(self.required)} once.")
        return columns


class _Line(NamedTuple):
    number: int
    text: str


class Table:
    """One file, read as a stream.

    Attributes:
        columns: As the user or the header gives them. If None, the reader works them out from `sample`.
        sample: The first rows that fit the layout.
    """

    def __init__(self, name: str, lines: Iterator[_Line], layout: Layout, given: Columns | None) -> None:
        self.name, self._layout = name, layout
        first = list(itertools.islice(lines, _SAMPLE))
        texts = [line.text for line in first]
        header = self._header(texts[:MAX_HEADING])
        place, self._separator, named = header or (-1, self._best_separator(texts, given), None)
        self._heading, first = first[: place + 1], first[place + 1 :]
        self._has_header, self._lines = bool(header), itertools.chain(first, lines)
        rows = [cells(line.text, self._separator) for line in first]
        if named and rows:
            width = len(cells(self._heading[-1].text, self._separator))
            if all(len(row) == width + 1 and row[0].isdecimal() for row in rows):  # R gives its index no name
                named = {role: column + 1 for role, column in named.items()}
        self.columns = given or named
        self.sample = [row for row in map(trimmed, rows) if layout.fits(row)]

    def _header(self, lines: list[str]) -> tuple[int, str, Columns] | None:
        for place, line in enumerate(lines):
            separator = find_separator([line], lambda row: bool(self._layout.header(row)), SEPARATORS + " ")
            if columns := self._layout.header(cells(line, separator)):
                return place, separator, columns
        return None

    def _best_separator(self, lines: list[str], given: Columns | None) -> str:
        def fits(row: list[str]) -> bool:
            return self._layout.fits(list(pick(row, given).values()) if given else trimmed(row))

        best = find_separator(lines, fits)
        if 2 * sum(fits(cells(line, best)) for line in lines) < max(len(lines) - MAX_HEADING, 1):
            return find_separator(lines, fits, " " + best)  # spaces part any table after a fashion, so they come last
        return best

    def read(self, parse: Callable[[list[str]], T | None]) -> Iterator[tuple[str, T]]:
        """Yield each row's place and value. `parse` gives None for cells that are not a row of this table."""
        started = False
        for line in self._lines:
            row, where = cells(line.text, self._separator), f"{self.name}, line {line.number}"
            if not any(row) or (len(row) > 1 and row[0].isdecimal() and not any(row[1:])):  # only an index
                continue
            if (value := parse(row if self.columns else trimmed(row))) is not None:
                if not started:
                    self._report_heading()
                started = True
                yield where, value
            elif not (started or self._has_header) and len(self._heading) < MAX_HEADING:
                self._heading.append(line)
            else:
                remedy = "Mend or remove that row." if started or self.columns else _other_file(self._layout)
                raise SynsemError(f"{where}: expected {self._layout.expected}, and found {line.text[:80]!r}. {remedy}")
        if not started:
            raise _no_rows(self.name, self._layout)

    def _report_heading(self) -> None:
        if self._heading:
            # Layouts with no names for their columns are those of published files, which have one row of names.
            usual = len(self._heading) == 1 and (self._has_header or not self._layout.required)
            lines = " and ".join(repr(line.text.strip()[:80]) for line in self._heading)
            (log.info if usual else log.warning)("%s: taking %s as its heading.", self.name, lines)


def _other_file(layout: Layout) -> str:
    return f"Check that it is the right file. {layout.naming}".strip()


def _no_rows(name: PathLike, layout: Layout) -> SynsemError:
    return SynsemError(f"{name} has no rows of {layout.expected}. {_other_file(layout)}")


def _filled(lines: Iterable[tuple[str, int, str]]) -> Iterator[_Line]:
    for name, count, text in lines:
        if len(text) > MAX_ROW:
            raise SynsemError(f"{name}, line {count}: a row has over {MAX_ROW:,} characters. Check that it is a table.")
        if text.strip(" \t;,|") and text.strip() and not text.startswith(("# ", "sep=")):
            yield _Line(count, text)


def read_tables(
    path: PathLike, layout: Layout, columns: str | None = None, language: str | None = None
) -> Iterator[Table]:
    """Yield a table for each file in a file, folder or archive. Read each before taking the next.

    `columns` is the user's list of the columns' names, which wins over any header.
    """
    given, skipped, found = layout.given(columns) if columns else None, [], False
    for name, lines in itertools.groupby(read_lines(path, language), lambda line: line[0]):
        if accompanies(name, path):
            skipped.append(name)
        else:
            found = True
            yield Table(name, _filled(lines), layout, given)
    if skipped:
        log.warning("Passing over what is not a table: %s.", ", ".join(skipped))
    if not found:
        raise _no_rows(path, layout)
