"""Parsed files to the arrays that the H14 models train on. layout.py names their columns."""

import gc
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.arrays import growing
from synsem.common.files import PathLike, replacing
from synsem.common.progress import bar, log
from synsem.corpus import store
from synsem.corpus.encode import writing_part
from synsem.structures.layout import COLUMNS
from synsem.structures.sentences import Structure, read_sentences
from synsem.text.containers import Paths, Skipped, list_files, paths
from synsem.text.reader import Reader
from synsem.trees.words import Word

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
    """Write one shard, and return its number of tokens and sentence ends."""
    notes = reader.notes = Counter()
    seen: Counter[Word] = Counter()
    lines: list[list[str]] = []
    found: list[Structure] = []
    offsets: list[tuple[int, int]] = []
    tokens = total = 0

    def flush() -> None:
        ids.add_lines(lines, str(part))
        write_structures(found)
        write_offsets(offsets)
        progress.update(len(lines))
        del lines[:], found[:], offsets[:]

    with (
        _collector_paused(),
        writing_part(part, notes) as ids,
        growing(structures, np.int32, COLUMNS) as write_structures,
        growing(sentences, np.int64, 2) as write_offsets,
        bar("Structures", unit=" sentences") as progress,
    ):
        for words, rows in read_sentences(source, reader):
            if not words:
                notes["sentences with no words"] += 1
                continue
            offsets.append((tokens, total))
            seen.update(words)
            lines.append([word.token for word in words])
            found += rows
            tokens += len(words) + 1
            total += len(rows)
            if len(lines) == _BATCH:
                flush()
        offsets.append((tokens, total))
        flush()
        _write_lemmas(lemmas, seen)
    log.info("%s structures over %s tokens. Left out: %s", f"{total:,}", f"{seen.total():,}", dict(+notes))
    return tokens


def extract(
    source: Paths, part: PathLike, structures: PathLike, sentences: PathLike, lemmas: PathLike, **options: Any
) -> None:
    """Turn CoNLL-U or Enju output into one shard: a corpus part, its structures, offsets and lemmas."""
    with Reader(**options) as reader:
        _extract(source, reader, part, structures, sentences, lemmas)


def _extract_apart(source: Paths, outputs: tuple[Path, ...], here: str, options: dict[str, Any]) -> tuple[int, Skipped]:
    """`_extract`, for another process. It also returns the files that it skipped."""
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
    manifest, vocabulary = out / "corpus.json", out / "vocabulary.tsv"
    tokens = [out / f"tokens-{shard}.npy" for shard in range(len(shares))]
    structures = [out / f"structures-{shard}.npy" for shard in range(len(shares))]
    sentences = [out / f"sentences-{shard}.npy" for shard in range(len(shares))]
    lemmas = [out / f"lemmas-{shard}.tsv" for shard in range(len(shares))]
    with reader, replacing(manifest) as draft, tempfile.TemporaryDirectory(dir=out, prefix=".parts-") as scratch:
        manifest.unlink(missing_ok=True)  # it must never describe a mixture of old and new shards
        parts = [Path(scratch, str(shard)) for shard in range(len(shares))]
        notes, length = Path(scratch, "notes.json"), 0
        jobs = [
            (share, (parts[shard], structures[shard], sentences[shard], lemmas[shard]))
            for shard, share in enumerate(shares)
        ]
        if min(processes, len(jobs)) <= 1 or sum(map(os.path.getsize, files)) < _WORTH_PROCESSES:
            length = sum(_extract(share, reader, *outputs) for share, outputs in jobs)
        else:
            from joblib import Parallel, delayed  # slow to import, and most runs need only one process

            calls = (delayed(_extract_apart)(*job, os.getcwd(), options) for job in jobs)
            for size, skipped in Parallel(min(processes, len(jobs)))(calls):
                length += size
                reader.skipped.update(skipped)
        if not length:
            raise reader.empty(source, "holds no words")
        store.merge_vocabulary(parts, vocabulary, notes, name)
        for part, path in zip(parts, tokens, strict=True):
            store.encode_part(part, vocabulary, path)
        store.write_manifest(tokens, vocabulary, notes, draft, name, extras=[*structures, *sentences, *lemmas])
    return manifest
