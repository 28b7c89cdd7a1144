"""Which words two texts use differently, by how much, and in which contexts.

Two models cannot tell this. Their vectors differ by chance too, and most of all for a word that comes in bursts. So
each use of a word gets a vector from its context, and each text is cut into parts. A word has changed if the difference
between the texts is both real and large:

- Real, by a permutation test: its contexts differ more between the texts than between the parts of one.
- Large: with enough tokens any difference is real, so its size must pass `_least_effect` too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synsem.apps.word_uses import PARTS, Uses, WordUses
from synsem.common.norms import unit
from synsem.common.progress import bar

_PERMUTATIONS = 100
_FALSE_POSITIVES = 2  # words that pass the threshold in a permutation, on average
_FEWEST_PARTS = 6  # that have a word, if it is to be judged
_LEAST_THRESHOLD = 3.0  # standard deviations; a few words, or one text given twice, give no useful null distribution
_REFERENCE_WORDS = 200  # the most frequent, whose effects have the least noise, show what an ordinary effect is
_WITHIN_PERCENTILE = 95  # of their effects between the halves of one text
_TIMES_TYPICAL = 2  # their median effect between the texts; this leaves out the style that shifts every word
_LEAST_VARIANCE = 0.01  # of a word's uses, where that of ordinary words is near 1; a fixed formula has none


class Changes(NamedTuple):
    """Each list has an entry for each word. A word that is in too few parts to tell gets None and NaN."""

    changed: list[bool | None]
    effects: np.ndarray
    least_effect: float  # that a changed word needs
    real: int  # how many words differ by more than chance, however little


class _PartMeans(NamedTuple):
    """One word's context vectors, summed up by part. Each array has an entry for each part that has the word."""

    parts: np.ndarray
    sizes: np.ndarray  # uses
    means: np.ndarray
    squares: np.ndarray  # the sum of its vectors' squared lengths


def _part_means(uses: Uses, vectors: np.ndarray) -> _PartMeans:
    parts, starts, sizes = np.unique(uses.parts, return_index=True, return_counts=True)
    means = np.add.reduceat(vectors, starts) / sizes[:, None]
    squares = np.add.reduceat(np.einsum("ud,ud->u", vectors, vectors), starts)
    return _PartMeans(parts, sizes, means, squares)


