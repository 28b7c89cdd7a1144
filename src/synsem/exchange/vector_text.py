"""Splits a text file of vectors into rows: word2vec's and GloVe's format, or a table as pandas and R write it."""

import csv
import itertools
import re
import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.io.tables import is_number, most

SAMPLE = 20  # rows that show what kind of file it is
_SIZE = re.compile(r"\s*([1-9]\d{0,9})\s+(\d{1,10})\s*")  # word2vec's first line: the numbers of words and dimensions
_EXCEL_NOTE = re.compile("sep=.")  # names the delimiter
_LABELS = ("", "word", "words", "token", "term", "index", "key", "vocab")  # names for the column of words
_LAST_CELL = 100  # characters, which is more than any number has
_LONG_RUN = 10  # no real vector counts 0, 1, 2 and so on this far

_Line = tuple[int, str]


class Row(NamedTuple):
    place: str
    word: str
    vector: np.ndarray | None  # None where the row has too few or too many numbers


class Contents(NamedTuple):
    rows: Iterator[Row]
    promised: int | None = None  # the number of vectors that the first line states
    is_table: bool = False


def _vector(cells: list[str]) -> np.ndarray | None:
    try:
        with np.errstate(over="ignore"):  # too large a number becomes infinite, and is refused as such
            return np.array(cells, np.float32)
    except ValueError:
        return None


def _fields(line: str) -> list[str]:
    """Split at plain spaces and tabs only. Any other space may be a word, or a part of one."""
    return list(filter(None, line.replace("\t", " ").split(" ")))


def _plain_row(count: int, line: str, dim: int) -> Row:
    cells = _fields(line)
    word, values = cells[:-dim], cells[-dim:]
    too_short = len(values) < dim or not (word or line[0] in " \t")
    too_long = len(word) > 1 and is_number(word[-1])  # without a number, it is a word with spaces, as in GloVe
    return Row(f"line {count}", " ".join(word), None if too_short or too_long else _vector(values))


def _table_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line, or none if its quotes do not pair up."""
    line = line.rstrip(" \t" + delimiter)
    for spelling in (line, line.replace('\\"', '""')):  # R's write.table puts a backslash before a quote
        try:
            return next(csv.reader([spelling], delimiter=delimiter, strict=True, skipinitialspace=delimiter != " "))
        except csv.Error:
            continue
    return []


def _table_row(count: int, line: str, delimiter: str, width: int, word_column: int) -> Row:
    cells = _table_cells(line, delimiter)
    if len(cells) != width:
        return Row(f"line {count}", "", None)
    values = cells[word_column + 1 :]
    if delimiter == ";":  # R's write.csv2 has decimal commas
        values = [value.replace(",", ".") for value in values]
    return Row(f"line {count}", " ".join(_fields(cells[word_column])), _vector(values))


def _delimiter(lines: list[_Line]) -> str:
    """What stands before the last number on most lines."""
    for delimiter in ";\t,":
        ending = re.compile(rf'{delimiter} ?"?[-+]?[\d.][-+\d.,eE]*"?[ {delimiter}]*$')
        if most(ending.search(line[-_LAST_CELL:]) for _, line in lines):
            return delimiter
    return " "


def _is_header(cells: list[str], dim: int) -> bool:
    """Whether a row names the dimensions: V1, V2 and so on in R, and 0, 1 and so on in pandas."""
    label, names = cells[:-dim], cells[-dim:]
    if len(set(names)) < dim:
        return False
    if all(_vector([name.replace(",", ".")]) is None for name in names):
        return True
    counts_up = any(names == [str(value) for value in range(start, start + dim)] for start in (0, 1))
    return counts_up and (dim >= _LONG_RUN or not label or label[-1].lower() in _LABELS)


def _as_table(first: list[_Line], rest: Iterator[_Line]) -> Iterator[Row] | None:
    """The rows of a file that has commas or semicolons, a header, or its words in quotes. Otherwise None."""
    body = first[1:] or first
    delimiter = _delimiter(body)
    rows = [_table_cells(line, delimiter) for _, line in body]
    width = statistics.mode(len(row) for row in rows)
    rows = [row for row in rows if len(row) == width]
    has_index = width > 2 and most(row[0].isdecimal() and not is_number(row[1]) for row in rows)
    word_column = 1 if has_index else 0
    dim = width - word_column - 1
    if dim < 1 or not most(is_number(row[-1]) for row in rows):
        return None
    has_header = len(first) > 1 and _is_header(_table_cells(first[0][1], delimiter), dim)
    is_quoted = most(re.match(rf'".+"{delimiter}', line) for _, line in first)
    if not (delimiter in ",;" or has_header or is_quoted):
        return None
    lines = itertools.chain(body if has_header else first, rest)
    return (_table_row(count, line, delimiter, width, word_column) for count, line in lines)


def _has_utf8_words(head: bytes) -> bool:
    """word2vec cuts a long word at a byte, even within a character. Such a file is still UTF-8, if not validly so."""
    text = head.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return beyond_ascii > 0 and 2 * text.count("\ufffd") <= beyond_ascii


def read_text(name: str, head: bytes, rest: Iterable[bytes]) -> Contents:
    """The rows of a text file. Most of its first rows decide how all are read."""
    encoding = "utf-8" if _has_utf8_words(head) else None
    pieces = streams.decode(name, itertools.chain([head], rest), encoding, errors="replace")
    numbered = enumerate(streams.split_lines(name, pieces), 1)
    lines = ((count, line) for count, line in numbered if line.strip(" \t,;") and not _EXCEL_NOTE.fullmatch(line))
    first = list(itertools.islice(lines, SAMPLE))
    if not first:
        return Contents(iter([]))
    size = _SIZE.fullmatch(first[0][1])
    if size:
        promised, dim = int(size[1]), int(size[2])
        first = first[1:]
    else:
        if most(re.match(r"[-+]?\d+\.\d+(e[-+]?\d+)?[ \t,;]", line) for _, line in first):
            raise SynsemError(f"{name} has numbers and no words. Write each word before its vector, as its row's name.")
        table = _as_table(first, lines)
        if table:
            return Contents(table, is_table=True)
        promised, dim = None, statistics.mode(len(_fields(line)) - 1 for _, line in first)
    return Contents((_plain_row(count, line, max(dim, 1)) for count, line in itertools.chain(first, lines)), promised)
