"""Parsed files to the arrays that the H14 models train on. layout.py names their columns."""

import gc
import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numpy as np
from joblib import Parallel, delayed

from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.corpus import store
from synsem.corpus.encode import writing_part
from synsem.io.arrays import growing
from synsem.io.containers import Paths, Skipped, list_files, paths
from synsem.io.files import replacing
from synsem.pas.structures.blocks import Block, Sentence, packed
from synsem.pas.structures.layout import COLUMNS
from synsem.pas.structures.sentences import Extractor
from synsem.pas.trees.words import Word, WordNumbers
from synsem.text.reader import Reader

_LEMMATISED = ("NN", "VB", "JJ")
_SHARD_FILES = (".part-{}", "structures-{}.npy", "sentences-{}.npy", "lemmas-{}.tsv")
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


def _write_lemmas(path: PathLike, words: list[Word], seen: list[int]) -> None:
    counts: dict[str, int] = {}
    for (form, lemma, tag, _, _), count in zip(words, seen, strict=False):
        if count and tag.startswith(_LEMMATISED):
            key = f"{form}\t{tag[:2]}\t{lemma}"
            counts[key] = counts.get(key, 0) + count
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as handle:
        handle.writelines(f"{key}\t{counts[key]}\n" for key in sorted(counts))


def _blocks(items: Iterable[Sentence | Block], numbers: WordNumbers) -> Iterator[Block]:
    for kind, run in itertools.groupby(items, type):
        if kind is Block:
            yield from cast(Iterator[Block], run)
        while batch := list(itertools.islice(run, _BATCH)):
            yield packed(cast(list[Sentence], batch), numbers)


def _extract(
    source: Paths,
    reader: Reader,
    size: int,
    part: PathLike,
    structures: PathLike,
    sentences: PathLike,
    lemmas: PathLike,
) -> int:
    """Write one shard of a corpus that has this size on disk, and return the shard's number of tokens."""
    notes, extractor = reader.notes, Extractor(reader.reading.language, size)
    words, tokens, seen = extractor.numbers.words, list[str](), np.zeros(0, np.int64)
    ends = np.zeros((1, 2), np.int64)  # of the sentences, in tokens and in structures
    with (
        _collector_paused(),
        writing_part(part, notes) as ids,
        growing(structures, np.int32, COLUMNS) as write_structures,
        growing(sentences, np.int64, 2) as write_offsets,
        bar("Structures", unit=" sentences") as progress,
    ):
        write_offsets(ends)
        for block in _blocks(extractor.read(source, reader), extractor.numbers):
            sizes = block.sizes[block.sizes[:, 0] > 0]
            notes["sentences with no words"] += len(block.sizes) - len(sizes)
            tokens += [word.token for word in words[len(tokens) :]]
            text = map(tokens.__getitem__, block.words.data)
            ids.add_lines((itertools.islice(text, size) for size in sizes[:, 0].tolist()), str(part))
            seen = np.pad(seen, (0, len(words))) if len(seen) < len(words) else seen
            np.add.at(seen, block.words, 1)
            write_structures(block.structures)
            ends = np.vstack([ends[-1], sizes + (1, 0)]).cumsum(axis=0)  # a break follows each sentence's tokens
            write_offsets(ends[1:])
            progress.update(len(sizes))
        _write_lemmas(lemmas, words, seen.tolist())
    log.info("%s structures over %s tokens. Left out: %s", f"{ends[-1, 1]:,}", f"{seen.sum():,}", dict(+notes))
    return int(seen.sum())


def _size(files: Iterable[PathLike]) -> int:
    return sum(os.path.getsize(file) for file in files if os.path.isfile(file))


def extract(
    source: Paths, part: PathLike, structures: PathLike, sentences: PathLike, lemmas: PathLike, **options: Any
) -> None:
    """Turn CoNLL-U or Enju output into one shard: a corpus part, its structures, offsets and lemmas."""
    with Reader(**options) as reader:
        _extract(source, reader, _size(paths(source)), part, structures, sentences, lemmas)


def _extract_apart(
    source: Paths, outputs: list[Path], size: int, here: str, options: dict[str, Any]
) -> tuple[int, Skipped]:
    """`_extract`, as another process can run it. It also returns the files that it skipped."""
    os.chdir(here)  # the process may be left over from a call in another folder
    reader = Reader(**options)
    return _extract(source, reader, size, *outputs), reader.skipped


def encode_parsed(source: Paths, folder: PathLike, name: str, processes: int = 1, **options: Any) -> Path:
    """Encode a parsed corpus in `folder`, and return the path of its manifest.

    Each file is a shard, unless the option `max_words` has to count across them. Several `processes` take a shard
    each.
    """
    out, reader = Path(folder), Reader(**options)
    files = [file for path in paths(source) for file in list_files(path, reader.skipped)]
    shares = [files] if reader.reading.max_words else [[file] for file in files]
    outputs = [[out / file.format(shard) for file in _SHARD_FILES] for shard in range(len(shares))]
    size = _size(files)
    processes = min(processes, len(shares)) if size >= _WORTH_PROCESSES else 1
    (out / "corpus.json").unlink(missing_ok=True)  # it must never describe a mixture of old and new shards
    with reader:
        calls = (delayed(_extract_apart)(*job, size, os.getcwd(), options) for job in zip(shares, outputs, strict=True))
        sizes, skipped = zip(*Parallel(processes)(calls), strict=True)
        for passed_over in skipped:
            reader.skipped.update(passed_over)
        if not any(sizes):
            raise reader.empty(source, "holds no words")
    parts, *extras = zip(*outputs, strict=True)
    return store.assemble(parts, out, name, list(itertools.chain(*extras)))
