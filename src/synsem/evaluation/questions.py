"""Reads analogy questions: rows of four words, as Google's are, or lists of word pairs, as BATS has."""

import functools
import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.spelling import fold
from synsem.io.tables import Layout, Table, most, pick, read_tables, trimmed

ROLES = ["a", "b", "c", "d"]
MAX_QUESTIONS = 1_000_000
_CACHED_PAIRS = 1 << 12  # a benchmark has far fewer word pairs than questions
# Google's gram1, BATS's "I01 [noun - plural_reg]" and D01, MSR's JJ_JJR, and Park et al.'s syn1_case.
_SYNTACTIC = re.compile(r"gram|syn(\d|tactic)|[ID]\d\d\b|(JJ|NN|VB)[A-Z]*_(JJ|NN|VB)")

Question = tuple[str, list[str]]  # its section and its words


def _is_section(cells: list[str]) -> bool:
    return bool(cells) and cells[0].startswith(":")


def _fits(cells: list[str]) -> bool:
    if _is_section(cells) or not all(cells):
        return False
    return len(cells) == 4 or (len(cells) == 2 and " " not in cells[0])


_QUESTIONS = Layout(
    expected="four words (or two, in a list of pairs), or `: section`",
    fits=_fits,
    required={
        "a": "a|w(ord)?[ _]?1",
        "b": "b|w(ord)?[ _]?2",
        "c": "c|w(ord)?[ _]?3",
        "d": "d|w(ord)?[ _]?4|target|answer|expected",
    },
    optional={"section": "section|type|category|relation"},
    naming="If it has further columns, add a header that names word1, word2, word3 and word4.",
)


def _rows(table: Table, section: str, width: int) -> Iterator[Question]:
    """The section and the `width` words of each row. `section` holds until the file names another."""

    def parse(cells: list[str]) -> list[str] | None:
        if _is_section(trimmed(cells)):
            return cells
        if width == 2 and len(cells) == 1:  # some of BATS's rows have a space in place of the tab
            cells = cells[0].split()
        words = _words(cells, table)
        return cells if len(words) == width and all(words) else None

    for _, cells in table.read(parse):
        if _is_section(trimmed(cells)):
            section = " ".join(trimmed(cells)).lstrip(": ")
        else:
            own_section = pick(cells, table.columns or {}).get("section")
            yield own_section or section, _words(cells, table)


def _words(cells: list[str], table: Table) -> list[str]:
    if not table.columns:
        return cells
    named = pick(cells, table.columns)
    return [named[role] for role in ROLES]


def _from_pairs(table: Table, section: str) -> Iterator[Question]:
    """Ask each pair of a section about each other pair."""
    pairs: dict[str, list[list[str]]] = defaultdict(list)
    asked = 0
    for name, pair in _rows(table, section, width=2):
        asked += 2 * len(pairs[name])
        _check_size(table.name, asked)
        pairs[name].append(pair)
    for name, listed in pairs.items():
        for first, second in itertools.permutations(listed, 2):
            yield name, first + second


def _check_size(name: PathLike, questions: int) -> None:
    if questions > MAX_QUESTIONS:
        raise SynsemError(f"{name} makes over {MAX_QUESTIONS:,} questions. Divide it into smaller benchmarks.")


@functools.lru_cache(_CACHED_PAIRS)
def is_development(first: str, second: str) -> bool:
    """Whether a word pair falls in the hashed third that settings may be chosen on."""
    return int(hashlib.sha256(f"{first} {second}".encode()).hexdigest(), 16) % 3 == 0


def _split(words: list[str]) -> str:
    """A question is for development or for testing if both of its pairs are, and is mixed otherwise."""
    first, second = is_development(*words[:2]), is_development(*words[2:])
    if first != second:
        return "mixed"
    return "development" if first else "test"


def read_questions(path: PathLike, language: str | None = None) -> pd.DataFrame:
    """Return a row for each question in a file or folder, with its section, kind, split and four words."""
    rows = []
    for table in read_tables(path, _QUESTIONS, language=language):
        file = Path(table.name.rpartition(":")[2]).stem
        if not table.columns and most(len(row) == 2 for row in table.sample):
            questions = _from_pairs(table, file)
        else:
            questions = _rows(table, "unnamed" if Path(table.name) == Path(path) else file, width=4)
        for section, spelt in questions:
            words = [fold(word, language) for word in spelt]
            kind = "syntactic" if _SYNTACTIC.match(section) else "semantic"
            rows.append((section, kind, _split(words), *words))
            _check_size(path, len(rows))
    if not rows:
        raise SynsemError(f"{path} holds no questions. Give four words a line, or two or more lines of word pairs.")
    return pd.DataFrame(rows, columns=["section", "kind", "split", *ROLES])
