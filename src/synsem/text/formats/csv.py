"""CSV and TSV: tables in which one column holds the text."""

import csv
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.io.tables import MAX_ROW, cells, is_number, most
from synsem.text.records import no_field, record_format

_DELIMITERS = ",\t;|"
_MAX_HEADING = 10  # lines that may hold a title and the header


class _Shape(NamedTuple):
    heading: int  # lines before the data
    delimiter: str
    width: int
    column: int  # of the text


def _names(line: str, delimiter: str) -> list[str]:
    return [cell.lower() for cell in cells(line, delimiter)]


def _likely_delimiter(lines: list[str]) -> str:
    """A tab if most lines have one, or else the delimiter under which most lines are as wide as the first."""
    if most("\t" in line for line in lines):
        return "\t"

    def agreeing(delimiter: str) -> int:
        widths = [len(cells(line, delimiter)) for line in lines]
        return widths.count(widths[0]) if widths[0] > 1 else 0

    return max(_DELIMITERS, key=agreeing)


def _is_header(rows: list[list[str]], column: int) -> bool:
    """Whether the first row holds names: it has no number, and stands over numbers or is a word over sentences."""
    first, *rest = (row for row in rows if len(row) == len(rows[0]))
    if not rest or any(is_number(cell) for cell in first):
        return False
    over_numbers = any(all(is_number(cell) for cell in below) for below in zip(*rest, strict=True))
    over_sentences = first[column].isidentifier() and most(" " in row[column] for row in rest)
    return over_numbers or over_sentences or first[column].lower() == "text"


def _under_header(top: list[str], field: str) -> _Shape | None:
    """The shape of a table whose header names `field`. Only titles, which have fewer cells, may stand above it."""
    for place, line in enumerate(top):
        for delimiter in _DELIMITERS:
            names = _names(line, delimiter)
            if field.lower() not in names:
                continue
            filled = [len(list(filter(None, cells(above, delimiter)))) for above in top[: place + 1]]
            if all(count < max(filled[-1], 2) for count in filled[:-1]):
                return _Shape(place + 1, delimiter, len(names), names.index(field.lower()))
    return None


def _shape(name: str, top: list[str], field: str) -> _Shape:
    """`field` is a column's number, counted from 1, or its name in the header."""
    lines = [line for line in top if line.strip()]
    delimiter = _likely_delimiter(lines)
    rows = [cells(line, delimiter) for line in lines]
    if field.isdecimal() and 1 <= int(field) <= len(rows[0]):
        column = int(field) - 1
        if _is_header(rows, column):
            raise SynsemError(
                f"{name} seems to start with a header, so set field to the column's name, {rows[0][column]!r}. "
                "If that row is data, put a header above it."
            )
        return _Shape(0, delimiter, len(rows[0]), column)
    shape = _under_header(top, field)
    if not shape:
        raise no_field(name, field, rows[0], ", or to a column's number if it has no header")
    return shape


class _Lines:
    """Lines for `csv.reader`. Those that it took for the current row are kept, and can be put back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._returned: list[str] = []  # the next one is last
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.pop() if self._returned else next(self._lines))
        return self.taken[-1] + "\n"

    def put_back_all_but_first(self) -> None:
        self._returned += reversed(self.taken[1:])
        del self.taken[1:]


def _quotes_are_text(taken: list[str], shape: _Shape, pair_up: bool) -> bool:
    """Many TSV files use no quoting, so there quotes are text if they do not pair up, or would join whole rows.

    In CSV, they are text only if they are out of place on one line that has the right number of cells.
    """
    first, *later = taken
    width = first.count(shape.delimiter) + 1
    if shape.delimiter != "\t":
        return not pair_up and not later and width == shape.width
    whole_rows = all(line.count("\t") >= shape.width - 1 and not line.startswith("\t") for line in later)
    return width >= shape.width and (not pair_up or (bool(later) and whole_rows))


def _rows(name: str, lines: Iterator[str], shape: _Shape) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), streams.MAX_LINE))
    source = _Lines(lines)
    start = shape.heading + 1
    for line in source:
        row = source.taken[0].split(shape.delimiter)
        if '"' in line:
            quoted, fault = [], None
            try:
                rest = itertools.chain([line], source)
                quoted = next(csv.reader(rest, delimiter=shape.delimiter, skipinitialspace=True, strict=True))
            except csv.Error as error:
                fault = error
            if _quotes_are_text(source.taken, shape, pair_up=not fault):
                source.put_back_all_but_first()
            elif fault:
                raise SynsemError(
                    f"{name}, line {start}: the quotes of this row do not pair up ({fault}). "
                    "Close each quoted cell, and double any quote inside it."
                )
            else:
                row = quoted
        yield start, row
        start += len(source.taken)
        source.taken.clear()


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[tuple[int, list[str]]]:
    lines = streams.split_lines(name, pieces)
    top = list(itertools.islice(lines, _MAX_HEADING))
    if not "".join(top).strip():
        return
    shape = _shape(name, [line[:MAX_ROW] for line in top], field)
    _, delimiter, width, column = shape
    for line, row in _rows(name, itertools.chain(top[shape.heading :], lines), shape):
        if "".join(row[width:]).strip():
            # Further cells can only belong to the text if it is the only column, or the last one of a TSV file.
            if column < width - 1 or (delimiter != "\t" and width > 1):
                raise SynsemError(
                    f"{name}, line {line}: {len(row)} cells, where the first row has {width}. "
                    "Put quotes around any cell that holds the delimiter."
                )
            row[column] = delimiter.join(row[column:])
        if column < len(row) and row[column].strip():
            yield line, [row[column]]
        elif "".join(row).strip():
            yield line, []
        elif len(row) >= min(width, 2):  # a row of empty cells. A blank line is one only if there is one column.
            yield line, [""]


def _recognises(name: str, head: str, field: str, **_: object) -> bool:
    """Without a table's name, a table needs a header that has the field, or a column that is given by number."""
    header, *below = head.split("\n", _MAX_HEADING)[:_MAX_HEADING]
    below = [line[:MAX_ROW] for line in below if line.strip()]
    for delimiter in _DELIMITERS:
        names = _names(header[:MAX_ROW], delimiter)
        if len(names) < 2 or not (field.isdecimal() or field.lower() in names):
            continue
        if field != "text":  # the user has named a column
            return True
        is_prose = ", " in header or "; " in header
        # A quoted cell may run over many lines, and these need no delimiter.
        undelimited = most(delimiter not in line for line in below) and not any('"' in line for line in below)
        if not is_prose and not undelimited:
            return True
    return False


FORMAT = record_format("csv", _recognises, _fields, (".csv", ".tsv", ".tab"))
