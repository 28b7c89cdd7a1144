"""An out-of-vocabulary vector: a weighted sum over the known words that share character n-grams with the word."""

import unicodedata
import zlib
from array import array
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

_TRUSTED = 100  # the vector of a word with fewer tokens counts less
_SHARPNESS = 1.5  # an n-gram's words together weigh their number to the power 1 - this, so a rare n-gram says more
_MAX_WORDS = 500  # in an out-of-vocabulary vector, an n-gram's commonest words stand for all of them
_SHORTEST, _LONGEST = 3, 6  # characters in an n-gram, as in fastText

Runs = Callable[[str], list[str]]  # gives a word's character n-grams


def inner_runs(word: str) -> list[str]:
    """The n-grams that tell of meaning. Accents and the parts of Korean syllables count as characters."""
    marked = f"<{unicodedata.normalize('NFD', word)}>"
    sizes = range(_SHORTEST, _LONGEST + 1)
    return list({marked[start : start + size] for size in sizes for start in range(len(marked) - size + 1)})


def last_runs(word: str) -> list[str]:
    """The word's endings, which tell of grammar."""
    letters = unicodedata.normalize("NFD", word)
    return [letters[-size:] for size in range(1, min(len(letters), _LONGEST) + 1)]


def single_letters(word: str) -> list[str]:
    return list(set(unicodedata.normalize("NFD", word)))


class Letters:
    """An index from character n-grams to the words that have them."""

    def __init__(self, words: Sequence[str], counts: np.ndarray, runs: Runs) -> None:
        self._runs = runs
        hashes, starts = array("I"), [0]
        for word in words:
            hashes.extend(self._hashed(word))
            starts.append(len(hashes))
        self._known, columns = np.unique(hashes, return_inverse=True)
        entries = np.ones(len(hashes), np.float32), columns.astype(np.int32), starts
        self._has = sparse.csr_array(entries, (len(words), len(self._known))).tocsc()
        self._trust = np.sqrt(np.minimum(counts / _TRUSTED, 1), dtype=np.float32)
        trusts = self._has.T @ self._trust
        weights = (trusts + 1) ** np.float32(-_SHARPNESS)  # of each n-gram
        self._masses = weights * trusts  # of all its words together

    def _hashed(self, word: str) -> list[int]:
        return [zlib.crc32(run.encode(errors="surrogatepass")) for run in self._runs(word)]

    def of_word(self, word: str, vectors: np.ndarray) -> np.ndarray:
        """The weighted sum of the rows of `vectors` for the words that share an n-gram with it. This may be zero."""
        own, starts = np.array(self._hashed(word), np.uint32), self._has.indptr
        places = np.minimum(np.searchsorted(self._known, own), len(self._known) - 1)
        total = np.zeros(vectors.shape[1], np.float32)
        for place in np.sort(places[self._known[places] == own]).tolist():
            rows = self._has.indices[starts[place] : starts[place + 1]][:_MAX_WORDS]
            total += self._masses[place] * (self._trust[rows] @ vectors[rows]) / self._trust[rows].sum()
        return total
