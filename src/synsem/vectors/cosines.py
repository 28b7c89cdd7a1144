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


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    """For each row of `scores`, the columns of its `count` highest, best first.

    Scores that agree to six decimals are a tie, which the earlier column wins. Each key holds a score above its column,
    since NumPy sorts values much faster than it finds their order.
    """
    keys = np.rint(scores * np.float32(-1e6)).astype(np.int64, order="C")
    keys <<= 32
    keys |= np.arange(keys.shape[1])
    keys.partition(count - 1, axis=1)
    return np.sort(keys[:, :count], axis=1) & 0xFFFFFFFF


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """The rows of the `count` highest of one list of scores, best first, with ties as in `_best`."""
    last = max(len(scores) - count, 0)
    rows = np.flatnonzero(scores >= np.partition(scores, last)[last] - 2e-6)
    return rows[np.argsort(np.rint(scores[rows] * np.float32(-1e6)), kind="stable")[:count]]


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
        """The words are cut into runs. The best `count` words must lie in the `count` runs with the highest maxima, so
        only those runs are looked into. Taking the maxima is several times as fast as selecting among all the words.
        """
        if len(queries) == 1:
            scores = self.cosines(queries).ravel()
            return (rows := top(scores, count))[None], scores[rows][None]
        words, count = len(self.matrix), min(count, len(self.matrix))
        length = math.isqrt(words // count)
        runs = -(-words // length)
        scores = np.empty((runs * length, len(queries)), np.float32)
        scores[words:] = _NO_WORD
        self.cosines(queries, scores[:words])
        maxima = scores.reshape(runs, length, -1).max(axis=1)
        chosen = np.sort(_best(maxima.T, count), axis=1)
        rows = (chosen[:, :, None] * length + np.arange(length)).reshape(len(queries), -1)
        each = np.arange(len(queries))[:, None]
        cosines = scores.take(rows * len(queries) + each)
        best = _best(cosines, count)
        return rows[each, best], cosines[each, best]

    def nearest(self, queries: np.ndarray, count: int) -> Iterator[tuple[list[int], list[float]]]:
        """For each of at most `block` queries, the rows of the `count` nearest words and their cosines."""
        rows, cosines = self._search(queries, count)
        return zip(rows.tolist(), cosines.tolist(), strict=True)
