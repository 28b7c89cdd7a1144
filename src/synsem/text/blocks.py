"""A corpus as word models read it: blocks of tokens, which can be stored so that several jobs share the counting."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.io.containers import Paths, paths
from synsem.io.files import replacing, write_text
from synsem.text.formats import File
from synsem.text.reader import Reader, Reading
from synsem.text.tokenisers import UNSPACED, looks_unspaced, needs_other_letters, token_ends, tokenise

BLOCK = 1 << 20  # characters


class TokenBlock(NamedTuple):
    name: str  # of its file
    line: int  # where it starts, in plain text; 0 elsewhere
    continues: bool  # it starts in mid-line
    tokenising: dict[str, Any]  # the options `tokeniser` and `lowercase`
    tokens: bytes  # delimited by spaces and newlines

    def words(self) -> int:
        return int(np.count_nonzero(token_ends(self.tokens)))

    def first(self, words: int) -> "TokenBlock":
        """The block up to its token number `words`, which then ends its line."""
        last_byte = np.flatnonzero(token_ends(self.tokens))[words - 1]
        return self._replace(tokens=self.tokens[: last_byte + 1] + b"\n")


def _last_break(text: str, start: int, limit: int) -> int:
    """The place after the last line end in a stretch, or else after its last space. 0 if it has neither."""
    place = text.rfind("\n", start, limit)
    if place < 0:
        place = max(text.rfind(space, start, limit) for space in " \t\xa0\u3000")
    return place + 1


def _cut(name: str, pieces: Iterable[str]) -> Iterator[str]:
    """Stretches of text that end at a line's end if one is near, and between words otherwise."""
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size < BLOCK:
            continue
        text, start = "".join(held), 0
        while len(text) - start >= BLOCK:  # more than once only for a long record
            limit = start + 8 * BLOCK
            end = _last_break(text, start, limit)
            if not end:
                if len(text) > limit:
                    raise SynsemError(f"{name} has {8 * BLOCK:,} characters without a space. Segment it into words.")
                break
            yield text[start:end]
            start = end
        held, size = [text[start:]], len(text) - start
    yield "".join(held) + "\n"


class ScriptCheck:
    """Refuses a corpus whose words the tokeniser would not find.

    Text is judged about a block at a time, whatever its files or documents, so that one odd document does not decide.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._sample: list[tuple[str, str]] = []  # stretches of text, each after the name of its file
        self._size = 0
        self._has_start = False  # whether the sample has the start of a file
        self._judged = False

    def add(self, name: str, text: str, starts_file: bool) -> None:
        self._sample.append((name, text))
        self._size += len(text)
        self._has_start = self._has_start or starts_file
        if self._size >= BLOCK // 2:
            self._judge()

    def finish(self) -> None:
        """Judge a corpus that is smaller than a block."""
        if not self._judged:
            self._judge()

    def _judge(self) -> None:
        problem = self._problem("".join(text for _, text in self._sample))
        if problem:
            culprits = (name for name, text in self._sample if self._problem(text))
            raise SynsemError(f"{next(culprits, 'The corpus')} {problem}")
        self._sample.clear()
        self._size = 0
        self._has_start = False
        self._judged = True

    def _problem(self, text: str) -> str | None:
        tokeniser, language = self._reading.tokeniser, self._reading.language
        if tokeniser == "text8" and self._has_start and needs_other_letters(text):
            return "has many letters that text8 would drop: it keeps a to z. Set tokeniser to unicode."
        segmented = tokeniser == "unicode" and language
        if not segmented and language in (None, *UNSPACED) and looks_unspaced(text):
            return (
                "has no spaces between its words. To have them found, set language, as in --language zh, ja or "
                "th, with the tokeniser unicode. If the corpus is mostly in another language, name that one."
            )
        return None


def text_blocks(
    name: str, pieces: Iterable[str], reading: Reading, script: ScriptCheck, line: int = 0
) -> Iterator[TokenBlock]:
    """`line` is 1 if the lines of the text are those of its file."""
    tokenising = reading.tokenising()
    continues = False
    for index, stretch in enumerate(_cut(name, pieces)):
        script.add(name, stretch, starts_file=index == 0)
        tokens = tokenise(stretch, reading.tokeniser, reading.lowercase, reading.language)
        yield TokenBlock(name, line, continues, tokenising, tokens)
        if line:
            line += tokens.count(b"\n")
        continues = stretch[-1] != "\n"


def read_blocks(source: Paths, reader: Reader) -> Iterator[TokenBlock]:
    """The blocks of a source, up to the option `max_words`. A source with no words is an error."""
    script = ScriptCheck(reader.reading)

    def view(file: File) -> Iterator[TokenBlock]:
        pieces = file.running_text()
        first_line = 1 if pieces is file.pieces else 0
        return text_blocks(file.name, pieces, reader.reading, script, first_line)

    found = False
    for block in reader.limited(reader.read(source, view), TokenBlock.words, TokenBlock.first):
        found = found or not block.tokens.isspace()
        yield block
    script.finish()
    if not found:
        raise reader.empty(source, "holds no words")


def write_blocks(source: Paths, blocks: PathLike, before: int = 0, **options: Any) -> int:
    """Read, clean and tokenise a source into one file: per block, a line of JSON and then its tokens.

    The source may be a part of a corpus, after `before` words that count towards `max_words`. Returns the new total.
    """
    words = before
    limit = options.get("max_words")
    if limit:
        if before >= limit:
            write_text(blocks, "")
            return words
        options["max_words"] = limit - before
    with replacing(blocks) as draft, draft.open("wb") as out, Reader(**options) as reader:
        with bar("Reading", unit=" words") as progress:
            for block in read_blocks(source, reader):
                count = block.words()
                header = [count, len(block.tokens), block.name, block.line, block.continues, block.tokenising]
                out.write(json.dumps(header).encode() + b"\n")
                out.write(block.tokens)
                words += count
                progress.update(count)
        log.info("Read %s. %s", ", ".join(paths(source)), dict(reader.notes))
    return words


class _StoredBlock(NamedTuple):
    file: str
    offset: int  # of its tokens in that file
    words: int
    size: int  # in bytes
    block: TokenBlock  # without its tokens


def _index(blocks: Paths) -> Iterator[_StoredBlock]:
    for file in paths(blocks):
        with open(file, "rb") as stored:
            while header := stored.readline():
                words, size, name, line, continues, tokenising = json.loads(header)
                yield _StoredBlock(file, stored.tell(), words, size, TokenBlock(name, line, continues, tokenising, b""))
                stored.seek(size, os.SEEK_CUR)


def shard_blocks(blocks: Paths, shard: int, shards: int) -> Iterator[TokenBlock]:
    """One of `shards` equal shares of the tokens in some files from `write_blocks`, taken in turn."""
    total = sum(stored.words for stored in _index(blocks))
    before = 0
    for stored in _index(blocks):
        if before * shards // (total + 1) == shard:
            tokens = np.fromfile(stored.file, np.uint8, stored.size, offset=stored.offset)
            yield stored.block._replace(tokens=tokens.tobytes())
        before += stored.words
