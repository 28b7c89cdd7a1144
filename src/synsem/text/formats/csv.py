"""CSV and TSV: tables in which one column holds the text."""

import csv
import itertools
import re
from collections.abc import Iterator

from synsem.common.errors import SynsemError
from synsem.text import streams
from synsem.text.formats import suffix
from synsem.text.records import no_field, record_format

_SEPARATORS = ",\t;|"
_MAX_HEADING = 10  # lines that may hold a title and the header
_HEADER = re.compile(r'(?:"[^"\n]*+"|[\w.:-]*+)(?:[,\t;|](?:"[^"\n]*+"|[\w.:-]*+))++$', re.MULTILINE)


def _names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip().lower() for cell in cells]


def _layout(name: str, top: list[str], field: str) -> tuple[int, str, int, int]:
    """The number of lines before the data, the separator, the number of columns, and the column of the text."""
    first = next(line for line in top if line.strip())
    likely = "\t" if "\t" in first else max(_SEPARATORS, key=lambda separator: len(_names(first, separator)))
    own = _names(first, likely)
    if field.isdecimal() and 1 <= int(field) <= len(own):
        return 0, likely, len(own), int(field) - 1
    for separator in _SEPARATORS:
        rows = [_names(line, separator) for line in top]
        filled = [sum(map(bool, row)) for row in rows]
        for place, names in enumerate(rows):  # a title has fewer cells than the header
            if field.lower() in names and all(count < max(filled[place], 2) for count in filled[:place]):
                return place + 1, separator, len(names), names.index(field.lower())
    raise no_field(name, field, own, ", or to a column's number if it has no header")


def _rows(name: str, lines: Iterator[str], number: int, separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on. `number` lines have gone before.

    Many TSV files use no quoting, so between tabs a quote that does not wrap a cell is part of the text.
    """
    csv.field_size_limit(max(csv.field_size_limit(), streams.MAX_LINE))
    pairs = itertools.pairwise(itertools.chain(lines, [separator * width]))
    later = (line + "\n" for line, _ in pairs)
    for line, following in pairs:
        cells, length = line.split(separator), 1
        if '"' in line:
            whole = separator == "\t" and len(cells) >= width and following.count("\t") >= width - 1
            source = itertools.chain([line + "\n"], () if whole else later)
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error as error:
                if reader.line_num > 1 or not (separator == "\t" or len(cells) == width):
                    raise SynsemError(
                        f"{name}, line {number + 1}: the quotes of this row do not pair up ({error}). "
                        "Close each quoted cell, and double any quote inside it."
                    ) from None
        yield number + 1, cells
        number += length


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[tuple[int, list[str]]]:
    lines = streams.split_lines(name, pieces)
    top = list(itertools.islice(lines, _MAX_HEADING))
    if not "".join(top).strip():
        return
    heading, separator, width, column = _layout(name, top, field)
    for number, cells in _rows(name, itertools.chain(top[heading:], lines), heading, separator, width):
        if "".join(cells[width:]).strip():
            if column < width - 1 or (separator != "\t" and width > 1):
                raise SynsemError(
                    f"{name}, line {number}: {len(cells)} cells, where the first row has {width}. "
                    "Put quotes around any cell that holds the separator."
                )
            cells[column] = separator.join(cells[column:])
        if column < len(cells) and cells[column].strip():
            yield number, [cells[column]]
        elif "".join(cells).strip():
            yield number, []
        elif len(cells) >= min(width, 2):  # a row of empty cells. A blank line is one only if there is one column.
            yield number, [""]


def _recognises(name: str, head: str, field: str, **_: object) -> bool:
    """A table without a table's name, such as standard input, needs a bare header or a column given by number."""
    if suffix(name) in (".csv", ".tsv", ".tab"):
        return True
    header = _HEADER.match(head)
    if header and any(field.lower() in _names(header[0], separator) for separator in _SEPARATORS):
        return True
    return field.isdecimal() and bool(re.match(r"[^\n]*[,\t;|]", head))


FORMAT = record_format("csv", _recognises, _fields, "Rows")
