"""One vector for a whole text: a weighted mean of its words' vectors, or of its phrases' for a model of parsed text."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.text.records import document
from synsem.vectors.frequencies import zipf_counts
from synsem.vectors.lookup import WordVectors

HALF_WEIGHT = 3e-3  # a word with this share of the corpus counts half (Arora et al. 2017)
_FULL_LENGTH = 6  # characters; a word of unknown frequency has the weight 1 from this length up
BLOCK = 4096  # rows of the result, or words of one text, that are held at a time


def word_counts(vectors: WordVectors) -> np.ndarray:
    """Each word's count. Without stored counts, Zipf's law gives them from the ranks, or else they are all equal."""
    if vectors.tables.counts is not None:
        return vectors.tables.counts
    counts = zipf_counts(len(vectors))
    return counts if vectors.is_ranked else np.full(len(vectors), counts.mean())


def word_weights(vectors: WordVectors) -> np.ndarray:
    """SIF weights: a / (a + p), for each word's share p of the corpus. The forms of one stem count together.

    Where nothing tells the frequencies, short words count less, since the frequent words are among them.
    """
    if not vectors.is_ranked:
        lengths = np.array([len(word) for word in vectors.words], np.float32)
        return np.square(np.clip(lengths, 1, _FULL_LENGTH) / _FULL_LENGTH)
    counts = word_counts(vectors)
    shares = counts / counts.sum()
    if splits := vectors.tables.splits:
        numbers: dict[str, int] = {}
        stems = [numbers.setdefault(splits.get(word, [word])[0], len(numbers)) for word in vectors.words]
        shares = np.bincount(stems, shares)[stems]
    return (HALF_WEIGHT / (HALF_WEIGHT + shares)).astype(np.float32)


class Embedder:
    """Takes the weighted mean of a text's known words, in their own space. `report` counts the unknown ones."""

    def __init__(self, vectors: WordVectors, space: str, weights: np.ndarray) -> None:
        self.vectors, self.space, self.weights = vectors, space, weights
        self.matrix = np.asarray(vectors.matrix(space))
        self.counts: Counter[str] = Counter()
        self._find = functools.lru_cache(1 << 17)(vectors.find)

    def rows_of(self, words: Sequence[str]) -> list[int | None]:
        rows = list(map(self._find, words))
        self.counts["words"] += len(rows)
        self.counts["unknown words"] += rows.count(None)
        return rows

    def sum_of(self, rows: Iterable[int | None]) -> tuple[np.ndarray, float]:
        """The weighted sum of some words' vectors, and the sum of the weights."""
        known = np.array([row for row in rows if row is not None], np.int64)
        weights, total = self.weights[known], np.zeros(self.matrix.shape[1], np.float32)
        for start in range(0, len(known), BLOCK):
            total += weights[start : start + BLOCK] @ self.matrix[known[start : start + BLOCK]]
        return total, float(weights.sum())

    def words_total(self, words: Sequence[str]) -> tuple[np.ndarray, float]:
        return self.sum_of(self.rows_of(words))

    def total(self, text: Any) -> tuple[np.ndarray, float]:
        """As `sum_of`, for a string or a list of words."""
        return self.words_total(self.vectors.tokenise(text) if isinstance(text, str) else text)

    def mean(self, total: np.ndarray, weight: float) -> np.ndarray:
        self.counts["texts"] += 1
        if not weight:
            self.counts["blank texts"] += 1
            self.counts["first blank"] = self.counts["first blank"] or self.counts["texts"]
        return total / np.float32(weight or 1)

    def embed(self, text: object) -> np.ndarray:
        if isinstance(text, str):
            return self.mean(*self.total(document(text, False, self.counts)))
        if isinstance(text, Iterable) and not isinstance(text, Mapping | Set):
            words = list(text)
            if all(isinstance(word, str) for word in words):
                return self.mean(*self.total(words))
        raise SynsemError(
            f"Text {self.counts['texts'] + 1} is of type {type(text).__name__}: {text!r:.60}. "
            "Give each text as a string or as a list of words, and an empty string for a missing one."
        )

    def blocks(self, rows: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """The rows, stacked a few thousand at a time."""
        rows = iter(rows)
        while block := list(itertools.islice(rows, BLOCK)):
            yield np.array(block, np.float32)

    def report(self) -> None:
        counts = {name: f"{self.counts[name]:,}" for name in self.counts}
        if self.counts["unknown words"]:
            log.info("The model does not know %s of the %s words.", counts["unknown words"], counts["words"])
        if self.counts["blank texts"]:
            log.warning(
                "%s of %s texts have no word that the model knows, so their vectors are zero. The first is number %s.",
                *(counts[name] for name in ("blank texts", "texts", "first blank")),
            )
