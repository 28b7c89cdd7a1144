"""Turns the bytes of users' files into text and lines. `read_lines` is the simple way in, for a small file."""

import codecs
import io
import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import chardet
from chardet import EncodingEra
from chardet.registry import REGISTRY

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.common.spelling import compose
from synsem.io.containers import Unsuitable, members

MAX_LINE = 64 << 20  # characters in a line or a record, where a format is read by those
MAX_PARAGRAPH = 10_000  # characters that a parser is given at a time

COLOUR = re.compile(r"\x1b\[[\d;]*m")
_UNICODE = [name for name in REGISTRY if name.startswith("utf")]
_ISO_2022 = b"\x1b$"  # starts Japanese text in an encoding that uses ASCII's bytes alone
_REMEDY = "Save it as UTF-8. For a corpus, you may set --language, or name the code page, as in --encoding cp1250."
_MOST_ACCENTS = 4  # characters held back at the end of a chunk, since a combining mark in the next may belong to them
_STRAY_CONTROLS = 0.01  # of the characters of a text, at most. A tenth of random bytes are control characters.

_LAST_SENTENCE_END = re.compile(r".*[.!?…][\"'”’)\]]?\s", re.DOTALL)
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_INVISIBLE = re.compile("[\xad\u200b\u2060]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f]")


def warn_once(notes: Counter[str], kind: str, message: str) -> None:
    """Count something in `notes`. Only the first of its kind is a warning, since a corpus may have a million files."""
    log.log(logging.DEBUG if notes[kind] else logging.WARNING, "%s", message)
    notes[kind] += 1


def _detect_encoding(data: bytes, language: str | None) -> str:
    """chardet's answer. A language narrows the choice to Unicode and its own code pages, ISO 8859's among them."""
    own = [name for name, entry in REGISTRY.items() if language in entry.languages]
    detected = chardet.detect(
        data,
        max_bytes=len(data),
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO if own else EncodingEra.MODERN_WEB,
        include_encodings=_UNICODE + own if own else None,
        prefer_superset=True,
        compat_names=False,
    )
    return detected["encoding"] or "utf-8"  # binary data has none, and then fails to decode


def _decoded(
    name: str, chunks: Iterator[bytes], encoding: str | None, errors: str, notes: Counter[str], language: str | None
) -> Iterator[str]:
    """The text of each chunk. The first chunk that is not plain ASCII decides the encoding."""
    decoder = codecs.getincrementaldecoder(encoding or "ascii")(errors)
    line = 1
    for index, data in enumerate(chunks):
        if not encoding and (not data.isascii() or b"\0" in data or _ISO_2022 in data):
            data += next(chunks, b"")  # the first accent may be the last byte of its chunk
            encoding = _detect_encoding(data, language)
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            if not encoding.startswith("utf") and b"\0" not in data:
                message = f"{name} is not UTF-8. Reading it as {encoding}; set encoding to name another code page."
                warn_once(notes, f"files read as {encoding}", message)
        try:
            text = decoder.decode(data)
        except UnicodeError as error:
            if index == 0 and b"\0" in data and not (encoding or "").startswith(("utf-16", "utf-32")):
                raise Unsuitable(name, "not text") from None
            line += data.count(b"\n", 0, getattr(error, "start", 0))
            raise SynsemError(f"{name}, line {line}: not valid {encoding}. {_REMEDY}") from None
        if "\0" in text:
            if index == 0 and len(_CONTROL.findall(text)) > _STRAY_CONTROLS * len(text):
                raise Unsuitable(name, "not text: it holds NUL bytes")
            line += text.count("\n", 0, text.index("\0"))
            raise SynsemError(f"{name}, line {line}: text holds no NUL bytes. Remove them, as with tr -d '\\0'.")
        line += text.count("\n")
        yield text
    unfinished_character, _ = decoder.getstate()
    if unfinished_character:  # as `head -c` leaves a file
        warn_once(notes, "files cut short", f"{name} ends in the middle of a character, which is left out.")


def decode(
    name: str,
    chunks: Iterable[bytes],
    encoding: str | None = None,
    errors: str = "strict",
    notes: Counter[str] | None = None,
    language: str | None = None,
) -> Iterator[str]:
    """Pieces of text in NFC, with \\n line ends, and without byte-order marks and a terminal's colour codes."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    if notes is None:
        notes = Counter()
    held = ""
    for text in _decoded(name, iter(chunks), encoding, errors, notes, language):
        if "\x1b" in text:
            text = COLOUR.sub("", text)
        text = compose(held + newlines.decode(text.replace("\ufeff", "")))
        text, held = text[:-_MOST_ACCENTS], text[-_MOST_ACCENTS:]
        if text:
            yield text
    held += newlines.decode("", final=True)
    if held:
        yield held


def peek(pieces: Iterable[str], size: int) -> tuple[str, Iterator[str]]:
    """At least `size` characters from the start of a text, if it has so many, and then all of its pieces again."""
    pieces = iter(pieces)
    start = ""
    for piece in pieces:
        start += piece
        if len(start) >= size:
            break
    return start, itertools.chain([start], pieces)


def split_lines(name: str, pieces: Iterable[str]) -> Iterator[str]:
    """Lines without their ends."""
    held: list[str] = []
    size = 0
    for piece in pieces:
        *whole, rest = piece.split("\n")
        if whole:
            whole[0] = "".join([*held, whole[0]])
            held, size = [], 0
            yield from whole
        held.append(rest)
        size += len(rest)
        if size > MAX_LINE:
            raise SynsemError(f"{name} has a line of over {MAX_LINE:,} characters. Check its format.")
    if size:
        yield "".join(held)


def read_lines(path: PathLike, language: str | None = None) -> Iterator[tuple[str, int, str]]:
    """File name, line number and line, over every member of `path`."""
    for name, chunks in members(path):
        for number, line in enumerate(split_lines(name, decode(name, chunks, language=language)), 1):
            yield name, number, line


def tidy(text: str) -> str:
    """One line with single, plain spaces."""
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def bounded_lines(pieces: Iterable[str], notes: Counter[str]) -> Iterator[str]:
    """Lines of at most MAX_PARAGRAPH characters. A longer one is cut after a sentence, or else a word."""
    held = ""
    for piece in pieces:
        text, start = held + piece, 0
        while True:
            limit = start + MAX_PARAGRAPH
            end = text.find("\n", start, limit + 1)
            if end >= 0:
                yield text[start:end]
                start = end + 1
            elif len(text) > limit:
                middle = start + MAX_PARAGRAPH // 2
                match = _LAST_SENTENCE_END.match(text, middle, limit) or _LAST_SPACE.match(text, start, limit)
                end = match.end() if match else limit
                notes["cuts in long paragraphs"] += 1
                yield text[start:end]
                start = end
            else:
                break
        held = text[start:]
    if held:
        yield held
