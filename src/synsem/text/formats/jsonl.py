"""JSON Lines, with a record on each line, and JSON files that hold a list of records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.text.records import no_field, record_format

_START = re.compile(r'\[?\s*\{\s*"[^"\n]*"\s*:')
_BETWEEN = re.compile(r"[\s,\[\]]*")  # a list of records is taken apart, so that it need not fit in memory
_TRIED = 1000  # records in which the field must first appear


def records(name: str, pieces: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Each record, with the line that it starts on."""
    decoder, text, place, line, more = json.JSONDecoder(), "", 0, 1, True
    while more or place < len(text):
        start = _BETWEEN.match(text, place).end()  # type: ignore[union-attr]
        line, place = line + text.count("\n", place, start), start
        try:
            record, place = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if start < len(text) and (not more or text.find("\n", error.pos) >= 0):
                line += text.count("\n", start, error.pos)
                raise SynsemError(f"{name}, line {line}: not valid JSON ({error.msg}). Mend or remove it.") from None
            if len(text) - start > streams.MAX_LINE:
                raise SynsemError(
                    f"{name}, line {line}: a record has over {streams.MAX_LINE:,} characters. Split it."
                ) from None
            text, place = text[start:], 0
            wanted = min(2 * len(text), streams.MAX_LINE)  # doubling keeps the time for a long record linear
            while len(text) <= wanted and (more := (piece := next(pieces, None)) is not None):
                text += piece or ""
        except (RecursionError, ValueError):
            raise SynsemError(f"{name}, line {line}: the JSON is nested too deep, or a number is too long.") from None
        else:
            yield line, record
            line += text.count("\n", start, place)


def printable(text: str) -> str:
    """Without what only JSON's escapes let through: colour codes, and the lone surrogate that a cut emoji leaves."""
    text = streams.COLOUR.sub("", text)
    return text if text.isascii() else text.encode(errors="replace").decode()


def _texts(value: Any, field: str) -> Iterator[str]:
    """The texts under a key, or under a path of keys such as `data.text`. A list of words is one text."""
    if isinstance(value, dict) and field:
        key, _, rest = (field, "", "") if field in value else field.partition(".")
        yield from _texts(value.get(key), rest)
    elif isinstance(value, list):
        if not field and all(isinstance(item, str) for item in value):
            yield " ".join(value)
        else:
            for item in value:
                yield from _texts(item, field)
    elif isinstance(value, str) and not field:
        yield printable(value)


def _fields(name: str, pieces: Iterator[str], field: str) -> Iterator[tuple[int, list[str]]]:
    keys: dict[str, None] = {}
    lacking: list[int] = []  # the lines of the records before the first that has the field
    found = False
    for line, record in records(name, pieces):
        texts = [text.replace("\r\n", "\n") for text in _texts(record, field)]
        if found := found or bool(texts):
            yield from ((earlier, []) for earlier in lacking)
            lacking.clear()
            yield line, texts
            continue
        lacking.append(line)
        if len(lacking) == _TRIED:
            break
        if isinstance(record, dict):
            keys = keys or dict.fromkeys(record)
    if lacking:
        raise no_field(name, field, keys)


def _recognises(name: str, head: str, **_: object) -> bool:
    return bool(_START.match(head))


FORMAT = record_format("jsonl", _recognises, _fields, (".jsonl", ".ndjson", ".json"))
