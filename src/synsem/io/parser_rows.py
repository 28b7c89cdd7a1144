"""Rows of a parser's output, which may have been through an editor or a spreadsheet."""

import itertools
import re
from collections.abc import Iterator

from synsem.io.tables import MAX_PREAMBLE, cells


def split_row(line: str, count: int) -> list[str] | None:
    """The `count` cells of a parser's row, or None if it has another number."""
    for delimiter in "\t;, ":
        row = cells(line, delimiter)
        if len(row) >= count and not any(row[count:]):
            return row[:count]
    return None


def is_blank(line: str) -> bool:
    return not line.strip().strip("\t,; ")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", '"#'))


def first_rows(head: str) -> Iterator[str]:
    """The first lines that are neither blank nor comments. Those of a parser's output include a row."""
    lines = (line[0] for line in re.finditer(".+", head))
    return itertools.islice((line for line in lines if not is_comment(line) and not is_blank(line)), MAX_PREAMBLE + 1)
