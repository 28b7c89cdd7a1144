"""What a word's letters say of its vector: a mean over the known words that share runs of letters with it."""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher

_TRUSTED = 100  # the vector of a word with fewer tokens counts less
_SHARPNESS = 1.5  # the words with one run together weigh their number to the power 1 - this, so a rare run says more
_COLUMNS = 32  # of the vectors, at a time

Runs = Callable[[str], list[str]]


def inner_runs(word: str) -> list[str]:
    """Runs of three to six letters, which tell of meaning. Accents and the parts of Korean syllables are letters."""
    marked = f"<{unicodedata.normalize('NFD', word)}>"
    return list({marked[start : start + size] for size in range(3, 7) for start in range(len(marked) - size + 1)})


def last_runs(word: str) -> list[str]:
    """The word's endings, which tell of grammar."""
    letters = unicodedata.normalize("NFD", word)
    return [letters[-size:] for size in range(1, min(len(letters), 6) + 1)]


def single_letters(word: str) -> list[str]:
    return list(set(unicodedata.normalize("NFD", word)))


class Letters:
    """An index from runs of letters to the words that have them."""

    def __init__(self, words: Sequence[str], counts: np.ndarray, runs: Runs) -> None:
        self._runs = runs
        hashed = self._hashed(words)
        self._known, columns = np.unique(hashed.indices, return_inverse=True)
        shape = len(words), len(self._known)
        self._has = sparse.csr_array((hashed.data, columns.astype(np.int32), hashed.indptr), shape).tocsc()
        self._trust = np.sqrt(np.minimum(counts / _TRUSTED, 1), dtype=np.float32)
        self._weights = (self._has.T @ self._trust + 1) ** np.float32(-_SHARPNESS)

    def _hashed(self, words: Sequence[str]) -> sparse.csr_matrix:
        hasher = FeatureHasher(1 << 30, input_type="string", dtype=np.float32, alternate_sign=False)
        return hasher.transform(self._runs(word.encode(errors="replace").decode()) for word in words)

    def of_word(self, word: str, vectors: np.ndarray) -> np.ndarray:
        """The weighted sum of the rows of `vectors` for the words that share a run with this one. It may be zero."""
        own = self._hashed([word]).indices
        places = np.minimum(np.searchsorted(self._known, own), len(self._known) - 1)
        places = places[self._known[places] == own]
        weights = self._has[:, places] @ self._weights[places] * self._trust
        rows = np.flatnonzero(weights)
        return weights[rows] @ vectors[rows]

    def of_others(self, vectors: np.ndarray) -> np.ndarray:
        """`of_word` for each known word, with that word itself left out."""
        shared = np.flatnonzero(np.diff(self._has.indptr) > 1)
        has, weights = self._has[:, shared], self._weights[shared]
        own, sums = (has @ weights)[:, None], np.empty_like(vectors)
        for start in range(0, vectors.shape[1], _COLUMNS):
            block = vectors[:, start : start + _COLUMNS] * self._trust[:, None]
            sums[:, start : start + _COLUMNS] = has @ (has.T @ block * weights[:, None]) - own * block
        sums[own[:, 0] == 0] = 0
        return sums
