"""One vector for a whole text: the weighted mean of its words' vectors."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Protocol

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.text.records import document

BLOCK = 4096  # rows of the result, or words of one text, that are held at a time
_CACHED_WORDS = 1 << 17

WeightedSum = tuple[np.ndarray, float]  # a weighted sum of vectors, and the sum of the weights


class Embeddable(Protocol):
    """What the embedders use of a `Vectors`."""

    words: list[str]
    language: str | None

    @property
    def word_weights(self) -> np.ndarray: ...
    @property
    def tokenise(self) -> Callable[[str], list[str]]: ...
    def matrix(self, space: str) -> np.ndarray: ...
    def find(self, word: str) -> int | None: ...
    def typical_rows(self, most: int) -> np.ndarray: ...
    def estimated_counts(self) -> np.ndarray: ...
    def oov_vector(self, word: str, space: str) -> np.ndarray | None: ...
    def has_known_part(self, word: str) -> bool: ...


class Embedder:
    """Takes the mean of a text's known words, in their own space. `report` counts the out-of-vocabulary ones."""

    def __init__(self, vectors: Embeddable, space: str, weighted: bool) -> None:
        self.vectors = vectors
        self.space = space
        self.weights = vectors.word_weights if weighted else np.ones(len(vectors.words), np.float32)
        self.matrix = np.asarray(vectors.matrix(space))
        self.counts: Counter[str] = Counter()
        self._find = functools.lru_cache(_CACHED_WORDS)(vectors.find)

    def rows_of(self, words: Sequence[str]) -> list[int | None]:
        rows = list(map(self._find, words))
        self.counts["words"] += len(rows)
        self.counts["unknown words"] += rows.count(None)
        return rows

    def sum_of(self, rows: Iterable[int | None]) -> WeightedSum:
        known = np.array([row for row in rows if row is not None], np.int64)
        weights = self.weights[known]
        total = np.zeros(self.matrix.shape[1], np.float32)
        for start in range(0, len(known), BLOCK):
            block = slice(start, start + BLOCK)
            total += weights[block] @ self.matrix[known[block]]
        return total, float(weights.sum())

    def words_total(self, words: Sequence[str]) -> WeightedSum:
        return self.sum_of(self.rows_of(words))

    def total(self, text: Any) -> WeightedSum:
        """The sum for a string or a list of words."""
        words = self.vectors.tokenise(text) if isinstance(text, str) else text
        return self.words_total(words)

    def mean(self, total: np.ndarray, weight: float) -> np.ndarray:
        self.counts["texts"] += 1
        if weight:
            return total / np.float32(weight)
        self.counts["blank texts"] += 1
        self.counts.setdefault("first blank", self.counts["texts"])
        return total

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
        counts = self.counts
        if counts["unknown words"]:
            log.info(f"The model does not know {counts['unknown words']:,} of the {counts['words']:,} words.")
        if counts["blank texts"]:
            log.warning(
                f"{counts['blank texts']:,} of {counts['texts']:,} texts have no word that the model knows, "
                f"so their vectors are zero. The first is number {counts['first blank']:,}."
            )
