"""One vector for a whole text: the weighted mean of its words' vectors."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.text.records import document
from synsem.vectors.tokenising import LongTokenError, is_punctuation, require_short
from synsem.vectors.words import WordVectors

ROWS_AT_ONCE = 4096  # of the model, that are copied at a time
_BLOCK_TEXTS = 1 << 14  # a block ends at this many texts,
_BLOCK_TOKENS = 1 << 20  # or with the text that brings it to this many tokens
_CACHED_WORDS = 1 << 17

WeightedSum = tuple[np.ndarray, float]  # a weighted sum of vectors, and the sum of the weights


class Bag(NamedTuple):
    """A text that has been read: either its weighted sum, or its words, if those are summed a block at a time."""

    total: np.ndarray | None = None
    weight: float = 0.0
    words: Sequence[str] = ()


class Sums(NamedTuple):
    """For each of some texts, the weighted sum of its vectors and the sum of their weights."""

    totals: np.ndarray
    weights: np.ndarray


def _one_block(bags: Iterator[Bag]) -> Iterator[Bag]:
    """Takes the texts that fill a block, and leaves the rest."""
    tokens = 0
    for bag in itertools.islice(bags, _BLOCK_TEXTS):
        yield bag
        tokens += len(bag.words)
        if tokens >= _BLOCK_TOKENS:
            return


class Embedder:
    """Takes the mean of a text's known words, in their own space. `report` counts the out-of-vocabulary ones."""

    def __init__(self, vectors: WordVectors, space: str, weighted: bool) -> None:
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
        for start in range(0, len(known), ROWS_AT_ONCE):
            block = slice(start, start + ROWS_AT_ONCE)
            total += weights[block] @ self.matrix[known[block]]
        return total, float(weights.sum())

    def words_of(self, text: str | list[str]) -> list[str]:
        words = self.vectors.tokenise(text) if isinstance(text, str) else text
        require_short(words)
        return words

    def total(self, text: Any) -> WeightedSum:
        """The sum for a string or a list of words."""
        return self.sum_of(self.rows_of(self.words_of(text)))

    def bag(self, text: str | list[str]) -> Bag:
        return Bag(*self.total(text))

    def sums(self, bags: Iterable[Bag]) -> Sums:
        summed = list(bags)
        return Sums(np.array([bag.total for bag in summed]), np.array([bag.weight for bag in summed], np.float32))

    def read(self, text: object, place: str | None = None) -> Bag:
        """Takes a user's string, less any HTML, or list of words. `place` names it in an error."""
        place = place or f"Text {self.counts['texts'] + 1}"
        try:
            bag = self.bag(self._checked(text, place))
        except LongTokenError as error:
            raise SynsemError(f"{place}: {error}") from None
        self.counts["texts"] += 1
        return bag

    def _checked(self, text: object, place: str) -> str | list[str]:
        if isinstance(text, str):
            return document(text, False, self.counts)
        if isinstance(text, Iterable) and not isinstance(text, Mapping | Set):
            words = list(text)
            if all(isinstance(word, str) for word in words):
                return words
        raise SynsemError(
            f"{place} is of type {type(text).__name__}: {text!r:.60}. "
            "Give each text as a string or as a list of words, and an empty string for a missing one."
        )

    def _means(self, bags: Iterable[Bag]) -> np.ndarray:
        totals, weights = self.sums(bags)
        blank = np.flatnonzero(weights == 0)
        if len(blank):
            self.counts.setdefault("first blank", self.counts["rows"] + int(blank[0]) + 1)
        self.counts["blank texts"] += len(blank)
        self.counts["rows"] += len(totals)
        weights[blank] = 1
        totals /= weights[:, None]
        return totals.astype(np.float32, copy=False)

    def blocks(self, bags: Iterable[Bag]) -> Iterator[np.ndarray]:
        """The texts' vectors, some thousands at a time."""
        bags = iter(bags)
        for first in bags:
            yield self._means(_one_block(itertools.chain([first], bags)))

    def embed_all(self, texts: Iterable[object]) -> np.ndarray:
        """A row for each text. This is far quicker than `embed` for one after another."""
        rows = itertools.chain.from_iterable(self.blocks(map(self.read, texts)))
        return np.fromiter(rows, np.dtype((np.float32, self.matrix.shape[1:])))

    def embed(self, text: object) -> np.ndarray:
        return self._means([self.read(text)])[0]

    def report(self) -> None:
        counts = self.counts
        if counts["unknown words"]:
            log.info(f"The model does not know {counts['unknown words']:,} of the {counts['words']:,} words.")
        if counts["blank texts"]:
            log.warning(
                f"{counts['blank texts']:,} of {counts['rows']:,} texts have no word that the model knows, "
                f"so their vectors are zero. The first is number {counts['first blank']:,}."
            )


class BuildingEmbedder(Embedder):
    """Takes in the out-of-vocabulary words that the model can build, as if it had seen each of them once."""

    def total(self, text: Any) -> WeightedSum:
        words = self.words_of(text)
        rows = self.rows_of(words)
        total, weight = self.sum_of(rows)
        unseen = [word for word, row in zip(words, rows, strict=True) if row is None and not is_punctuation(word)]
        built = self.vectors.oov_vectors(unseen, self.space)
        weights = np.where(built.any(axis=1), self.vectors.oov_weights(unseen), 0)
        return total + weights @ built, weight + float(weights.sum())
