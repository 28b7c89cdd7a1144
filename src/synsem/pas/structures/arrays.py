"""Parsed files to the arrays that the H14 models train on. layout.py names their columns."""

import gc
import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.corpus.assembling import LEMMAS, SENTENCES, STRUCTURES, assemble
from synsem.corpus.encode import room_for_parts, writing_part
from synsem.io.arrays import growing
from synsem.io.containers import Paths, Skipped, list_files, paths
from synsem.io.files import replacing
from synsem.pas.structures.blocks import Block, Sentence, packed
from synsem.pas.structures.layout import COLUMNS, FIRST_STRUCTURE
from synsem.pas.structures.sentences import Extractor
from synsem.pas.trees.words import Word, WordNumbers
from synsem.text.reader import Reader

_LEMMATISED = ("NN", "VB", "JJ")
_BATCH = 2000  # sentences between writes
_WORTH_PROCESSES = 1 << 20  # bytes of input. Less is read before they have started.


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes no reference cycles, and the search for them would take a sixth of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _write_lemmas(path: PathLike, words: list[Word], word_counts: list[int]) -> None:
    counts: dict[str, int] = {}
    for word, count in zip(words, word_counts, strict=False):
        if count > 0 and word.tag.startswith(_LEMMATISED):
            key = f"{word.form}\t{word.tag[:2]}\t{word.lemma}"
            counts[key] = counts.get(key, 0) + count
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as handle:
        handle.writelines(f"{key}\t{counts[key]}\n" for key in sorted(counts))


def _blocks(items: Iterable[Sentence | Block], numbers: WordNumbers) -> Iterator[Block]:
    """Pass blocks on, and pack the single sentences between them into blocks too."""
    batch: list[Sentence] = []
    for item in items:
        if isinstance(item, Sentence):
            batch.append(item)
        if batch and (isinstance(item, Block) or len(batch) == _BATCH):
            yield packed(batch, numbers)
            batch = []
        if isinstance(item, Block):
            yield item
    if batch:
        yield packed(batch, numbers)


def _extract(source: Paths, reader: Reader, size: int, part: PathLike) -> int:
    """Write one part of a corpus that has this size on disk, and return the part's number of tokens."""
    notes = reader.notes
    extractor = Extractor(reader.reading.language, size)
    words = extractor.numbers.words  # the distinct words so far. The extractor adds to this list.
    tokens: list[str] = []  # of those words
    word_counts = np.zeros(0, np.int64)
    ends = np.zeros((1, 2), np.int64)  # of the sentences, in tokens and in structures
    with (
        _collector_paused(),
        writing_part(part, notes) as ids,
        growing(ids.folder / STRUCTURES, np.int32, COLUMNS) as write_structures,
        growing(ids.folder / SENTENCES, np.int64, 2) as write_offsets,
        bar("Structures", unit=" sentences") as progress,
    ):
        write_offsets(ends)
        for block in _blocks(extractor.read(source, reader), extractor.numbers):
            has_words = block.sizes[:, 0] > 0
            sizes = block.sizes[has_words]
            notes["sentences with no words"] += len(block.sizes) - len(sizes)
            tokens += [word.token for word in words[len(tokens) :]]
            text = map(tokens.__getitem__, block.words.data)
            lines = (itertools.islice(text, length) for length in sizes[:, 0].tolist())
            ids.add_lines(lines, "The parsed corpus")
            if len(word_counts) < len(words):  # at least double the room, so that it is seldom copied
                word_counts = np.pad(word_counts, (0, len(words)))
            np.add.at(word_counts, block.words, 1)
            write_structures(block.structures)
            with_breaks = sizes + (1, 0)  # a break follows each sentence's tokens
            ends = np.vstack([ends[-1], with_breaks]).cumsum(axis=0)
            write_offsets(ends[1:])
            progress.update(len(sizes))
        _write_lemmas(ids.folder / LEMMAS, words, word_counts.tolist())
    structure_count = ends[-1, FIRST_STRUCTURE]
    token_count = int(word_counts.sum())
    log.info("%s structures over %s tokens. Left out: %s", f"{structure_count:,}", f"{token_count:,}", dict(+notes))
    return token_count


def _size(files: Iterable[PathLike]) -> int:
    return sum(os.path.getsize(file) for file in files if os.path.isfile(file))


def extract(source: Paths, part: PathLike, **options: Any) -> None:
    """Turn CoNLL-U or Enju output into one part of a corpus, with its structures, offsets and lemmas."""
    with Reader(**options) as reader:
        _extract(source, reader, _size(paths(source)), part)


def _extract_in_worker(
    source: Paths, part: Path, size: int, working_folder: str, options: dict[str, Any]
) -> tuple[int, Skipped]:
    """`_extract`, as another process can run it. It also returns the files that it skipped."""
    os.chdir(working_folder)  # the process may be left over from a call in another folder
    reader = Reader(**options)
    return _extract(source, reader, size, part), reader.skipped


def encode_parsed(source: Paths, folder: PathLike, name: str, processes: int = 1, **options: Any) -> Path:
    """Encode a parsed corpus in `folder`, and return the path of its manifest.

    Each file is a shard, unless the option `max_words` has to count across them. Several `processes` take a shard
    each.
    """
    reader = Reader(**options)
    files = [file for path in paths(source) for file in list_files(path, reader.skipped)]
    shards = [files] if reader.reading.max_words else [[file] for file in files]
    size = _size(files)
    processes = min(processes, len(shards)) if size >= _WORTH_PROCESSES else 1
    with room_for_parts(folder) as room:
        parts = [room / str(number) for number in range(len(shards))]
        calls = [
            delayed(_extract_in_worker)(shard, part, size, os.getcwd(), options)
            for shard, part in zip(shards, parts, strict=True)
        ]
        with reader:
            tokens = 0
            for shard_tokens, skipped in Parallel(processes)(calls):
                tokens += shard_tokens
                reader.skipped.update(skipped)
            if tokens == 0:
                raise reader.empty(source, "holds no words")
        return assemble(parts, folder, name)
