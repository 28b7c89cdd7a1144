"""Text to token ids."""

import itertools
import re
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import bar
from synsem.corpus import store
from synsem.corpus.assembling import PART_IDS, assemble
from synsem.corpus.interning import Interner, TokenTooLong
from synsem.io.containers import Paths
from synsem.io.files import replacing, write_json
from synsem.text.blocks import ScriptCheck, TokenBlock, read_blocks, shard_blocks, text_blocks
from synsem.text.formats import one_line
from synsem.text.reader import Reader, Reading, refuse_ignored
from synsem.text.records import document

_WAITING = 8  # blocks
# A space or control character would end a token, so inside a word it is spelt with FF, a byte that UTF-8 never has.
_INNER = re.compile(rb"[\0-\x08\x0b- ]")
_ESCAPED = re.compile(rb"\xff.")
_SHIFT = 64  # added to such a character, to make it a printable one


def _escape(character: re.Match[bytes]) -> bytes:
    return bytes([0xFF, character[0][0] + _SHIFT])


def _unescape(pair: re.Match[bytes]) -> bytes:
    return bytes([pair[0][1] - _SHIFT])


class Part:
    """Numbers the tokens of one shard, and writes them as assembling.py describes."""

    def __init__(self, folder: Path, ids: BinaryIO) -> None:
        self.folder = folder
        self.ids = ids
        self.interner = Interner()
        self.tokenising: dict[str, Any] = {}  # stays empty if the words came ready split

    def add(self, tokens: bytes, name: str, line: int = 0, continues: bool = False) -> None:
        """Add a tokeniser's output. `name` and `line` say where it starts, for an error."""
        try:
            self.ids.write(self.interner.number(tokens, continues).data)
        except TokenTooLong as error:
            lines_before = tokens.count(b"\n", 0, error.place)
            place = f"{name}, line {line + lines_before}" if line else name
            start = tokens[error.place : error.place + 20].decode(errors="ignore")
            raise SynsemError(
                f"{place}: the token '{start}...' is over {store.MAX_TOKEN:,} bytes long. Split or remove it."
            ) from None

    def add_block(self, block: TokenBlock) -> None:
        self.tokenising = block.tokenising
        self.add(block.tokens, block.name, block.line, block.continues)

    def add_lines(self, lines: Iterable[Iterable[str]], name: str) -> None:
        """Add lines of words. A word may hold spaces, but no tab or line end."""
        text = "".join(["\t".join(words) + "\n" for words in lines])
        self.add(_INNER.sub(_escape, text.encode()), name)


@contextmanager
def writing_part(path: PathLike, notes: Counter[str]) -> Iterator[Part]:
    """`notes` counts whatever the reader leaves out."""
    with replacing(path, folder=True) as draft, (draft / PART_IDS).open("wb") as ids:
        part = Part(draft, ids)
        yield part
        types, counts = part.interner.types()
        (draft / "types.txt").write_bytes(_ESCAPED.sub(_unescape, types))
        np.save(draft / "counts.npy", counts)
        write_json(draft / "notes.json", +notes)
        write_json(draft / "tokenising.json", part.tokenising)


@contextmanager
def room_for_parts(corpus: PathLike) -> Iterator[Path]:
    """A temporary folder beside a corpus's own."""
    beside = Path(corpus).parent
    beside.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".parts-", dir=beside) as folder:
        yield Path(folder)


def _write_blocks(blocks: Iterable[TokenBlock], path: PathLike, notes: Counter[str], threads: int = 1) -> None:
    """With more than one thread, a block is numbered while the next is read."""
    with writing_part(path, notes) as part, ThreadPoolExecutor(1) as helper, bar("count", unit="B") as progress:
        waiting: deque[Future[None]] = deque()
        for block in blocks:
            waiting.append(helper.submit(part.add_block, block))
            progress.update(len(block.tokens))
            if len(waiting) > (_WAITING if threads > 1 else 0):
                waiting.popleft().result()
        for written in waiting:
            written.result()


def count_shard(blocks: Paths, part: PathLike, shard: int, shards: int) -> None:
    """Count one share of a corpus. `blocks` are the files of its parts, in order."""
    _write_blocks(shard_blocks(blocks, shard, shards), part, Counter())


def encode_text(source: Paths, folder: PathLike, name: str, threads: int = 1, **options: Any) -> Path:
    """The whole route in one process, with the given reading options. Returns the corpus's manifest."""
    with room_for_parts(folder) as parts:
        with Reader(**options) as reader:
            _write_blocks(read_blocks(source, reader), parts / "0", reader.notes, threads)
        return assemble([parts / "0"], folder, name)


def _words(name: str, given: object, limit: int) -> list[str]:
    """The first words of a document that is not a string."""
    if not isinstance(given, Iterable) or isinstance(given, Mapping | Set | bytes | bytearray):
        raise SynsemError(
            f"{name} is of type {type(given).__name__}: {given!r:.60}. "
            "Give each document as a string or as a list of words."
        )
    words = list(itertools.islice(given, limit))
    for word in words:
        if not isinstance(word, str) or not word.strip() or "\t" in word or "\n" in word or "\r" in word:
            raise SynsemError(
                f"{name} has the token {word!r:.60}. Tokens are strings, not blank, without tabs or line ends."
            )
    return words


def _write_documents(documents: Iterable[object], path: Path, reading: Reading, chosen: set[str]) -> None:
    notes: Counter[str] = Counter()
    limit = reading.max_words or sys.maxsize
    script = ScriptCheck(reading)
    with writing_part(path, notes) as part:
        for index, given in enumerate(documents, 1):
            place = f"Document {index}"
            if isinstance(given, str):
                part.tokenising = reading.tokenising()
                text = one_line(document(given, reading.paragraphs, notes))
                blocks = text_blocks(place, [text], reading, script)
                given = b" ".join(block.tokens for block in blocks).decode().split()
            words = _words(place, given, limit)
            part.add_lines([words], place)
            limit -= len(words)
            if limit == 0:
                break
        script.finish()
        if not part.tokenising:
            refuse_ignored(chosen & {"tokeniser", "lowercase", "paragraphs"}, "lists of words are taken as they are")


def encode_sentences(
    documents: Iterable[object], folder: PathLike, name: str, chosen: Collection[str] | None = None, **options: Any
) -> Path:
    """Encode documents from Python as they come, reading each once. Each is a string or a list of words.

    `chosen` names the options that the user gave, if those are not simply the ones that differ from their defaults.
    """
    reading = Reading.check(options)
    chosen = reading.changed() if chosen is None else set(chosen)
    refuse_ignored(chosen & {"format", "field", "encoding"}, "the documents come from Python and not from files")
    with room_for_parts(folder) as parts:
        _write_documents(documents, parts / "0", reading, chosen)
        return assemble([parts / "0"], folder, name)
