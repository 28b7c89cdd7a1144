"""Reads analogy questions: rows of four words, as Google's are, or lists of word pairs, as BATS has."""

import hashlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.spelling import fold
from synsem.io.tables import Layout, Table, pick, read_tables, trimmed

ROLES = ["a", "b", "c", "d"]
MAX_QUESTIONS = 1_000_000
# Google's gram1, BATS's "I01 [noun - plural_reg]" and D01, MSR's JJ_JJR, and Park et al.'s syn1_case.
_SYNTACTIC = re.compile(r"gram|syn(\d|tactic)|[ID]\d\d\b|(JJ|NN|VB)[A-Z]*_(JJ|NN|VB)")

Question = tuple[str, ...]  # its section and four words


def _is_section(cells: list[str]) -> bool:
    return bool(cells) and cells[0].startswith(":")


def _fits(cells: list[str]) -> bool:
    if _is_section(cells) or not all(cells):
        return False
    return len(cells) == 4 or (len(cells) == 2 and " " not in cells[0])


_QUESTIONS = Layout(
    "four words (or two, in a list of pairs), or `: section`",
    _fits,
    {role: f"{role}|w(ord)?[ _]?{number}" for number, role in enumerate(ROLES[:3], 1)}
    | {"d": "d|w(ord)?[ _]?4|target|answer|expected"},
    {"section": "section|type|category|relation"},
    "If it has further columns, add a header that names word1, word2, word3 and word4.",
)


def _four_words(table: Table, section: str) -> Iterator[Question]:
    def parse(cells: list[str]) -> Question | str | None:
        if _is_section(filled := trimmed(cells)):
            return " ".join(filled).lstrip(": ")
        named = pick(cells, table.columns) if table.columns else {}
        words = [named[role] for role in ROLES] if named else cells
        return (named.get("section", ""), *words) if len(words) == 4 and all(words) else None

    for _, row in table.read(parse):
        if isinstance(row, str):
            section = row
        else:
            yield row[0] or section, *row[1:]


def _from_pairs(table: Table, section: str) -> Iterator[Question]:
    """Ask each pair of a section about each other pair."""
    pairs: dict[str, list[tuple[str, str]]] = {}
    asked = 0

    def parse(cells: list[str]) -> tuple[str, str] | str | None:
        if _is_section(cells):
            return " ".join(cells).lstrip(": ")
        if len(cells) == 1 and pairs:  # a list that was typed by hand may have a space in place of a tab
            cells = cells[0].split()
        return (cells[0], cells[1]) if len(cells) == 2 else None

    for _, row in table.read(parse):
        if isinstance(row, str):
            section = row
        else:
            _check_size(table.name, asked := asked + 2 * len(pairs.setdefault(section, [])))
            pairs[section].append(row)
    for section, listed in pairs.items():
        yield from ((section, *first, *second) for first, second in itertools.permutations(listed, 2))


def _check_size(name: PathLike, questions: int) -> None:
    if questions > MAX_QUESTIONS:
        raise SynsemError(f"{name} makes over {MAX_QUESTIONS:,} questions. Divide it into smaller tests.")


def is_development(first: str, second: str) -> bool:
    """Whether a word pair falls in the hashed third that settings may be chosen on."""
    return int(hashlib.sha256(f"{first} {second}".encode()).hexdigest(), 16) % 3 == 0


def read_questions(path: PathLike, language: str | None = None) -> pd.DataFrame:
    """Return a row for each question in a file or folder, with its section, kind, split and four words."""
    rows = []
    for table in read_tables(path, _QUESTIONS, language=language):
        widths, file = [len(row) for row in table.sample], Path(table.name.rpartition(":")[2]).stem
        if not table.columns and widths.count(2) > widths.count(4):
            questions = _from_pairs(table, file)
        else:
            questions = _four_words(table, "unnamed" if Path(table.name) == Path(path) else file)
        for section, *spelt in questions:
            words = [fold(word, language) for word in spelt]
            split = ("test", "mixed", "development")[is_development(*words[:2]) + is_development(*words[2:])]
            rows.append((section, "syntactic" if _SYNTACTIC.match(section) else "semantic", split, *words))
            _check_size(path, len(rows))
    if not rows:
        raise SynsemError(f"{path} holds no questions. Give four words a line, or two or more lines of word pairs.")
    return pd.DataFrame(rows, columns=["section", "kind", "split", *ROLES])
