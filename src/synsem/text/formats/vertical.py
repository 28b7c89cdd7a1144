"""Vertical files, as CWB, Sketch Engine and COHA have them: a token on each line, with its annotation in columns.

Lines such as <s> and <text id="1"> give the structure. COHA starts a text with its number, as in ##1001.
"""

import csv
import html
import itertools
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.io.streams import split_lines
from synsem.text.formats import Format, mostly, sample_lines
from synsem.text.formats.conllu import MAX_WORDS

_TAG = re.compile(r"<[/?!]?([A-Za-z_-][\w:.-]*+)(?:[ /?].*)?>")
_BOUNDARIES = {"s", "sent", "sentence", "p", "paragraph", "u", "seg", "head", "div", "doc", "text", "article", "file"}
_SENTENCE_TAG = re.compile(r"^<(?:s|sent|sentence)[ >]", re.MULTILINE)
_TEXT_NUMBER = re.compile(r"(?:##|@@)\d+|-DOCSTART-")
_COHA = re.compile(r'(?:^|[\t"])(?:##|@@)\d+[\s",;]|^@\t@\tii\s', re.MULTILINE)
_GAP = "@"  # COHA puts these in place of the words that copyright makes it leave out
_STOPS = {".", "!", "?", "…", "。", "।"}
_PUNCTUATION = _STOPS | {",", "、"}
_NO_VALUE = {"", "<unknown>", "@card@", "@ord@"}  # where a tagger gives no lemma
_ENTITY = re.compile(r"&#?\w{1,10};")
_DECLARED_NAMES = re.compile(r"<!-- #vrt positional-attributes: (.*?) *-->")
_WORD_NAMES = ("word", "form", "token")
_USUAL_NAMES = {*_WORD_NAMES, "lemma", "pos", "tag", "id"}
_DEFAULT_FIELD = "text"
_LONG_SENTENCE = 100  # tokens. Blank lines that are further apart, on average, end paragraphs or texts.
_MOST_COLUMNS = 6  # that are delimited by spaces
_REGULAR = 0.75  # of the rows, at least, have the usual number of columns and no spaces in the first ones
_WORD_COLUMNS = 3  # the word form is in one of the first so many
_RARE = 0.02  # of the rows. More of a text's tokens than that are punctuation.


class _Layout(NamedTuple):
    split: Callable[[str], list[str]]  # a line into its cells
    word: int  # the column of the word form
    chosen: int  # the column to read
    header: str | None


def _token_lines(lines: list[str]) -> list[str]:
    return [line for line in lines if not _TAG.fullmatch(line.strip()) and not _TEXT_NUMBER.match(line)]


def _delimiter(lines: list[str]) -> str | None:
    """A tab, or what a spreadsheet has put in its place. None stands for spaces."""
    if mostly(re.compile("\t").search, lines):
        return "\t"
    for delimiter in ";,":
        if mostly(re.compile(rf"\S+{delimiter}\S+").fullmatch, lines):
            return delimiter
    return None


def _splitter(lines: list[str]) -> Callable[[str], list[str]]:
    """Quotes are tokens like any other, unless a spreadsheet has saved the file."""
    delimiter = _delimiter(lines)
    if delimiter is None:
        return str.split
    if delimiter == "\t" and not mostly(lambda line: line.startswith('"'), lines):
        return lambda line: line.split("\t")
    return lambda line: next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))


def _word_column(row: list[str]) -> int:
    """The first column that is neither empty nor a number. Rows may start with the numbers of their text and token."""
    for column, cell in enumerate(row):
        if cell and not cell.isdecimal():
            return column
    return 0


