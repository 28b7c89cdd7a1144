"""What `embed` does for a word model beyond a weighted mean: it whitens, and it embeds out-of-vocabulary words.

A block of texts is a sparse matrix of word counts, so each distinct word is looked up or built once for the block.
"""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.vectors.counting import count_matrix
from synsem.vectors.embedding import ROWS_AT_ONCE, Bag, Embedder, Sums
from synsem.vectors.tokenising import is_word
from synsem.vectors.words import WordVectors

_WORDS_PER_DIMENSION = 10  # with fewer, the directions that many words share are the very likenesses between them
_MOST_WORDS = 50_000  # the rest have too few tokens to change the result
_FLOOR = 0.01  # this share of the mean variance is added to each, so that an unused direction is not blown up
_MOST_LETTERS = 64  # of one word, that are cut into n-grams
_WORDS_AT_ONCE = 1 << 12  # distinct words of a block whose vectors are held at a time
_OOV = -1  # in place of a word's row
_MEAN_BYTE = 127.5
# The length of the vector from `spellings` that a word adds to its own, which has about the length 1.
_BUILT_SPELLING = 0.6
_NUMBER_SPELLING = 1.5
_UNKNOWN_SPELLING = 1.2


def whitening(vectors: WordVectors, space: str) -> np.ndarray | None:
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
    for start in range(0, len(sample), ROWS_AT_ONCE):
        batch = slice(start, start + ROWS_AT_ONCE)
        rows = unit(matrix[sample[batch]]) * roots[batch]
        moments += rows.T @ rows
    variances, axes = np.linalg.eigh(moments)
    return ((axes / np.sqrt(dim * variances + _FLOOR)) @ axes.T).astype(np.float32)


def _spelling_grams(word: str) -> list[str]:
    marked = f"<{word[:_MOST_LETTERS]}>"
    return [word, *[marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1)]]


def spellings(words: Sequence[str], dim: int) -> np.ndarray:
    """For each word, a fixed vector of length 1, hashed from it and its n-grams. Similar spellings get similar ones."""
    counts, grams = count_matrix(map(_spelling_grams, words))
    hashes = b"".join([hashlib.shake_128(gram.encode(errors="surrogatepass")).digest(dim) for gram in grams])
    centred_bytes = np.frombuffer(hashes, np.uint8).reshape(-1, dim) - np.float32(_MEAN_BYTE)
    return unit(counts @ centred_bytes)


def _is_number(word: str) -> bool:
    return not any(map(str.isalpha, word)) and any(map(str.isdigit, word))


class WhitenedEmbedder(Embedder):
    """An out-of-vocabulary word is built if it can be, and adds a vector for its spelling.

    So does a number, since a model gives all numbers much the same vector. But where the vocabulary is tiny, or is
    mostly numbers, these are names like any other.
    """

    def __init__(self, vectors: WordVectors, space: str, whitening: np.ndarray | None) -> None:
        super().__init__(vectors, space, weighted=True)
        self.whitening = whitening
        self._oov_weight = float(self.weights.max())  # that of the rarest word, so as not to swamp the known ones
        commonest = [vectors.words[row] for row in vectors.typical_rows(100)]
        numbers = [word for word in commonest if _is_number(word)]
        self._spells_numbers = whitening is not None and len(numbers) < len(commonest) / 2

    def bag(self, text: str | list[str]) -> Bag:
        return Bag(words=self.words_of(text))

    def sums(self, bags: Iterable[Bag]) -> Sums:
        """They are in float64, so that a text's float32 vector does not depend on the rest of its block."""
        tokens, words = count_matrix(bag.words for bag in bags)
        rows = np.array([_OOV if row is None else row for row in map(self.vectors.find, words)], np.int64)
        is_known = rows != _OOV
        self.counts["words"] += tokens.nnz
        self.counts["unknown words"] += int(np.count_nonzero(~is_known[tokens.indices]))

        counts = tokens.tocsc().astype(np.float64)
        weights = self.weights[rows].astype(np.float64)
        for column in np.flatnonzero(~is_known).tolist():
            weights[column] = self._oov_weight if is_word(words[column]) else 0
        totals = np.zeros((counts.shape[0], self.matrix.shape[1]))
        oov_first = np.argsort(is_known, kind="stable")  # so that those are built together
        for start in range(0, len(words), _WORDS_AT_ONCE):
            columns = oov_first[start : start + _WORDS_AT_ONCE]
            vectors = self._word_vectors([words[column] for column in columns.tolist()], rows[columns])
            vectors *= weights[columns, None]
            totals += counts[:, columns] @ vectors

        text_weights = counts @ weights
        is_blank = self._is_blank(counts, words, is_known)
        totals[is_blank] = 0
        text_weights[is_blank] = 0
        return Sums(totals, text_weights)

    def _word_vectors(self, words: list[str], rows: np.ndarray) -> np.ndarray:
        """Each word's own or built vector, whitened, with its spelling added."""
        own = self.matrix[rows]
        spelling_lengths = np.zeros(len(words))
        oov = np.flatnonzero(rows == _OOV)
        own[oov] = self.vectors.oov_vectors([words[place] for place in oov.tolist()], self.space)
        spelling_lengths[oov] = np.where(own[oov].any(axis=1), _BUILT_SPELLING, _UNKNOWN_SPELLING)
        if self._spells_numbers:
            spelling_lengths[list(map(_is_number, words))] = _NUMBER_SPELLING

        vectors = unit(own).astype(np.float64)
        if self.whitening is not None:
            vectors = vectors @ self.whitening
        spelt = np.flatnonzero(spelling_lengths)
        if len(spelt):
            folded = [fold(words[place], self.vectors.language) for place in spelt.tolist()]
            vectors[spelt] += spelling_lengths[spelt, None] * spellings(folded, own.shape[1])
        return vectors

    def _is_blank(self, counts: sparse.csc_array, words: list[str], is_known: np.ndarray) -> np.ndarray:
        """Spellings alone say nothing of what a text means, so a text with no known word or stem stays blank."""
        lacks_known_word = counts @ is_known == 0
        if not lacks_known_word.any():
            return lacks_known_word
        has_meaning = is_known.copy()
        for column in np.flatnonzero(lacks_known_word @ counts).tolist():
            has_meaning[column] = is_word(words[column]) and self.vectors.has_known_part(words[column])
        return counts @ has_meaning == 0
