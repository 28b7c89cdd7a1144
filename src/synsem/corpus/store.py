"""An encoded corpus on disk: `vocabulary.tsv`, most frequent first, and the tokens of shard K as `tokens-K.npy`.

No word is dropped here: a model's vocabulary is a prefix of this one.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.paths import PathLike
from synsem.io.files import read_json

BREAK = -1  # ends a line or document; no window crosses it
MANIFEST = "corpus.json"
MAX_TOKEN = 4096  # bytes of UTF-8
_CHUNK = 1 << 18  # token ids read at a time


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
