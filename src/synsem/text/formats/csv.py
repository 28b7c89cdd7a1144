"""CSV and TSV: tables in which one column holds the text."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.io.tables import MAX_ROW, cells, find_separator, number
from synsem.text.records import no_field, record_format

_SEPARATORS = ",\t;|"
_MAX_HEADING = 10  # lines that may hold a title and the header


def _names(row: list[str]) -> list[str]:
    return [cell.lower() for cell in row]


def _is_header(rows: list[list[str]], column: int) -> bool:
    """Whether the first row holds names: it has no number, and stands over numbers or is a word over sentences."""
    first, *rest = (row for row in rows if len(row) == len(rows[0]))
    if not rest or any(number(cell) is not None for cell in first):
        return False
    over_numbers = any(all(number(cell) is not None for cell in below) for below in zip(*rest, strict=True))
    over_sentences = first[column].isidentifier() and 2 * sum(" " in row[column] for row in rest) > len(rest)
    return over_numbers or over_sentences or first[column].lower() == "text"


def _columns(name: str, top: list[str], field: str) -> tuple[int, str, int, int]:
    """The number of lines before the data, the separator, the number of columns, and the column of the text."""
    first = next(filter(str.strip, top))
    likely = "\t" if "\t" in first else find_separator([first], len, _SEPARATORS)
    own = cells(first, likely)
    if field.isdecimal() and 1 <= int(field) <= len(own):
        if _is_header([cells(line, likely) for line in filter(str.strip, top)], int(field) - 1):
            raise SynsemError(
                f"{name} seems to start with a header, so set field to the column's name, {own[int(field) - 1]!r}. "
                "If that row is data, put a header above it."
            )
        return 0, likely, len(own), int(field) - 1
    for place, line in enumerate(top):
        separator = find_separator([line], lambda row: field.lower() in _names(row), _SEPARATORS)
        names = _names(cells(line, separator))
        *titles, filled = (sum(map(bool, cells(above, separator))) for above in top[: place + 1])
        if field.lower() in names and all(count < max(filled, 2) for count in titles):  # a title has fewer cells
            return place + 1, separator, len(names), names.index(field.lower())
    raise no_field(name, field, own, ", or to a column's number if it has no header")


def _rows(name: str, lines: Iterator[str], start: int, separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on. The first is on line `start`.

    Many TSV files use no quoting, so there quotes are text if they do not pair up, or would join whole rows.
    """
    csv.field_size_limit(max(csv.field_size_limit(), streams.MAX_LINE))
    put_back: deque[str] = deque()

    def following() -> str | None:
        return put_back.popleft() if put_back else next(lines, None)

    def taking(line: str, taken: list[str]) -> Iterator[str]:
        yield line + "\n"
        for later in iter(following, None):
            taken.append(later)
            yield later + "\n"

    def is_row(line: str) -> bool:
        return line.count("\t") >= width - 1 and not line.startswith("\t")

    for line in iter(following, None):
        row, taken = line.split(separator), list[str]()
        if '"' in line:
            try:
                quoted = next(csv.reader(taking(line, taken), delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                quoted = None
                if (taken and separator != "\t") or len(row) < width or (len(row) > width and separator != "\t"):
                    raise SynsemError(
                        f"{name}, line {start}: the quotes of this row do not pair up ({error}). "
                        "Close each quoted cell, and double any quote inside it."
                    ) from None
            if quoted is None or (separator == "\t" and taken and len(row) >= width and all(map(is_row, taken))):
                put_back.extendleft(reversed(taken))
                taken.clear()
            else:
                row = quoted
        yield start, row
        start += 1 + len(taken)


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[tuple[int, list[str]]]:
    lines = streams.split_lines(name, pieces)
    top = list(itertools.islice(lines, _MAX_HEADING))
    if not "".join(top).strip():
        return
    heading, separator, width, column = _columns(name, [line[:MAX_ROW] for line in top], field)
    for line, row in _rows(name, itertools.chain(top[heading:], lines), heading + 1, separator, width):
        if "".join(row[width:]).strip():
            if column < width - 1 or (separator != "\t" and width > 1):
                raise SynsemError(
                    f"{name}, line {line}: {len(row)} cells, where the first row has {width}. "
                    "Put quotes around any cell that holds the separator."
                )
            row[column] = separator.join(row[column:])
        if column < len(row) and row[column].strip():
            yield line, [row[column]]
        elif "".join(row).strip():
            yield line, []
        elif len(row) >= min(width, 2):  # a row of empty cells. A blank line is one only if there is one column.
            yield line, [""]


def _recognises(name: str, head: str, field: str, **_: object) -> bool:
    """Without a table's name, a table needs a header that has the field, or a column that is given by number."""
    first = head.partition("\n")[0]
    rows = (_names(cells(first, separator)) for separator in _SEPARATORS)
    is_prose = field == "text" and (", " in first or "; " in first)
    return any(field.isdecimal() or (field.lower() in row and not is_prose) for row in rows if len(row) > 1)


FORMAT = record_format("csv", _recognises, _fields, (".csv", ".tsv", ".tab"))
