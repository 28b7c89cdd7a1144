"""Cosines, and the words with the highest ones, found for many queries at once without sorting the vocabulary."""

import math
from collections.abc import Iterator

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.norms import unit

Ranking = list[tuple[str, float]]  # words with their scores, best first

_SCORES = 1 << 23  # held at a time
_MOST_QUERIES, _FEWEST_QUERIES = 256, 16  # in a block
_NO_WORD = -3.0  # below any cosine
_TIE = 1e-6  # scores are rounded to this before they are compared


def _sort_keys(scores: np.ndarray) -> np.ndarray:
    """Whole numbers that are lowest for the best scores, and equal for a tie."""
    return np.rint(scores * np.float32(-1 / _TIE))


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    """For each row of `scores`, the columns of its `count` highest, best first.

    Scores that agree to six decimals are a tie, which the earlier column wins. Each key holds a score above its column,
    since NumPy sorts values much faster than it finds their order.
    """
    keys = _sort_keys(scores).astype(np.int64, order="C")
    keys <<= 32
    keys |= np.arange(keys.shape[1])
    keys.partition(count - 1, axis=1)
    return np.sort(keys[:, :count], axis=1) & 0xFFFFFFFF


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """The rows of the `count` highest of one list of scores, best first, with ties as in `_best`."""
    last = max(len(scores) - count, 0)
    lowest_kept = np.partition(scores, last)[last]
    rows = np.flatnonzero(scores >= lowest_kept - 2 * _TIE)
    order = np.argsort(_sort_keys(scores[rows]), kind="stable")
    return rows[order[:count]]


def require_one(count: int) -> None:
    if count < 1:
        raise SynsemError(f"Ask for one word or more, not {count}.")


def _scales(matrix: np.ndarray) -> np.ndarray:
    """A column with the factor that gives each row the length 1."""
    lengths = np.sqrt(np.einsum("wd,wd->w", matrix, matrix))
    return 1 / np.where(lengths > 0, lengths, 1)[:, None]


class Index:
    """Cosines with the rows of a matrix. It keeps only their lengths, so a mapped matrix is never copied."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = np.asarray(matrix)
        self.scales = _scales(self.matrix)
        self.block = min(max(_SCORES // len(matrix), _FEWEST_QUERIES), _MOST_QUERIES)

    def cosines(self, queries: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        """A row for each word, and a column for each query."""
        if 2 * self.matrix.shape[1] < len(queries):  # then the matrix is quicker to scale than the result
            return np.matmul(self.matrix * self.scales, unit(queries).T, out=out)
        out = np.matmul(self.matrix, unit(queries).T, out=out)
        out *= self.scales
        return out

    def _search(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The words are cut into groups. The best `count` words must lie in the `count` groups with the highest maxima,
        so only those are looked into. Taking the maxima is several times as fast as selecting among all the words.
        """
        if len(queries) == 1:
            scores = self.cosines(queries).ravel()
            rows = top(scores, count)
            return rows[None], scores[rows][None]
        word_count = len(self.matrix)
        count = min(count, word_count)
        group_size = math.isqrt(word_count // count)
        group_count = math.ceil(word_count / group_size)
        scores = np.empty((group_count * group_size, len(queries)), np.float32)
        scores[word_count:] = _NO_WORD
        self.cosines(queries, scores[:word_count])

        maxima = scores.reshape(group_count, group_size, -1).max(axis=1)
        groups = np.sort(_best(maxima.T, count), axis=1)
        rows = (groups[:, :, None] * group_size + np.arange(group_size)).reshape(len(queries), -1)
        each_query = np.arange(len(queries))[:, None]
        cosines = scores.take(rows * len(queries) + each_query)
        best = _best(cosines, count)
        return rows[each_query, best], cosines[each_query, best]

    def nearest(self, queries: np.ndarray, count: int) -> Iterator[tuple[list[int], list[float]]]:
        """For each of at most `block` queries, the rows of the `count` nearest words and their cosines."""
        rows, cosines = self._search(queries, count)
        return zip(rows.tolist(), cosines.tolist(), strict=True)
