"""CSV and TSV: tables in which one column holds the text."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator

from synsem.common.errors import SynsemError
from synsem.text import streams
from synsem.text.records import no_field, record_format
from synsem.text.tables import number

_SEPARATORS = ",\t;|"
_MAX_HEADING = 10  # lines that may hold a title and the header


def _names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip().lower() for cell in cells]


def _is_header(rows: list[list[str]], column: int) -> bool:
    """Whether the first row holds names: it has no number, and stands over numbers or is a word over sentences."""
    first, *rest = (row for row in rows if len(row) == len(rows[0]))
    if not rest or any(number(cell) is not None for cell in first):
        return False
    over_numbers = any(all(number(cell) is not None for cell in cells) for cells in zip(*rest, strict=True))
    over_sentences = first[column].isidentifier() and 2 * sum(" " in row[column] for row in rest) > len(rest)
    return over_numbers or over_sentences or first[column] == "text"


def _layout(name: str, top: list[str], field: str) -> tuple[int, str, int, int]:
    """The number of lines before the data, the separator, the number of columns, and the column of the text."""
    first = next(line for line in top if line.strip())
    likely = "\t" if "\t" in first else max(_SEPARATORS, key=lambda separator: len(_names(first, separator)))
    own = _names(first, likely)
    if field.isdecimal() and 1 <= int(field) <= len(own):
        if _is_header([_names(line, likely) for line in top if line.strip()], int(field) - 1):
            raise SynsemError(
                f"{name} seems to start with a header, so set field to the column's name, {own[int(field) - 1]!r}. "
                "If that row is data, put a header above it."
            )
        return 0, likely, len(own), int(field) - 1
    for separator in _SEPARATORS:
        rows = [_names(line, separator) for line in top]
        filled = [sum(map(bool, row)) for row in rows]
        for place, names in enumerate(rows):  # a title has fewer cells than the header
            if field.lower() in names and all(count < max(filled[place], 2) for count in filled[:place]):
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
        cells, taken = line.split(separator), list[str]()
        if '"' in line:
            try:
                quoted = next(csv.reader(taking(line, taken), delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                quoted = None
                if (taken and separator != "\t") or len(cells) < width or (len(cells) > width and separator != "\t"):
                    raise SynsemError(
                        f"{name}, line {start}: the quotes of this row do not pair up ({error}). "
                        "Close each quoted cell, and double any quote inside it."
                    ) from None
            if quoted is None or (separator == "\t" and taken and len(cells) >= width and all(map(is_row, taken))):
                put_back.extendleft(reversed(taken))
                taken.clear()
            else:
                cells = quoted
        yield start, cells
        start += 1 + len(taken)


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[tuple[int, list[str]]]:
    lines = streams.split_lines(name, pieces)
    top = list(itertools.islice(lines, _MAX_HEADING))
    if not "".join(top).strip():
        return
    heading, separator, width, column = _layout(name, top, field)
    for line, cells in _rows(name, itertools.chain(top[heading:], lines), heading + 1, separator, width):
        if "".join(cells[width:]).strip():
            if column < width - 1 or (separator != "\t" and width > 1):
                raise SynsemError(
                    f"{name}, line {line}: {len(cells)} cells, where the first row has {width}. "
                    "Put quotes around any cell that holds the separator."
                )
            cells[column] = separator.join(cells[column:])
        if column < len(cells) and cells[column].strip():
            yield line, [cells[column]]
        elif "".join(cells).strip():
            yield line, []
        elif len(cells) >= min(width, 2):  # a row of empty cells. A blank line is one only if there is one column.
            yield line, [""]


def _recognises(name: str, head: str, field: str, **_: object) -> bool:
    """Without a table's name, a table needs a header that has the field, or a column that is given by number."""
    first = head.partition("\n")[0]
    rows = [row for separator in _SEPARATORS if len(row := _names(first, separator)) > 1]
    is_prose = field == "text" and (", " in first or "; " in first)
    return any(field.isdecimal() or (field.lower() in row and not is_prose) for row in rows)


FORMAT = record_format("csv", _recognises, _fields, (".csv", ".tsv", ".tab"))
