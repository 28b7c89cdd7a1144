"""What `embed` does for a word model beyond a weighted mean: it whitens, and it gives unknown words a vector."""

import functools
import hashlib
from collections.abc import Sequence

import numpy as np

from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.vectors.embedding import BLOCK, Embedder, word_counts
from synsem.vectors.lookup import WordVectors

_WORDS_PER_DIMENSION = 10  # with fewer, the directions that many words share are the very likenesses between them
_MOST_WORDS = 50_000  # the rest have too few tokens to change the result
_FLOOR = 0.01  # this share of the mean variance is added to each, so that an unused direction is not blown up
_MOST_LETTERS = 64  # of one word, that are cut into n-grams
# The length of a word's spelling, beside its own vector of about the length 1.
_BUILT, _NUMBER, _UNKNOWN = 0.6, 1.5, 1.2


def whitening(vectors: WordVectors, space: str, weights: np.ndarray) -> np.ndarray | None:
    """The symmetric matrix after which the words of a text are spread equally in every direction (ZCA).

    Each word has the length 1, and counts by its tokens and its weight. None if the vocabulary is too small to tell.
    """
    matrix, sample = vectors.matrix(space), vectors.typical_rows(_MOST_WORDS)
    dim = matrix.shape[1]
    if len(sample) < _WORDS_PER_DIMENSION * dim:
        return None
    shares = (word_counts(vectors) * weights)[sample]
    roots, moments = np.sqrt(shares / shares.sum())[:, None], np.zeros((dim, dim))
    for start in range(0, len(sample), BLOCK):
        rows = unit(matrix[sample[start : start + BLOCK]]) * roots[start : start + BLOCK]
        moments += rows.T @ rows
    variances, axes = np.linalg.eigh(moments)
    return ((axes / np.sqrt(dim * variances + _FLOOR)) @ axes.T).astype(np.float32)


def spelling(word: str, dim: int) -> np.ndarray:
    """A fixed vector of length 1, hashed from a word and its letter n-grams. Only words spelt alike come out alike."""
    marked = f"<{word[:_MOST_LETTERS]}>"
    grams = [word, *(marked[start : start + n] for n in (3, 4) for start in range(len(marked) - n + 1))]
    hashes = b"".join(hashlib.shake_128(gram.encode(errors="surrogatepass")).digest(dim) for gram in grams)
    return unit((np.frombuffer(hashes, np.uint8).reshape(-1, dim) - 127.5).sum(axis=0)).astype(np.float32)


def _is_number(word: str) -> bool:
    return not any(map(str.isalpha, word)) and any(map(str.isdigit, word))


class WhitenedEmbedder(Embedder):
    """A word that the model lacks is built if it can be, and adds its spelling.

    So does a number, since a model gives all numbers much the same vector. But where the vocabulary is tiny, or is
    mostly numbers, these are names like any other.
    """

    def __init__(self, vectors: WordVectors, space: str, weights: np.ndarray, whitening: np.ndarray | None) -> None:
        super().__init__(vectors, space, weights)
        self.whitening = whitening
        self._rarest = float(weights.max())  # the weight of an unknown word, which must not swamp the known ones
        commonest = [vectors.words[row] for row in vectors.typical_rows(100)]
        self._spells_numbers = whitening is not None and 2 * sum(map(_is_number, commonest)) < len(commonest)
        self._term = functools.lru_cache(1 << 15)(self._make_term)

    def _make_term(self, word: str) -> tuple[np.ndarray, float, bool]:
        """What a word adds to the sum of a text, its weight, and whether the model knows it or a part of it."""
        dim, weight, spelt = self.matrix.shape[1], self._rarest, 0.0
        if (row := self._find(word)) is not None:
            own, weight = self.matrix[row], float(self.weights[row])
        elif not any(map(str.isalnum, word)):
            return np.zeros(dim, np.float32), 0, False
        elif (built := self.vectors._built(word)) is not None:
            own, spelt = built[self.vectors._columns(self.space)], _BUILT
        else:
            own, spelt = np.zeros(dim, np.float32), _UNKNOWN
        term = unit(own) if self.whitening is None else unit(own) @ self.whitening
        if self._spells_numbers and _is_number(word):
            spelt = _NUMBER
        if spelt:
            term = term + spelt * spelling(fold(word, self.vectors.language), dim)
        return weight * term, weight, row is not None or self.vectors._has_known_part(word)

    def words_total(self, words: Sequence[str]) -> tuple[np.ndarray, float]:
        """Spellings alone say nothing of what a text means, so a text with no known word or stem stays blank."""
        self.rows_of(words)
        total, weight, understood = np.zeros(self.matrix.shape[1]), 0.0, False
        for term, word_weight, known in map(self._term, words):
            total += term
            weight += word_weight
            understood |= known
        return (total * understood).astype(np.float32), weight * understood
