"""Reading and writing CoNLL-U."""

import csv
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from synsem.errors import SynsemError
from synsem.pas.trees import UNKNOWN, Tree, has_cycle, role_of
from synsem.pas.words import make_word

MAX_WORDS = 10_000  # in a sentence
MAX_PREAMBLE = 5  # title and header rows
_FIELDS = 10
_LABEL_SAMPLE = 1000  # words after which a foreign label scheme is refused
_IDS = [str(number) for number in range(1, MAX_WORDS + 2)]
_HEADS = {str(number): number - 1 for number in range(MAX_WORDS + 1)}


class Row(NamedTuple):
    """What a parser says of one word."""

    form: str
    lemma: str
    universal: str
    tag: str
    features: str
    head: int  # from 1; 0 for the root
    label: str


def format_sentence(rows: Sequence[Row]) -> str:
    lines = []
    for number, row in enumerate(rows, 1):
        fields = [" ".join(str(field).split()) or "_" for field in row]
        lines.append("\t".join([str(number), *fields, "_", "_\n"]))
    return "".join(lines) + "\n"


def split_row(line: str, count: int) -> list[str] | None:
    """The `count` fields of a row as editors and spreadsheets save it, or None."""
    for separator in "\t;,":
        if line.count(separator) >= count - 1:
            readings = [line.split(separator)]
            if separator != "\t" or line.startswith('"'):  # between tabs a lone quote is a word
                with suppress(csv.Error):
                    readings.insert(0, next(csv.reader([line], delimiter=separator)))
            for fields in readings:
                fields = [field.strip() for field in fields]
                if len(fields) >= count and not any(fields[count:]):
                    return fields[:count]
    fields = line.split()
    return fields if len(fields) == count else None


def is_blank(line: str) -> bool:
    return not line.strip().strip("\t,; ")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", '"#'))


def is_row(line: str) -> bool:
    fields = split_row(line, _FIELDS)
    if fields is None or (_is_word(fields[0]) and not fields[0].isdecimal()):
        return False
    return fields[6] == "_" or (fields[6].isdecimal() and ("\t" in line or role_of(fields[7]) != UNKNOWN))


def _is_word(identifier: str) -> bool:
    """False for a multi-word token (3-4) and an empty node (8.1)."""
    first, mark, second = identifier.replace(".", "-").partition("-")
    return not (mark and first.isdecimal() and second.isdecimal())


def _blocks(name: str, lines: Iterable[str], notes: Counter[str]) -> Iterator[tuple[int, list[list[str]]]]:
    """Each sentence's first line number and rows. Word 1 starts a sentence, so blank lines do not matter."""
    rows: list[list[str]] = []
    start = preamble = 0
    for number, line in enumerate(lines, 1):
        fields = line.split("\t")
        if len(fields) == _FIELDS and fields[0] == _IDS[len(rows)] and 0 < len(rows) < MAX_WORDS:
            rows.append(fields)
            continue
        if not line or is_comment(line) or is_blank(line):
            continue
        if not rows and preamble < MAX_PREAMBLE and not is_row(line):
            preamble += 1
            notes["title and header rows"] += 1
            continue
        if len(fields) != _FIELDS or not fields[0].isdecimal():
            fields = split_row(line, _FIELDS) or []
        if not fields:
            raise SynsemError(f"{name}, line {number}: a CoNLL-U row needs 10 tab-separated fields. Mend it.")
        if fields[0] == "1":
            if rows:
                yield start, rows
            start, rows = number, [fields]
        elif not _is_word(fields[0]):
            continue
        elif len(rows) == MAX_WORDS:
            raise SynsemError(f"{name}, line {start}: a sentence has over {MAX_WORDS:,} words. Split it.")
        elif fields[0] == _IDS[len(rows)]:
            rows.append(fields)
        else:
            raise SynsemError(
                f"{name}, line {number}: word {len(rows) + 1} was expected, not {fields[0][:20]!r}. "
                "Number each sentence's words from 1."
            )
    if rows:
        yield start, rows


def _tree(rows: list[list[str]], notes: Counter[str]) -> Tree:
    _, forms, lemmas, universal, tags, features, heads, labels, _, _ = zip(*rows, strict=True)
    if "_" in lemmas:
        notes["words with no lemma, kept as spelt"] += sum(row[1] != row[2] == "_" for row in rows)
    size = len(rows)
    numbers = list(map(_HEADS.get, map(str.strip, heads), itertools.repeat(size)))
    if max(numbers) >= size:
        word = next(index for index, head in enumerate(numbers) if head >= size)
        raise ValueError(f"word {word + 1} has the head {heads[word][:20]!r}, which is not among its words")
    if has_cycle(numbers):
        raise ValueError("its heads form a cycle")
    words = list(map(make_word, forms, lemmas, universal, tags, features))
    return Tree(words, numbers, list(map(role_of, labels)))


def read_trees(name: str, lines: Iterable[str], notes: Counter[str]) -> Iterator[Tree]:
    words = unknown = 0
    example = ""
    for start, rows in _blocks(name, lines, notes):
        try:
            tree = _tree(rows, notes)
        except ValueError as error:
            raise SynsemError(
                f"{name}, line {start}: in this sentence {error}. Mend or remove it, or parse the text again."
            ) from None
        words += len(rows)
        if count := tree.roles.count(UNKNOWN):
            unknown += count
            notes["words with an unknown label"] += count
            example = example or f"line {start}: the label {rows[tree.roles.index(UNKNOWN)][7][:20]!r}"
        if words >= _LABEL_SAMPLE and 3 * unknown > words:
            break
        yield tree
    if 3 * unknown > words:
        raise SynsemError(
            f"{name}, {example} is unknown, like {unknown:,} of {words:,} labels. "
            "Give trees with Universal Dependencies labels or those of spaCy's English models."
        )
