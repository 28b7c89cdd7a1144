"""The output layer of the CBOW family. A unit is a node of the Huffman tree or, with negative sampling, a word.

A unit with vector n answers 1 with probability p = logistic(n . context) (MS15 equation 4). The loss is -log of
the probability of the right answer, the label (equation 5). With g = rate * (label - p), one SGD step is

    error += g * n,    n += g * context

where `error` is the change that the caller then makes to the vectors behind the context.
"""

from typing import Any

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import Rare, next_rare
from synsem.kernels.logistic import logistic
from synsem.kernels.simd import LINE, Ptr, distance, fma, load, prefetch, row, shift, splat, store, totals
from synsem.kernels.work import ERROR, SCORES, SIGNS, ZEROS, Work

TOGETHER = 6  # units in one loop over the columns, such as a target and its five negatives


@inline
def list_units(work: Work, table: np.ndarray, examples: Examples, t: int) -> int:
    """Write the offsets and signs of example t's units, and count them. The sign is +1 for label 1, and else -1."""
    first, signs = examples.starts[t], row(work.numbers, SIGNS)
    count = examples.starts[t + 1] - first
    for j in range(count):
        output = examples.outputs[np.uint64(first + j)]
        work.units[j] = work.unit_changes[j] = (output >> 1) * table.shape[1]
        signs[j] = 2 * (output & 1) - 1
    store(signs, count, splat(0.0))  # units are taken several at a time, so the last group is filled up with zeros
    for j in range(np.uint64(count), np.uint64(count + TOGETHER)):
        work.units[j] = work.unit_changes[j] = distance(row(table, 0), row(work.numbers, ZEROS))
    return count


@inline
def three(table: np.ndarray, offsets: np.ndarray, k: int) -> tuple[Ptr, Ptr, Ptr]:
    """The rows at three offsets, from the kth on."""
    first, a, b, c = row(table, 0), offsets[np.uint64(k)], offsets[np.uint64(k + 1)], offsets[np.uint64(k + 2)]
    return shift(first, a), shift(first, b), shift(first, c)


@inline
def _six(table: np.ndarray, offsets: np.ndarray, k: int) -> tuple[Ptr, ...]:
    return three(table, offsets, k) + three(table, offsets, k + 3)


@inline
def _score(context: Ptr, n: Any, scores: Ptr, width: int, later: Ptr) -> None:
    """n . context for six units. The row `later` is prefetched meanwhile."""
    a = b = c = d = e = f = splat(0.0)
    for i in range(0, width, LINE):
        prefetch(later, i)
        h = load(context, i)
        a, b, c = fma(load(n[0], i), h, a), fma(load(n[1], i), h, b), fma(load(n[2], i), h, c)
        d, e, f = fma(load(n[3], i), h, d), fma(load(n[4], i), h, e), fma(load(n[5], i), h, f)
    store(scores, 0, totals(a, b, c, d))
    store(scores, 4, totals(e, f, e, f))


@inline
def _step(context: Ptr, n: Any, changed: Any, g: Ptr, before: Ptr, after: Ptr, width: int, later: Ptr) -> None:
    """after = before + g * n, and changed += g * context, for six units. The row `later` is prefetched meanwhile."""
    held = g[0], g[1], g[2], g[3], g[4], g[5]
    for i in range(0, width, LINE):
        prefetch(later, i)
        h, error = load(context, i), load(before, i)
        for k in range(TOGETHER):
            error = fma(load(n[k], i), held[k], error)
            store(changed[k], i, fma(h, held[k], load(changed[k], i)))
        store(after, i, error)


@inline
def learn(context: Ptr, table: np.ndarray, work: Work, count: int, rate: float, rare: Rare) -> float:
    """Take that step for the `count` units in `work`, replace the context with the error, and return the loss."""
    width, scores, error = table.shape[1], row(work.numbers, SCORES), row(work.numbers, ERROR)
    for j in range(0, count, TOGETHER):
        _score(context, _six(table, work.units, j), shift(scores, j), width, next_rare(work, rare, table))
    loss = logistic(scores, row(work.numbers, SIGNS), count, count, rate)
    for j in range(0, count, TOGETHER):
        n, g, later = _six(table, work.units, j), shift(scores, j), next_rare(work, rare, table)
        before, after = error if j else row(work.numbers, ZEROS), error if j + TOGETHER < count else context
        if work.unit_changes[np.uint64(j)] == work.units[np.uint64(j)]:  # none is noted, so each is loaded only once
            _step(context, n, n, g, before, after, width, later)
        else:
            _step(context, n, _six(table, work.unit_changes, j), g, before, after, width, later)
    return loss
