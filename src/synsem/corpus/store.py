"""An encoded corpus on disk.

A reader leaves one *part* per shard: token ids in order of first appearance, with their types and counts.
The parts' types are merged into `vocabulary.tsv`, most frequent first, and each part is renumbered into
`tokens-K.npy`. No word is dropped here: a model's vocabulary is a prefix of this one.
"""

import hashlib
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.arrays import growing
from synsem.io.files import read_json, remove, replacing, write_json

BREAK = -1  # ends a line or document; no window crosses it
PART_IDS = "ids.bin"  # raw int32
MAX_TOKEN = 4096  # bytes of UTF-8
_MIN_LINE = 1.25  # words on average; a few entries of a list, such as e-mail, are two
_CHUNK = 1 << 18  # token ids read at a time


def _types(part: PathLike) -> list[str]:
    return Path(part, "types.txt").read_text(encoding="utf-8").split("\n")[:-1]


def _merged(parts: Sequence[PathLike]) -> tuple[list[str], np.ndarray]:
    """The parts' types in order of first appearance, and their counts."""
    if len(parts) == 1:
        return _types(parts[0]), np.load(Path(parts[0], "counts.npy"))
    counts: Counter[str] = Counter()
    for part in parts:
        counts.update(dict(zip(_types(part), np.load(Path(part, "counts.npy")).tolist(), strict=True)))
    return list(counts), np.fromiter(counts.values(), np.int64)


