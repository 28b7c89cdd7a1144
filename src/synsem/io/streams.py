"""Turns the bytes of users' files into text and lines. `read_lines` is the simple way in, for a small file."""

import codecs
import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import chardet
from chardet.registry import REGISTRY

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.common.spelling import compose
from synsem.io.containers import Unsuitable, members

MAX_LINE = 64 << 20  # characters in a line or a record, where a format is read by those
MAX_PARAGRAPH = 10_000  # characters that a parser is given at a time

COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ASCII_LINE = re.compile(rb"^(?!.*(?i:charset|encoding) *=)[\t\r -~]*+\n", re.MULTILINE)  # it tells of no code page
_ASCII = bytes(range(128))
_TYPOGRAPHY = "\xa0‘’“”–—…é".encode("cp1252")  # these alone tell chardet nothing
# What Windows-1252 makes of other code pages: a run of accents, or a sign such as ¿ or ³ inside a word.
_GARBLED = re.compile(r"[À-ÿ]{4}|[a-z][ŠŽŸ]|[£€][^\W\d]|[^\W\d][‚„”†‡‰ˆ¡-¬®-³¶¸-¿][^\W\d]")
_DOUBTFUL = re.compile("(?i)[èõûðýþšž]")  # it also makes these of č, ő, ű, ğ, ı and ş, and of a Mac's ö and é
_RARE = 500  # with fewer of those than one in so many bytes, they are in foreign names
_UNUSED = re.compile("[\x80-\x9f]")  # what ISO 8859 makes of Windows' code pages
_DECLARED = 0.95  # chardet's confidence in a byte-order mark, in UTF-16, and in the code page that markup names
_TIE, _NEAR = 0.98, 0.8  # of the top score; Windows-1252 wins if it is near, since a few accents fit many code pages
_NOISE = 0.02  # in chardet's scores
_REMEDY = "Save it as UTF-8. For a corpus, you may set --language, or name the code page, as in --encoding cp1250."

_LAST_SENTENCE_END = re.compile(r".*[.!?…][\"'”’)\]]?\s", re.DOTALL)
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_INVISIBLE = re.compile("[\xad\u200b\u2060]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f]")


def warn_once(notes: Counter[str], kind: str, message: str) -> None:
    """Count something in `notes`. Only the first of its kind is a warning, since a corpus may have a million files."""
    log.log(logging.DEBUG if notes[kind] else logging.WARNING, "%s", message)
    notes[kind] += 1


def _encoding(name: str, data: bytes, language: str | None) -> str:
    """The encoding of some bytes that are not plain ASCII: Unicode, Windows-1252, or a code page of the language."""
    valid = data.decode(errors="ignore").encode()
    if b"\0" not in data and len(valid.translate(None, _ASCII)) >= 2 * (len(data) - len(valid)):
        return "utf-8"  # of which a stray byte is an error, and no sign of a code page
    size, data = len(data), data if b"\0" in data else _ASCII_LINE.sub(b"", data)
    guesses = chardet.detect_all(data, ignore_threshold=True, compat_names=False)
    if guesses[0]["confidence"] >= _DECLARED or b"\0" in data:
        return guesses[0]["encoding"] or "utf-8"  # under which it proves not to be text
    own = {page for page, entry in REGISTRY.items() if language in entry.languages}
    scores = {guess["encoding"] or "": guess["confidence"] for guess in guesses if guess["encoding"] in own or not own}
    page, top = next(iter(scores.items()), ("", 0))
    best, western = data.decode(page or "ascii", "ignore"), data.decode("cp1252", "replace")

    def readings(least: float) -> set[str]:
        return {data.decode(other or "ascii", "ignore") for other in scores if scores[other] >= least}

    if 20 * len(_GARBLED.findall(western)) <= len(data.translate(None, _ASCII)):
        doubts = _DOUBTFUL.findall(western)
        icelandic = not own and {"ð", "þ"} & set(doubts)  # or Turkish or Lithuanian, which chardet may take for it
        vouched = _RARE * len(doubts) < size or (_DOUBTFUL.findall(best) == doubts and not icelandic)
        if not data.translate(None, _ASCII + _TYPOGRAPHY) or vouched and western in readings(_NEAR * top - _NOISE):
            return "cp1252"
    if page not in own or "cp1252" in own or top < _NOISE or _UNUSED.search(best) or len(readings(_TIE * top)) > 1:
        raise SynsemError(f"{name} is not UTF-8, and its code page is unclear. {_REMEDY}")
    return page


def _decoded(
    name: str, chunks: Iterator[bytes], encoding: str | None, errors: str, notes: Counter[str], language: str | None
) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding or "ascii")(errors)
    line = 1
    for index, data in enumerate(chunks):
        if not encoding and (not data.isascii() or b"\0" in data):
            data += next(chunks, b"")  # the first accent may be the last byte of its chunk
            encoding = _encoding(name, data, language)
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            if not encoding.startswith("utf"):
                message = f"{name} is not UTF-8. Reading it as {encoding}; set encoding to name another code page."
                warn_once(notes, f"files read as {encoding}", message)
        try:
            text = decoder.decode(data)
        except UnicodeError as error:
            if not index and b"\0" in data and not (encoding or "").startswith(("utf-16", "utf-32")):
                raise Unsuitable(name, "not text") from None
            line += data.count(b"\n", 0, getattr(error, "start", 0))
            raise SynsemError(f"{name}, line {line}: not valid {encoding}. {_REMEDY}") from None
        if "\0" in text:
            if not index:
                raise Unsuitable(name, "not text: it holds NUL bytes")
            line += text.count("\n", 0, text.index("\0"))
            raise SynsemError(f"{name}, line {line}: text holds no NUL bytes. Remove them, as with tr -d '\\0'.")
        line += text.count("\n")
        yield text
    if decoder.getstate()[0]:  # as `head -c` leaves a file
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
    held = ""
    for text in _decoded(name, iter(chunks), encoding, errors, Counter() if notes is None else notes, language):
        text = COLOUR.sub("", text) if "\x1b" in text else text
        text = compose(held + newlines.decode(text.replace("\ufeff", "")))
        text, held = text[:-4], text[-4:]  # an accent in the next chunk may belong to these
        if text:
            yield text
    if held := held + newlines.decode("", final=True):
        yield held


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
        if (size := size + len(rest)) > MAX_LINE:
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
            if (end := text.find("\n", start, limit + 1)) >= 0:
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
