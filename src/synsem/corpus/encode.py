"""Text to token ids."""

import sys
from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping, Set
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, remove, replacing
from synsem.common.progress import bar
from synsem.corpus import store
from synsem.corpus.interning import Interner, TokenTooLong
from synsem.text.blocks import TokenBlock, read_blocks, shard_blocks, text_blocks
from synsem.text.containers import Paths
from synsem.text.formats import one_line
from synsem.text.reader import Reader, Reading, refuse_ignored
from synsem.text.records import document

_WAITING = 8  # blocks


def _write_part(blocks: Iterable[TokenBlock], part: PathLike, notes: Counter[str], threads: int = 1) -> None:
    """With more than one thread, a block is numbered while the next is read."""
    interner = Interner()
    tokenising: dict[str, Any] = {}

    def write(block: TokenBlock) -> None:
        try:
            out.write(interner.number(block.tokens, block.continues).data)
        except TokenTooLong as error:
            line = block.line + block.tokens.count(b"\n", 0, error.place)
            start = block.tokens[error.place : error.place + 20].decode(errors="ignore")
            raise SynsemError(
                f"{block.name}{f', line {line}' if block.line else ''}: the token '{start}...' is "
                f"over {store.MAX_TOKEN:,} bytes long. Split or remove it."
            ) from None
        progress.update(len(block.tokens))

    with replacing(part, folder=True) as draft, bar("count", unit="B") as progress:
        with (draft / store.PART_IDS).open("wb") as out, ThreadPoolExecutor(1) as helper:
            waiting: deque[Future[None]] = deque()
            for block in blocks:
                tokenising = tokenising or block.tokenising
                waiting.append(helper.submit(write, block))
                if len(waiting) > (_WAITING if threads > 1 else 0):
                    waiting.popleft().result()
            for written in waiting:
                written.result()
        store.finish_part(draft, *interner.types(), dict(notes), tokenising)


def count_shard(blocks: Paths, part: PathLike, shard: int, shards: int) -> None:
    """Count one share of a corpus. `blocks` are the files of its parts, in order."""
    _write_part(shard_blocks(blocks, shard, shards), part, Counter())


def _finish(folder: Path, name: str) -> Path:
    part, vocabulary, notes = folder / "part", folder / "vocabulary.tsv", folder / "notes.json"
    store.renumber(part, store.merge_vocabulary([part], vocabulary, notes, name), folder / "tokens-0.npy")
    store.write_manifest([folder / "tokens-0.npy"], vocabulary, notes, folder / "corpus.json", name)
    remove(part)
    return folder / "corpus.json"


def encode_text(source: Paths, folder: PathLike, name: str, threads: int = 1, **options: Any) -> Path:
    """The whole route in one process, with the given reading options. Returns the corpus's manifest."""
    with Reader(**options) as reader:
        _write_part(read_blocks(source, reader), Path(folder, "part"), reader.notes, threads)
    return _finish(Path(folder), name)


def _words(index: int, given: object, reading: Reading, notes: Counter[str]) -> Iterable[object]:
    """The words of a document from Python: text is tokenised, and a list of words is taken as it is."""
    if isinstance(given, str):
        blocks = text_blocks(f"Document {index}", [one_line(document(given, reading.paragraphs, notes))], reading)
        return [word.decode() for block in blocks for word in block.tokens.split()]
    if isinstance(given, Iterable) and not isinstance(given, Mapping | Set | bytes | bytearray):
        return given
    raise SynsemError(
        f"Document {index} is of type {type(given).__name__}: {given!r:.60}. "
        "Give each document as a string or as a list of words."
    )


def encode_sentences(
    documents: Iterable[object], folder: PathLike, name: str, chosen: Collection[str] | None = None, **options: Any
) -> Path:
    """Encode documents from Python in one pass. Each is a string or a list of words.

    `chosen` names the options that the user gave, if those are not simply the ones that differ from their defaults.
    """
    reading = Reading.check(options)
    chosen = reading.changed() if chosen is None else set(chosen)
    refuse_ignored(chosen & {"format", "field", "encoding"}, "the documents come from Python and not from files")
    numbers: dict[str, int] = {}
    counts: list[int] = []
    notes: Counter[str] = Counter()
    tokenising: dict[str, Any] = {}
    left = reading.max_words or sys.maxsize
    with replacing(Path(folder, "part"), folder=True) as draft:
        with (draft / store.PART_IDS).open("wb") as out:
            for index, given in enumerate(documents, 1):
                if isinstance(given, str) and not tokenising:
                    tokenising = reading.tokenising()
                ids = []
                for token, _ in zip(_words(index, given, reading, notes), range(left), strict=False):
                    if not isinstance(token, str) or token not in numbers:
                        if not isinstance(token, str) or not token.strip() or set(token) & set("\t\r\n"):
                            raise SynsemError(
                                f"Document {index} has the token {token!r:.60}. "
                                "Tokens are strings, not blank, without tabs or line ends."
                            )
                        numbers[token] = len(counts)
                        counts.append(0)
                    ids.append(numbers[token])
                    counts[ids[-1]] += 1
                if ids:
                    out.write(np.array([*ids, store.BREAK], np.int32).data)
                if not (left := left - len(ids)):
                    break
        if not tokenising:
            refuse_ignored(chosen & {"tokeniser", "lowercase", "paragraphs"}, "lists of words are taken as they are")
        store.finish_part(draft, list(numbers), np.array(counts), dict(notes), tokenising)
    return _finish(Path(folder), name)