def _layout(name: str, head: str, field: str) -> _Layout:
    lines = _token_lines(sample_lines(head)) or ["_"]
    split = _splitter(lines)
    names = [cell.strip().lower() for cell in split(lines[0])]
    header = lines[0] if len(_USUAL_NAMES.intersection(names)) > 1 else None
    if not header:
        declared = _DECLARED_NAMES.search(head)
        names = declared[1].lower().split() if declared else []
    named = [names.index(usual) for usual in _WORD_NAMES if usual in names]
    word = named[0] if named else statistics.mode(_word_column(split(line)) for line in lines)

    if field.isdecimal() and int(field) > 0:
        chosen = int(field) - 1
    elif field.lower() in names:
        chosen = names.index(field.lower())
    elif field in (_DEFAULT_FIELD, *_WORD_NAMES) and (named or word == 0):
        chosen = word
    else:
        raise SynsemError(
            f"{name} is a vertical file with rows such as {lines[-1][:80]!r}. "
            "Give the number of the column to read, as in --field 2."
        )
    return _Layout(split, word, chosen, header)


def _marks_sentences(head: str) -> bool:
    """Whether a file ends its sentences with tags or blank lines."""
    return bool(_SENTENCE_TAG.search(head)) or head.strip().count("\n\n") > head.count("\n") // _LONG_SENTENCE


def _tokens(name: str, head: str, lines: Iterator[str], field: str, notes: Counter[str]) -> Iterator[str | None]:
    """Each token, and None where a sentence ends. Without sentence tags or blank lines, a full stop ends one."""
    layout = _layout(name, head, field)
    is_coha = bool(_COHA.search(head))
    ends_at_stops = is_coha or not _marks_sentences(head)
    last_column = max(layout.word, layout.chosen)
    for number, line in enumerate(lines, 1):
        stripped = line.strip()
        if not stripped or line == layout.header:
            yield None
            continue
        cells = layout.split(line)
        word = cells[min(layout.word, len(cells) - 1)].strip()
        tag = "<" in line and (_TAG.fullmatch(stripped) or _TAG.fullmatch(word))
        if tag:
            if tag[1].lower() in _BOUNDARIES:
                yield None
        elif _TEXT_NUMBER.fullmatch(word):
            yield None
        elif is_coha and word == _GAP:
            notes["words that the corpus leaves out"] += 1
            yield None
        elif last_column >= len(cells):
            raise SynsemError(
                f"{name}, line {number}: the row has no column {last_column + 1}. Check the option field."
            )
        else:
            token = cells[layout.chosen].strip()
            yield word if token in _NO_VALUE else token
            if ends_at_stops and word in _STOPS:
                yield None


def _sentence(tokens: list[str]) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), " ".join(tokens))


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str], field: str) -> Iterator[str]:
    head = next(pieces, "")
    lines = split_lines(name, itertools.chain([head], pieces))
    sentence: list[str] = []
    for token in _tokens(name, head, lines, field, notes):
        if token:
            sentence.append(token)
        if sentence and (token is None or len(sentence) == MAX_WORDS):
            yield _sentence(sentence)
            sentence = []
    if sentence:
        yield _sentence(sentence)


def _recognises(name: str, head: str, **_: object) -> bool:
    """Whether most lines are rows of single words, and structure or punctuation shows them to be running text."""
    sample = sample_lines(head)
    lines = _token_lines(sample)
    if len(lines) < 2:
        return False
    rows = list(map(_splitter(lines), lines))
    width, _count = Counter(map(len, rows)).most_common(1)[0]
    regular = [row for row in rows if len(row) == width and not any(" " in cell for cell in row[:_WORD_COLUMNS])]
    if len(regular) < _REGULAR * len(rows):
        return False
    marks = [row for row in regular if row[_word_column(row)] in _PUNCTUATION]
    punctuated = len(marks) > _RARE * len(rows)
    has_tags = len(sample) - len(lines) > 1
    if _delimiter(lines):
        return has_tags or punctuated or bool(_COHA.search(head))
    if width == 1:
        return has_tags and bool(_SENTENCE_TAG.search(head))
    return width <= _MOST_COLUMNS and punctuated and _marks_sentences(head)


FORMAT = Format("vertical", _recognises, _paragraphs, (".vrt", ".vert"), options=("field",))
