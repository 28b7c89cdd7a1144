"""JSON Lines, with a record on each line, and JSON files that hold a list of records."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.text.formats import Record, mostly, sample_lines, suffix
from synsem.text.records import field_texts, first_key, record_format, texts_under

_START = re.compile(r'\[?\s*\{\s*"[^"\n]*"\s*:')
_BETWEEN = re.compile(r"[\s,\[\]]*")  # a list of records is taken apart, so that it need not fit in memory
_JSON_LINE = re.compile(r'\s*(?:[{}\[\]",]|(?:-?[\d.eE+-]+|true|false|null)\s*(?:[,\]}]|$))')
_LINE_ENDINGS = (".jsonl", ".ndjson")


def _read_on(text: str, pieces: Iterator[str]) -> tuple[str, bool]:
    """The text at twice its length, which keeps the time for a long record linear, and whether more may follow."""
    wanted = min(2 * len(text), streams.MAX_LINE)
    for piece in pieces:
        text += piece
        if len(text) > wanted:
            return text, True
    return text, False


def records(name: str, pieces: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Each record, with the line that it starts on."""
    decoder = json.JSONDecoder()
    text, place = "", 0
    line = 1
    more = True
    while more or place < len(text):
        start = _BETWEEN.match(text, place).end()  # type: ignore[union-attr]
        line += text.count("\n", place, start)
        try:
            record, place = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            may_be_unfinished = more and text.find("\n", error.pos) < 0
            if start < len(text) and not may_be_unfinished:
                line += text.count("\n", start, error.pos)
                raise SynsemError(
                    f"{name}, line {line}: not valid JSON ({error.msg}). Fix or remove it. "
                    "If the file is plain text, set format to text."
                ) from None
            if len(text) - start > streams.MAX_LINE:
                raise SynsemError(
                    f"{name}, line {line}: a record has over {streams.MAX_LINE:,} characters. Split it."
                ) from None
            text, more = _read_on(text[start:], pieces)
            place = 0
        except (RecursionError, ValueError):
            raise SynsemError(f"{name}, line {line}: the JSON is nested too deep, or a number is too long.") from None
        else:
            yield line, record
            line += text.count("\n", start, place)


def _inner_records(value: Any, field: str) -> tuple[list[Any], str]:
    """The records in a file's only object, such as {"data": [...]}, and the rest of the path to their text."""
    while isinstance(value, dict) and field:
        key, rest = first_key(value, field)
        inner = value.get(key)
        if isinstance(inner, list) and rest:
            return inner, rest
        if isinstance(inner, list) and any(" " in item for item in inner if isinstance(item, str)):
            return inner, ""  # a column of texts, and not the words of one
        if isinstance(inner, dict) and not rest and all(map(str.isdecimal, inner)):
            return list(inner.values()), ""  # a column as pandas writes it
        value, field = inner, rest
    return [], ""


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[Record]:
    start, pieces = streams.peek(pieces, 1)
    numbered = records(name, pieces)
    first_two = list(itertools.islice(numbered, 2))
    if len(first_two) == 1 and start.lstrip().startswith("{") and suffix(name) not in _LINE_ENDINGS:
        line, only = first_two[0]
        inner, rest = _inner_records(only, field)
        if any(list(texts_under(record, rest)) for record in inner):
            return field_texts(name, ((line, record) for record in inner), rest)
    return field_texts(name, itertools.chain(first_two, numbered), field)


def _recognises(name: str, head: str, **_: object) -> bool:
    lines = sample_lines(head)
    if _START.match(head):
        return mostly(_JSON_LINE.match, lines)
    return len(lines) > 2 and mostly(_START.match, lines)  # only the first line is odd


FORMAT = record_format("jsonl", _recognises, _fields, (*_LINE_ENDINGS, ".json"))
