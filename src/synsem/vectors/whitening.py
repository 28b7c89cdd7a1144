"""What `embed` does for a word model beyond a weighted mean: it whitens, and it embeds out-of-vocabulary words."""

import functools
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.vectors.embedding import BLOCK, Embeddable, Embedder, WeightedSum

_WORDS_PER_DIMENSION = 10  # with fewer, the directions that many words share are the very likenesses between them
_MOST_WORDS = 50_000  # the rest have too few tokens to change the result
_FLOOR = 0.01  # this share of the mean variance is added to each, so that an unused direction is not blown up
_MOST_LETTERS = 64  # of one word, that are cut into n-grams
_CACHED_TERMS = 1 << 15
# The length of the `spelling` vector that a word adds to its own, which has about the length 1.
_BUILT_SPELLING = 0.6
_NUMBER_SPELLING = 1.5
_UNKNOWN_SPELLING = 1.2


def whitening(vectors: Embeddable, space: str) -> np.ndarray | None:
    """The symmetric matrix after which the words of a text are spread equally in every direction (ZCA).

    Each word has the length 1, and counts by its tokens and its weight. None if the vocabulary is too small to tell.
    """
    matrix = vectors.matrix(space)
    sample = vectors.typical_rows(_MOST_WORDS)
    dim = matrix.shape[1]
    if len(sample) < _WORDS_PER_DIMENSION * dim:
        return None
    shares = (vectors.estimated_counts() * vectors.word_weights)[sample]
    roots = np.sqrt(shares / shares.sum())[:, None]
    moments = np.zeros((dim, dim))
    for start in range(0, len(sample), BLOCK):
        rows = unit(matrix[sample[start : start + BLOCK]]) * roots[start : start + BLOCK]
        moments += rows.T @ rows
    variances, axes = np.linalg.eigh(moments)
    return ((axes / np.sqrt(dim * variances + _FLOOR)) @ axes.T).astype(np.float32)


def spelling(word: str, dim: int) -> np.ndarray:
    """A fixed vector of length 1, hashed from a word and its character n-grams. Similar spellings get similar ones."""
    marked = f"<{word[:_MOST_LETTERS]}>"
    grams = [word, *(marked[start : start + n] for n in (3, 4) for start in range(len(marked) - n + 1))]
    hashes = b"".join(hashlib.shake_128(gram.encode(errors="surrogatepass")).digest(dim) for gram in grams)
    centred_bytes = np.frombuffer(hashes, np.uint8).reshape(-1, dim) - 127.5
    return unit(centred_bytes.sum(axis=0)).astype(np.float32)


def _is_number(word: str) -> bool:
    return not any(map(str.isalpha, word)) and any(map(str.isdigit, word))


class _Term(NamedTuple):
    """What a word adds to the sum of a text."""

    vector: np.ndarray  # already weighted
    weight: float
    is_known: bool  # whether the model knows the word or a part of it


class WhitenedEmbedder(Embedder):
    """An out-of-vocabulary word is built if it can be, and adds its `spelling`.

    So does a number, since a model gives all numbers much the same vector. But where the vocabulary is tiny, or is
    mostly numbers, these are names like any other.
    """

    def __init__(self, vectors: Embeddable, space: str, whitening: np.ndarray | None) -> None:
        super().__init__(vectors, space, weighted=True)
        self.whitening = whitening
        self._oov_weight = float(self.weights.max())  # that of the rarest word, so as not to swamp the known ones
        commonest = [vectors.words[row] for row in vectors.typical_rows(100)]
        numbers = [word for word in commonest if _is_number(word)]
        self._spells_numbers = whitening is not None and len(numbers) < len(commonest) / 2
        self._term = functools.lru_cache(_CACHED_TERMS)(self._make_term)

    def _make_term(self, word: str) -> _Term:
        dim = self.matrix.shape[1]
        row = self._find(word)
        if row is not None:
            own = self.matrix[row]
            weight = float(self.weights[row])
            spelling_length = 0.0
        elif any(map(str.isalnum, word)):
            built = self.vectors.oov_vector(word, self.space)
            own = np.zeros(dim, np.float32) if built is None else built
            weight = self._oov_weight
            spelling_length = _UNKNOWN_SPELLING if built is None else _BUILT_SPELLING
        else:
            return _Term(np.zeros(dim, np.float32), 0, False)
        if self._spells_numbers and _is_number(word):
            spelling_length = _NUMBER_SPELLING

        vector = unit(own)
        if self.whitening is not None:
            vector = vector @ self.whitening
        if spelling_length > 0:
            vector = vector + spelling_length * spelling(fold(word, self.vectors.language), dim)
        return _Term(weight * vector, weight, row is not None or self.vectors.has_known_part(word))

    def words_total(self, words: Sequence[str]) -> WeightedSum:
        """Spellings alone say nothing of what a text means, so a text with no known word or stem stays blank."""
        self.rows_of(words)  # counts them for `report`
        total = np.zeros(self.matrix.shape[1])
        total_weight = 0.0
        any_known = False
        for vector, weight, is_known in map(self._term, words):
            total += vector
            total_weight += weight
            any_known |= is_known
        if not any_known:
            return np.zeros_like(total, np.float32), 0.0
        return total.astype(np.float32), total_weight
