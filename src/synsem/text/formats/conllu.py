"""CoNLL-U, the format of Universal Dependencies, with one word a row. As text, it is the words of each sentence."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.io.parser_rows import first_rows, is_blank, is_comment, split_row
from synsem.io.streams import split_lines
from synsem.io.tables import MAX_PREAMBLE
from synsem.text.formats import Format, mostly, sample_lines

CONLLU_FIELDS = 10
MAX_WORDS = 10_000  # in a sentence
_NUMBERED = re.compile(r'[\s"]*\d')
_IDS = [str(number) for number in range(1, MAX_WORDS + 2)]


def is_word(identifier: str) -> bool:
    """False for a multi-word token (3-4) and an empty node (8.1)."""
    first, mark, second = identifier.replace(".", "-").partition("-")
    return not (mark and first.isdecimal() and second.isdecimal())


def is_conllu_row(line: str) -> bool:
    fields = split_row(line, CONLLU_FIELDS) if _NUMBERED.match(line) else None
    if fields is None or (is_word(fields[0]) and not fields[0].isdecimal()):
        return False
    tagged = fields[7].replace(":", "").isalpha() and (fields[3].isupper() or "_" in fields)
    return fields[6] == "_" or (fields[6].isdecimal() and ("\t" in line or tagged))


def starts_with_rows(head: str, is_row: Callable[[str], bool]) -> bool:
    """Whether a text is a parser's output: after any title and header, most lines that are no comments are rows."""
    if not any(map(is_row, first_rows(head))):
        return False
    lines = [line for line in sample_lines(head) if not is_comment(line) and not is_blank(line)]
    from_first_row = list(itertools.dropwhile(lambda line: not is_row(line), lines))
    return not from_first_row or mostly(is_row, from_first_row)  # comments may fill the sample


def sentence_rows(
    name: str, lines: Iterable[str], notes: Counter[str], first_line: int = 1, titled: bool = True
) -> Iterator[tuple[int, list[list[str]]]]:
    """Each sentence's first line number and rows. Word 1 starts a sentence, so blank lines do not matter.

    `titled` says that a title and a header may come before the first sentence.
    """
    rows: list[list[str]] = []
    start = preamble = 0
    for number, line in enumerate(lines, first_line):
        fields = line.split("\t")
        if len(fields) == CONLLU_FIELDS and fields[0] == _IDS[len(rows)] and 0 < len(rows) < MAX_WORDS:
            rows.append(fields)
            continue
        if not line or is_comment(line) or is_blank(line):
            continue
        if titled and not rows and preamble < MAX_PREAMBLE and not is_conllu_row(line):
            preamble += 1
            notes["title and header rows"] += 1
            continue
        if len(fields) != CONLLU_FIELDS or not fields[0].isdecimal():
            fields = split_row(line, CONLLU_FIELDS) or []
        if not fields:
            raise SynsemError(f"{name}, line {number}: a CoNLL-U row needs 10 tab-separated fields. Fix it.")
        if fields[0] == "1":
            if rows:
                yield start, rows
            start, rows = number, [fields]
        elif not is_word(fields[0]):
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


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    for _, rows in sentence_rows(name, split_lines(name, pieces), notes):
        yield " ".join([row[1] for row in rows])


FORMAT = Format("conllu", lambda name, head: starts_with_rows(head, is_conllu_row), _paragraphs, (".conllu",))


class Row(NamedTuple):
    """What a parser says of one word."""

    form: str
    lemma: str
    universal: str
    tag: str
    features: str
    head: int  # the position of this word's head, counted from 1; 0 if this word is the root
    label: str


def format_sentence(rows: Sequence[Row]) -> str:
    lines = []
    for number, row in enumerate(rows, 1):
        fields = [" ".join(str(field).split()) or "_" for field in row]
        lines.append("\t".join([str(number), *fields, "_", "_\n"]))
    return "".join(lines) + "\n"
