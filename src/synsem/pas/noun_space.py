"""The principal axes of a model's nouns, which composition and thematic fit both use."""

from typing import NamedTuple

import numpy as np

from synsem.common.norms import unit

NOUNS = 20_000  # the axes are those of this many of the most frequent nouns
WHITENING = 0.25  # the power of its variance by which each axis is divided. 0.5 would make them all equal.
_VARIANCE_FLOOR = 0.01  # of the mean variance. With fewer nouns than dimensions, some axes have none.


class NounSpace(NamedTuple):
    mean: np.ndarray
    variances: np.ndarray  # lowest first
    axes: np.ndarray  # a column for each variance

    def whitened(self, vectors: np.ndarray) -> np.ndarray:
        """Unit vectors in which the few directions that dominate all nouns count for less."""
        return unit((unit(vectors) - self.mean) @ (self.axes * self.variances**-WHITENING))


def noun_space(vectors: np.ndarray, is_noun: np.ndarray) -> NounSpace:
    nouns = unit(vectors[np.flatnonzero(is_noun)[:NOUNS]])
    count = max(len(nouns), 1)
    mean = nouns.sum(axis=0) / count
    centred = nouns - mean
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64) / count)
    largest_entries = axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))]
    axes *= np.sign(largest_entries)  # libraries differ in the signs that they return
    floor = _VARIANCE_FLOOR * (variances.mean() or 1)
    return NounSpace(mean, np.maximum(variances, floor).astype(np.float32), axes.astype(np.float32))
