"""Small tables as people save them: any usual separator, with or without a title, a header and blank rows."""

import contextlib
import csv
import math
import re
from collections.abc import Callable
from typing import TypeVar

from synsem.errors import SynsemError
from synsem.files import PathLike
from synsem.progress import log
from synsem.textio import read_lines

T = TypeVar("T")
MAX_HEADING = 3  # rows of title and header
_SEPARATORS = ("\t", ";", ",", "|")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def number(text: str) -> float | None:
    """A finite number, with a decimal point or comma."""
    try:
        value = float(text.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def cells(line: str, separator: str) -> list[str]:
    """A row's cells, trimmed, less empty ones at either end. A quote counts only if it wraps a whole cell."""
    row = line.split() if separator == " " else line.split(separator)
    if '"' in line:
        unquoted = [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(c.strip())) else c for c in row]
        if separator in ",;" and any(cell.startswith('"') and len(cell) > 1 for cell in unquoted):
            with contextlib.suppress(csv.Error):
                unquoted = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
        row = unquoted
    row = [" ".join(cell.split()) for cell in row]
    filled = [index for index, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1] if filled else []


def read_table(path: PathLike, layout: str, parse: Callable[[list[str]], T | None]) -> list[tuple[str, T]]:
    """Each row's place and parsed value. `parse` gives None for cells that are not a row of this table."""
    lines = [(f"{name}, line {count}", line) for name, count, line in read_lines(path) if line.strip()]

    def fits(separator: str) -> int:
        return sum(parse(cells(line, separator)) is not None for _, line in lines[:200])

    # Spaces part the cells of any table after a fashion, so they are tried last.
    separator = max(_SEPARATORS, key=fits)
    if 2 * fits(separator) < min(len(lines), 200) - MAX_HEADING or not fits(separator):
        separator = max(" ", separator, key=fits)
    rows: list[tuple[str, T]] = []
    heading: list[str] = []
    for where, line in lines:
        row = cells(line, separator)
        if not row or line.startswith("# ") or line.startswith("sep="):
            continue
        if (value := parse(row)) is not None:
            rows.append((where, value))
        elif not rows and len(heading) < MAX_HEADING:
            heading.append(line.strip())
        else:
            raise SynsemError(f"{where}: expected {layout}, and found {line[:80]!r}. Mend or remove that row.")
    if not rows:
        raise SynsemError(f"{path} has no rows of {layout}. Check that it is the right file.")
    if heading:
        log.warning("%s: taking %s as its heading.", path, " and ".join(repr(line[:80]) for line in heading))
    return rows
