"""An out-of-vocabulary vector: a weighted sum over the known words that share character n-grams with the word.

An n-gram is known by its CRC-32. Those of many words are hashed together, as spans of one array of bytes.
"""

import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

_TRUSTED = 100  # the vector of a word with fewer tokens counts less
_SHARPNESS = 1.5  # an n-gram's words together weigh their number to the power 1 - this, so a rare n-gram says more
_MAX_WORDS = 500  # in an out-of-vocabulary vector, an n-gram's commonest words stand for all of them
_COMMON = 12  # the vector of an n-gram with more words than this is worked out once, and kept
_HASHED_LETTERS = 1 << 14  # at a time, so that their arrays stay in the processor's cache
_ALL_ONES = 0xFFFFFFFF
_CRC_TABLE = np.array([zlib.crc32(bytes([byte]), _ALL_ONES) ^ _ALL_ONES for byte in range(256)], np.uint32)


class Ngrams(NamedTuple):
    """Which n-grams of a word to take. Accents and the parts of Korean syllables count as characters."""

    shortest: int
    longest: int
    marked: bool = False  # whether the word stands between < and >
    only_last: bool = False


INNER = Ngrams(3, 6, marked=True)  # as in fastText. They tell of meaning.
ENDINGS = Ngrams(1, 6, only_last=True)  # they tell of grammar
CHARACTERS = Ngrams(1, 1)


def _batches(words: Sequence[str], most_letters: int) -> Iterator[slice]:
    """Each batch ends with the word that brings it to so many letters."""
    start = 0
    letters = 0
    for stop, word in enumerate(words, 1):
        letters += len(word)
        if letters >= most_letters or stop == len(words):
            yield slice(start, stop)
            start = stop
            letters = 0


def _crc32(data: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """`zlib.crc32(data[start:stop])` for each span, worked out for all of them a byte at a time."""
    crcs = np.full(len(starts), _ALL_ONES, np.uint32)
    sizes = stops - starts
    for step in range(sizes.max(initial=0)):
        next_bytes = data.take(starts + step, mode="clip")
        stepped = _CRC_TABLE.take(crcs.astype(np.uint8) ^ next_bytes) ^ (crcs >> 8)
        crcs = np.where(step < sizes, stepped, crcs)
    return ~crcs


def _hashes(words: Sequence[str], ngrams: Ngrams) -> tuple[np.ndarray, np.ndarray]:
    """The hash of every n-gram of these words, and the number of the word that it is from."""
    spelt = [unicodedata.normalize("NFD", f"<{word}>" if ngrams.marked else word) for word in words]
    lengths = np.array(list(map(len, spelt)))
    owners = np.repeat(np.arange(len(words)), lengths)  # of each character
    remaining = (np.cumsum(lengths)[owners] - np.arange(len(owners)))[:, None]  # from it to the end of its word
    sizes = np.arange(ngrams.shortest, ngrams.longest + 1)
    firsts, size_numbers = np.nonzero(remaining == sizes if ngrams.only_last else remaining >= sizes)

    data = np.frombuffer("".join([*spelt, " "]).encode(errors="surrogatepass"), np.uint8)
    offsets = np.flatnonzero(data & 0xC0 != 0x80)  # where each character starts: UTF-8 continues one with 10xxxxxx
    return _crc32(data, offsets[firsts], offsets[firsts + sizes[size_numbers]]), owners[firsts]


class _Occurrences(NamedTuple):
    """The n-grams of some words, and the words that have each."""

    hashes: np.ndarray  # sorted
    starts: np.ndarray  # where each n-gram's words start in `rows`, and where the last one's end
    rows: np.ndarray


def _occurrences(words: Sequence[str], ngrams: Ngrams) -> _Occurrences:
    """Each key holds a hash above its word's row, so that one sort groups the words of each n-gram in their order."""
    batch_keys = []
    for batch in _batches(words, _HASHED_LETTERS):
        hashes, owners = _hashes(words[batch], ngrams)
        batch_keys.append(hashes.astype(np.uint64) << 32 | (batch.start + owners).astype(np.uint64))
    keys = np.concatenate(batch_keys)
    keys.sort()
    keys = keys[_is_new(keys)]  # an n-gram counts once in a word
    hashes = (keys >> 32).astype(np.uint32)
    starts = np.flatnonzero(_is_new(hashes))
    return _Occurrences(hashes[starts], np.append(starts, len(keys)), keys.astype(np.int32))


def _is_new(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    is_new = np.ones(len(values), bool)
    is_new[1:] = values[1:] != values[:-1]
    return is_new


def _word_weights(occurrences: _Occurrences, counts: np.ndarray) -> sparse.csr_array:
    """A row for each n-gram, with the weight of each word in its vector."""
    _, starts, rows = occurrences
    trusts = np.sqrt(np.minimum(counts / _TRUSTED, 1), dtype=np.float32)[rows]
    whole_trusts = np.add.reduceat(trusts, starts[:-1])
    masses = whole_trusts * (whole_trusts + 1) ** np.float32(-_SHARPNESS)  # of all an n-gram's words together

    sizes = np.diff(starts)
    for ngram in np.flatnonzero(sizes > _MAX_WORDS).tolist():
        trusts[starts[ngram] + _MAX_WORDS : starts[ngram + 1]] = 0
    trusts *= np.repeat(masses / np.add.reduceat(trusts, starts[:-1]), sizes)
    weights = sparse.csr_array((trusts, rows, starts), (len(sizes), len(counts)))
    weights.eliminate_zeros()
    return weights


class NgramIndex:
    """An index from character n-grams to the words that have them, which are given commonest first."""

    def __init__(
        self, words: Sequence[str], counts: np.ndarray, vectors: np.ndarray, columns: slice, ngrams: Ngrams
    ) -> None:
        """Only some `columns` of the vectors are summed. SciPy would copy a view of those for each product."""
        self._ngrams = ngrams
        self._vectors, self._columns = vectors, columns
        occurrences = _occurrences(words, ngrams)
        self._hashes = occurrences.hashes
        self._weights = _word_weights(occurrences, counts)
        is_common = np.diff(occurrences.starts) > _COMMON
        self._common_hashes = self._hashes[is_common]
        self._common_vectors = self._summed(self._weights[is_common]).copy()

    def sums(self, words: Sequence[str]) -> np.ndarray:
        """For each word, the weighted sum of the vectors of the words that share an n-gram with it. It may be zero."""
        hashes, starts, rows = _occurrences(words, self._ngrams)
        has_ngram = sparse.csc_array((np.ones(len(rows), np.float32), rows, starts), (len(words), len(hashes)))
        common_places = _places(hashes, self._common_hashes)
        places = _places(hashes, self._hashes)
        is_common = common_places >= 0
        is_rare = (places >= 0) & ~is_common
        sums = has_ngram[:, is_common].tocsr() @ self._common_vectors[common_places[is_common]]
        sums += self._summed(has_ngram[:, is_rare].tocsr() @ self._weights[places[is_rare]])
        return sums

    def _summed(self, weights: sparse.csr_array) -> np.ndarray:
        return (weights @ self._vectors)[:, self._columns]


def _places(hashes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The place of each hash among the sorted `known` ones, or -1."""
    places = np.searchsorted(known, hashes)
    is_known = places < np.searchsorted(known, hashes, "right")
    return np.where(is_known, places, -1)