def separation(points: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """How far each row of `sides`, which has 0 or 1 for each point, separates the points, in standard deviations.

    It sums the cosines within the two groups, less those between them. Over all ways to group the points, that sum is
    close to a chi-squared variable with the same three moments, whose cube root is normal (Wilson and Hilferty).
    """
    size = len(points)
    points = unit(points - points.mean(axis=0))
    cosines = (points @ points.T).astype(np.float64)
    np.fill_diagonal(cosines, 0)
    means = cosines.sum(axis=1) / (size - 2)
    cosines += cosines.sum() / (size - 1) / (size - 2) - means - means[:, None]  # now each row sums to zero
    np.fill_diagonal(cosines, 0)
    signs = unit(sides - sides.mean(axis=1, keepdims=True)) * np.sqrt(size)
    deviation = max(np.sqrt(2 * np.square(cosines).sum()), 1e-6)
    skew = max(8 * (cosines @ cosines * cosines).sum() / deviation**3, 0.05)
    sums = (signs @ cosines * signs).sum(axis=1) / deviation
    return (np.cbrt(1 + sums * skew / 2) - 1) * 6 / skew + skew / 6


def _effect(word: _PartMeans, first: np.ndarray, second: np.ndarray) -> float:
    """The distance between a word's mean contexts in two sets of parts, over the standard deviation of single uses.

    This is Cohen's d for vectors. Each mean is multiplied only by those of other parts, so that sampling noise adds
    nothing to the squared distance, however rare the word. A part weighs the root of its uses, which damps bursts.
    """
    if min(first.sum(), second.sum()) < 2:
        return np.nan
    products = word.means @ word.means.T
    weights = np.sqrt(np.outer(word.sizes, word.sizes))
    np.fill_diagonal(weights, 0)

    def mean_product(rows: np.ndarray, columns: np.ndarray) -> float:
        return float(rows @ (weights * products) @ columns / (rows @ weights @ columns))

    def variance(among: np.ndarray) -> float:
        return float(word.squares[among].sum() / word.sizes[among].sum()) - mean_product(among, among)

    squared_distance = mean_product(first, first) + mean_product(second, second) - 2 * mean_product(first, second)
    pooled_variance = max((variance(first) + variance(second)) / 2, _LEAST_VARIANCE)
    return float(np.sqrt(max(squared_distance, 0) / pooled_variance))


def _effects_within(word: _PartMeans) -> list[float]:
    """The effect between the first and the second half of each text."""
    half = word.parts // (PARTS // 2)
    return [_effect(word, half == 0, half == 1), _effect(word, half == 2, half == 3)]


def _least_effect(within: list[float], between: list[float]) -> float:
    """The effect that counts as large, from those of frequent words within each text and between the two.

    The halves of a shuffled text hardly differ, so they alone would let every word pass.
    """
    measured = [effect for effect in within if not np.isnan(effect)]
    by_halves = np.percentile(measured, _WITHIN_PERCENTILE) if measured else 0
    by_typical_word = _TIMES_TYPICAL * np.median(between) if between else 0
    return float(max(by_halves, by_typical_word))


def _permuted_sides() -> np.ndarray:
    """The text, 0 or 1, that each part counts for. The first row is the truth, and each other row is a permutation.

    A permutation exchanges half of the two texts' parts.
    """
    half_of_the_parts = np.tile(np.arange(PARTS) % 2, (_PERMUTATIONS, 1))
    exchanged = np.random.default_rng(0).permuted(half_of_the_parts, axis=1)
    first_text = np.vstack([np.zeros(PARTS), exchanged])
    return np.hstack([first_text, 1 - first_text])


def _is_real(scores: np.ndarray) -> np.ndarray:
    """Whether each row's first score, which is the true one, beats nearly all the permutations of all the rows."""
    null_scores = np.sort(scores[:, 1:], axis=None)
    highest = null_scores[-_FALSE_POSITIVES * _PERMUTATIONS :]
    return scores[:, 0] > max(highest[0], _LEAST_THRESHOLD)


def _can_be_judged(uses: Uses) -> bool:
    parts = np.unique(uses.parts)
    in_first = int((parts < PARTS).sum())
    return len(parts) >= _FEWEST_PARTS and min(in_first, len(parts) - in_first) >= 2


def find_changes(words: Sequence[str], texts: WordUses) -> Changes:
    """Judge some words, which are given with the most frequent first."""
    sides = _permuted_sides()
    scores = np.full((len(words), len(sides)), -np.inf)
    effects = np.full(len(words), np.nan)
    within: list[float] = []
    between: list[float] = []
    with bar("Comparing", total=len(words), unit=" words") as progress:
        for row, word in enumerate(words):
            progress.update()
            uses = texts.uses(word)
            if not _can_be_judged(uses):
                continue
            by_part = _part_means(uses, texts.vectors(uses))
            scores[row] = separation(by_part.means, sides[:, by_part.parts])
            effects[row] = _effect(by_part, by_part.parts < PARTS, by_part.parts >= PARTS)
            if len(between) < _REFERENCE_WORDS:
                between.append(effects[row])
                within += _effects_within(by_part)
    least_effect = _least_effect(within, between)
    is_real = _is_real(scores)
    verdicts = is_real & (effects > least_effect)
    changed = [None if np.isnan(effect) else bool(verdict) for verdict, effect in zip(verdicts, effects, strict=True)]
    return Changes(changed, effects, least_effect, int(is_real.sum()))