def merge_vocabulary(parts: Sequence[PathLike], vocabulary: PathLike, notes: PathLike, name: str) -> np.ndarray:
    """Write every type with its count, by falling count and then by spelling.

    Returns the types' ranks in order of first appearance, which are all that a lone part needs to be renumbered.
    """
    words, counts = _merged(parts)
    if not words:
        raise SynsemError(f"The corpus {name} holds no words. Check its path, format and tokeniser.")
    lines = sum(Path(part, PART_IDS).stat().st_size // 4 for part in parts) - counts.sum()
    if counts.sum() < _MIN_LINE * lines:
        raise SynsemError(
            f"The lines of the corpus {name} hold one word each, or nearly, so words have no neighbours to learn from. "
            "Put a sentence on each line, or set paragraphs. From Python, give a list of words per sentence."
        )
    order = np.array(sorted(range(len(words)), key=words.__getitem__))
    order = order[np.argsort(-counts[order], kind="stable")]
    with replacing(vocabulary) as draft, draft.open("w", encoding="utf-8") as handle:
        for equal in np.split(order, np.flatnonzero(np.diff(counts[order])) + 1):
            ending = f"\t{counts[equal[0]]}\n"
            handle.write(ending.join(map(words.__getitem__, equal.tolist())) + ending)
    left_out: Counter[str] = Counter()
    for part in parts:
        left_out.update(read_json(Path(part, "notes.json")))
    facts = {"tokens": int(counts.sum()), "types": len(words), "notes": dict(left_out)}
    write_json(notes, facts | {"tokenising": read_json(Path(parts[0], "tokenising.json"))})
    log.info("%s: %s tokens of %s types. %s", name, f"{counts.sum():,}", f"{len(words):,}", dict(left_out))
    return np.argsort(order)


def read_vocabulary(path: PathLike, min_count: int = 0, limit: int | None = None) -> tuple[list[str], np.ndarray]:
    words, counts = [], []
    with open(path, encoding="utf-8", newline="\n") as handle:
        for line in itertools.islice(handle, limit):
            word, _, count = line.rpartition("\t")
            if int(count) < min_count:
                break
            words.append(word)
            counts.append(int(count))
    return words, np.array(counts, np.int64)


def _ranks(part: PathLike, vocabulary: PathLike) -> np.ndarray:
    local = {word: index for index, word in enumerate(_types(part))}
    ranks = np.empty(len(local), np.int32)
    with open(vocabulary, encoding="utf-8", newline="\n") as handle:
        for rank, line in enumerate(handle):
            word = line.rpartition("\t")[0]
            if word in local:
                ranks[local[word]] = rank
    return ranks


def _renumber(part: PathLike, ranks: np.ndarray, tokens: PathLike) -> None:
    numbers = np.append(ranks, BREAK).astype(np.int32)  # BREAK indexes the last entry
    with growing(tokens, np.int32) as write, Path(part, PART_IDS).open("rb") as ids:
        while data := ids.read(4 * _CHUNK):
            write(numbers.take(np.frombuffer(data, np.int32), mode="wrap"))


def encode_part(part: PathLike, vocabulary: PathLike, tokens: PathLike) -> None:
    """Renumber a part by the merged vocabulary."""
    _renumber(part, _ranks(part, vocabulary), tokens)


class StoredArray:
    """Reads rows of a .npy file as copies. Unlike a memory map, this keeps a long read from growing the process."""

    def __init__(self, path: PathLike) -> None:
        mapped = np.load(path, mmap_mode="r")
        self.path, self.offset, self.dtype, self.shape = path, mapped.offset, mapped.dtype, mapped.shape
        self.numbers: np.ndarray | None = None  # if set, each value is read as the entry at that index

    def __len__(self) -> int:
        return self.shape[0]

    def read(self, start: int, stop: int) -> np.ndarray:
        width = math.prod(self.shape[1:])
        offset = self.offset + int(start) * width * self.dtype.itemsize
        values = np.fromfile(self.path, self.dtype, (stop - start) * width, offset=offset)
        if self.numbers is not None:
            values = self.numbers[values]
        return values.reshape(-1, *self.shape[1:])


def write_manifest(
    tokens: Sequence[PathLike],
    vocabulary: PathLike,
    notes: PathLike,
    manifest: PathLike,
    name: str,
    extras: Sequence[PathLike] = (),
) -> None:
    """Describe a corpus whose files lie beside `manifest`. Its digest does not depend on the sharding."""
    digest = hashlib.sha256("".join(digest_file(path) for path in [vocabulary, *extras]).encode())
    shards = {}
    for path in tokens:
        rows = StoredArray(path)
        shards[Path(path).name] = len(rows)
        for start in range(0, len(rows), _CHUNK):
            digest.update(rows.read(start, start + _CHUNK).data)
    facts = {"name": name, "digest": digest.hexdigest(), "shards": list(shards.items())}
    write_json(manifest, read_json(notes) | facts)


def assemble(parts: Sequence[Path], folder: Path, name: str, extras: Sequence[PathLike] = ()) -> Path:
    """The steps above in one process, which use up the parts. Returns the manifest of the corpus in `folder`."""
    vocabulary, notes, manifest = folder / "vocabulary.tsv", folder / "notes.json", folder / "corpus.json"
    tokens = [folder / f"tokens-{shard}.npy" for shard in range(len(parts))]
    ranks = merge_vocabulary(parts, vocabulary, notes, name)
    for part, path in zip(parts, tokens, strict=True):
        _renumber(part, ranks if len(parts) == 1 else _ranks(part, vocabulary), path)
        remove(part)
    write_manifest(tokens, vocabulary, notes, manifest, name, extras)
    remove(notes)
    return manifest


class Corpus:
    """Token ids as one sequence, with 64-bit positions, over any number of shards."""

    def __init__(self, manifest: PathLike) -> None:
        self.folder = Path(manifest).parent
        self.facts: dict[str, Any] = read_json(manifest)
        self.name: str = self.facts["name"]
        self.shards = [StoredArray(self.folder / file) for file, _ in self.facts["shards"]]
        self.starts = list(itertools.accumulate((size for _, size in self.facts["shards"]), initial=0))
        self.length: int = self.starts[-1]  # tokens and breaks

    def vocabulary(self, min_count: int = 0, limit: int | None = None) -> tuple[list[str], np.ndarray]:
        return read_vocabulary(self.folder / "vocabulary.tsv", min_count, limit)

    def number_by(self, words: Sequence[str]) -> np.ndarray:
        """From now on, read each token as its place in `words`, or as the place past them. Returns their counts."""
        own, own_counts = self.vocabulary()
        places = {word: place for place, word in enumerate(words)}
        numbers = np.array([*(places.get(word, len(words)) for word in own), BREAK], np.int32)  # BREAK indexes the last
        for shard in self.shards:
            shard.numbers = numbers
        return np.bincount(numbers[:-1], own_counts, len(words) + 1)[:-1].astype(np.int64)

    def read(self, start: int, stop: int) -> np.ndarray:
        pieces = [
            shard.read(max(start - first, 0), min(stop, last) - first)
            for shard, (first, last) in zip(self.shards, itertools.pairwise(self.starts), strict=True)
            if first < stop and start < last
        ]
        return pieces[0] if len(pieces) == 1 else np.concatenate([np.empty(0, np.int32), *pieces])

    def lines(self) -> Iterator[list[str]]:
        """The corpus as words again, a list per line."""
        words, _ = self.vocabulary()
        chunks = (self.read(start, start + _CHUNK).tolist() for start in range(0, self.length, _CHUNK))
        runs = itertools.groupby(itertools.chain.from_iterable(chunks), lambda token: token == BREAK)
        return ([words[token] for token in line] for is_break, line in runs if not is_break)
