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
    tokens: bytes  # parted by spaces and newlines

    def words(self) -> int:
        return int(np.count_nonzero(token_ends(self.tokens)))

    def first(self, words: int) -> "TokenBlock":
        """The block up to its token number `words`, which then ends its line."""
        return self._replace(tokens=self.tokens[: np.flatnonzero(token_ends(self.tokens))[words - 1] + 1] + b"\n")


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
            end = text.rfind("\n", start, limit) + 1 or max(text.rfind(c, start, limit) for c in " \t\xa0\u3000") + 1
            if not end:
                if len(text) > limit:
                    raise SynsemError(f"{name} has {8 * BLOCK:,} characters without a space. Segment it into words.")
                break
            yield text[start:end]
            start = end
        held, size = [text[start:]], len(text) - start
    yield "".join(held) + "\n"


def _check_script(name: str, text: str, reading: Reading, first: bool) -> None:
    """Refuse text whose words the tokeniser would not find."""
    if reading.tokeniser == "text8" and first and needs_other_letters(text):
        raise SynsemError(f"{name} has many letters that text8 would drop: it keeps a to z. Set tokeniser to unicode.")
    segmented = reading.tokeniser == "unicode" and reading.language
    if not segmented and reading.language in (None, *UNSPACED) and looks_unspaced(text):
        raise SynsemError(
            f"{name} has no spaces between its words. To have them found, set language, as in --language zh, ja or "
            "th, with the tokeniser unicode. If the corpus is mostly in another language, name that one."
        )


def text_blocks(name: str, pieces: Iterable[str], reading: Reading, line: int = 0) -> Iterator[TokenBlock]:
    """`line` is 1 if the lines of the text are those of its file."""
    tokenising, continues = reading.tokenising(), False
    for index, stretch in enumerate(_cut(name, pieces)):
        _check_script(name, stretch, reading, not index)
        tokens = tokenise(stretch, reading.tokeniser, reading.lowercase, reading.language)
        yield TokenBlock(name, line, continues, tokenising, tokens)
        line += line and tokens.count(b"\n")
        continues = stretch[-1] != "\n"


def read_blocks(source: Paths, reader: Reader) -> Iterator[TokenBlock]:
    """The blocks of a source, up to the option `max_words`. A source with no words is an error."""

    def view(file: File) -> Iterator[TokenBlock]:
        pieces = file.running_text()
        return text_blocks(file.name, pieces, reader.reading, line=int(pieces is file.pieces))

    found = False
    for block in reader.limited(reader.read(source, view), TokenBlock.words, TokenBlock.first):
        found = found or not block.tokens.isspace()
        yield block
    if not found:
        raise reader.empty(source, "holds no words")


def write_blocks(source: Paths, blocks: PathLike, before: int = 0, **options: Any) -> int:
    """Read, clean and tokenise a source into one file: per block, a line of JSON and then its tokens.

    The source may be a part of a corpus, after `before` words that count towards `max_words`. Returns the new total.
    """
    words = before
    if limit := options.get("max_words"):
        if before >= limit:
            write_text(blocks, "")
            return words
        options["max_words"] = limit - before
    with replacing(blocks) as draft, draft.open("wb") as out, Reader(**options) as reader:
        with bar("Reading", unit=" words") as progress:
            for block in read_blocks(source, reader):
                out.write(json.dumps([count := block.words(), len(block.tokens), *block[:-1]]).encode() + b"\n")
                out.write(block.tokens)
                words += count
                progress.update(count)
        log.info("Read %s. %s", ", ".join(paths(source)), dict(reader.notes))
    return words


def _index(blocks: Paths) -> Iterator[tuple[str, int, list[Any]]]:
    """The file of each stored block, the place of its tokens, and its line of JSON."""
    for file in paths(blocks):
        with open(file, "rb") as stored:
            while line := stored.readline():
                yield file, stored.tell(), (header := json.loads(line))
                stored.seek(header[1], os.SEEK_CUR)


def shard_blocks(blocks: Paths, shard: int, shards: int) -> Iterator[TokenBlock]:
    """One of `shards` equal shares of the tokens in some files from `write_blocks`, taken in turn."""
    total, before = sum(header[0] for _, _, header in _index(blocks)), 0
    for file, place, (count, size, *fields) in _index(blocks):
        if before * shards // (total + 1) == shard:
            yield TokenBlock._make([*fields, np.fromfile(file, np.uint8, size, offset=place).tobytes()])
        before += count
