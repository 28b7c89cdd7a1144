"""Parsed files to the arrays that the H14 models train on. layout.py names their columns."""

import gc
import itertools
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from synsem.common.arrays import growing
from synsem.common.files import PathLike, replacing
from synsem.common.progress import bar, log
from synsem.corpus import store
from synsem.corpus.encode import writing_part
from synsem.structures.layout import COLUMNS
from synsem.structures.sentences import read_sentences
from synsem.text.containers import Paths, Skipped, list_files, paths
from synsem.text.reader import Reader
from synsem.trees.words import Word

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


def _write_lemmas(path: PathLike, words: Counter[Word]) -> None:
    counts: Counter[tuple[str, str, str]] = Counter()
    for word, count in words.items():
        if word.tag.startswith(_LEMMATISED):
            counts[word.form, word.tag[:2], word.lemma] += count
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as handle:
        handle.writelines("\t".join(key) + f"\t{counts[key]}\n" for key in sorted(counts))


def _extract(
    source: Paths, reader: Reader, part: PathLike, structures: PathLike, sentences: PathLike, lemmas: PathLike
) -> int:
    """Write one shard, and return its number of tokens."""
    notes, seen = reader.notes, Counter[Word]()
    ends = np.zeros((1, 2), np.int64)  # of the sentences, in tokens and in structures
    waiting = read_sentences(source, reader)
    with (
        _collector_paused(),
        writing_part(part, notes) as ids,
        growing(structures, np.int32, COLUMNS) as write_structures,
        growing(sentences, np.int64, 2) as write_offsets,
        bar("Structures", unit=" sentences") as progress,
    ):
        write_offsets(ends)
        while batch := list(itertools.islice(waiting, _BATCH)):
            kept = [sentence for sentence in batch if sentence.words]
            notes["sentences with no words"] += len(batch) - len(kept)
            ids.add_lines(([word.token for word in words] for words, _ in kept), str(part))
            seen.update(word for words, _ in kept for word in words)
            write_structures([row for _, rows in kept for row in rows])
            ends = np.cumsum([ends[-1], *((len(words) + 1, len(rows)) for words, rows in kept)], axis=0)
            write_offsets(ends[1:])
            progress.update(len(kept))
        _write_lemmas(lemmas, seen)
    log.info("%s structures over %s tokens. Left out: %s", f"{ends[-1, 1]:,}", f"{seen.total():,}", dict(+notes))
    return seen.total()


def extract(
    source: Paths, part: PathLike, structures: PathLike, sentences: PathLike, lemmas: PathLike, **options: Any
) -> None:
    """Turn CoNLL-U or Enju output into one shard: a corpus part, its structures, offsets and lemmas."""
    with Reader(**options) as reader:
        _extract(source, reader, part, structures, sentences, lemmas)


def _extract_apart(source: Paths, outputs: list[Path], here: str, options: dict[str, Any]) -> tuple[int, Skipped]:
    """`_extract`, as another process can run it. It also returns the files that it skipped."""
    os.chdir(here)  # the process may be left over from a call in another folder
    reader = Reader(**options)
    return _extract(source, reader, *outputs), reader.skipped


def encode_parsed(source: Paths, folder: PathLike, name: str, processes: int = 1, **options: Any) -> Path:
    """Encode a parsed corpus in `folder`, and return the path of its manifest.

    Each file is a shard, unless the option `max_words` has to count across them. Several `processes` take a shard
    each.
    """
    out, reader = Path(folder), Reader(**options)
    files = [file for path in paths(source) for file in list_files(path, reader.skipped)]
    shares = [files] if reader.reading.max_words else [[file] for file in files]
    outputs = [[out / file.format(shard) for file in _SHARD_FILES] for shard in range(len(shares))]
    processes = min(processes, len(shares)) if sum(map(os.path.getsize, files)) >= _WORTH_PROCESSES else 1
    (out / "corpus.json").unlink(missing_ok=True)  # it must never describe a mixture of old and new shards
    with reader:
        calls = (delayed(_extract_apart)(*job, os.getcwd(), options) for job in zip(shares, outputs, strict=True))
        sizes, skipped = zip(*Parallel(processes)(calls), strict=True)
        for passed_over in skipped:
            reader.skipped.update(passed_over)
        if not any(sizes):
            raise reader.empty(source, "holds no words")
    parts, *extras = zip(*outputs, strict=True)
    return store.assemble(parts, out, name, list(itertools.chain(*extras)))
