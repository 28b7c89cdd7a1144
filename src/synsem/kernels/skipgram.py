"""Skip-gram: each word in the window predicts the target on its own, by p = logistic(n . x) for its vector x.

We take three words of a window at a time. Let the rows of X be their vectors, and the rows of N be the target's
output units (see cbow.py). With N' for the transpose, one SGD update on the sum of -log(p) is

    G = learning rate * (label - logistic(X N')),    X += G N,    N += G' X

Three words fill the CPU's registers, and each unit is loaded once for all three. Taking a whole window in one update
learns no more. word2vec goes word by word: for that, `exact_order` trains CBOW on one-word windows.
"""

from typing import Any

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.cbow import Encoder, coming, list_bag, list_units, three
from synsem.kernels.examples import Examples
from synsem.kernels.prefetch import Rare, next_rare
from synsem.kernels.scratch import GROUP, GROUP_SIGNS, SCORES, SIGNS, Scratch
from synsem.kernels.simd import (
    REGISTER,
    STRIP,
    Ptr,
    Vec,
    add_fixed,
    fma,
    keep_rolled,
    load_like,
    load_register,
    prefetch,
    row,
    shift,
    splat,
    splat_register,
    splat_strip,
    store,
    to_fixed,
    total,
    totals,
)
from synsem.kernels.tables import fetch, logistic


@inline
def _score(x: Any, n: Any, scores: Ptr, width: int, later: Ptr) -> None:
    """X N' for three words and three units, written unit by unit. The row `later` is prefetched meanwhile."""
    pa = pb = pc = qa = qb = qc = ra = rb = rc = splat_register(0.0)
    for i in range(0, width, REGISTER):
        keep_rolled()
        prefetch(later, i)
        p, q, r = load_register(x[0], i), load_register(x[1], i), load_register(x[2], i)
        a, b, c = load_register(n[0], i), load_register(n[1], i), load_register(n[2], i)
        pa, qa, ra = fma(p, a, pa), fma(q, a, qa), fma(r, a, ra)
        pb, qb, rb = fma(p, b, pb), fma(q, b, qb), fma(r, b, rb)
        pc, qc, rc = fma(p, c, pc), fma(q, c, qc), fma(r, c, rc)
    store(scores, 0, totals(pa, qa, ra, pb))
    store(scores, 4, totals(qb, rb, pc, qc))
    scores[8] = total(rc)


@inline
def _update(
    zero: Vec, i: int, x: Any, changed: Any, table: np.ndarray, scratch: Scratch, units: int, buffered: bool
) -> None:
    """X += G N and N += G' X, from column i on, in as many columns as the vector `zero` has."""
    p, q, r = load_like(zero, x[0], i), load_like(zero, x[1], i), load_like(zero, x[2], i)
    column, g = shift(row(table, 0), i), row(scratch.numbers, SCORES)
    dp = dq = dr = zero
    for j in range(units):
        keep_rolled()
        n = load_like(zero, column, scratch.units[j])
        gp, gq, gr = g[GROUP * j], g[GROUP * j + 1], g[GROUP * j + 2]
        dp, dq, dr = fma(n, gp, dp), fma(n, gq, dq), fma(n, gr, dr)
        place = scratch.unit_changes[j] if buffered else scratch.units[j]
        store(column, place, fma(r, gr, fma(q, gq, fma(p, gp, load_like(zero, column, place)))))
    for word, change in ((changed[0], dp), (changed[1], dq), (changed[2], dr)):
        before = load_like(zero, word, i)
        store(word, i, add_fixed(before, to_fixed(change)) if buffered else before + change)


@inline
def learn_window(
    vectors: np.ndarray,
    buffer: np.ndarray,
    table: np.ndarray,
    scratch: Scratch,
    words: int,
    units: int,
    rate: float,
    rare: Rare,
    buffered: bool,
) -> float:
    """Train on the window and units in `scratch`. If `buffered`, the second bag says where in `buffer` changes go."""
    bag, changes, width = scratch.bags[0], scratch.bags[1 if buffered else 0], table.shape[1]
    signs, scores = row(scratch.numbers, GROUP_SIGNS), row(scratch.numbers, SCORES)
    loss = 0.0
    for k in range(words, words + GROUP - 1):  # fill up the last group; a sign of 0 has no effect
        bag[k], changes[k] = bag[k - 1], changes[k - 1]
    for k in range(0, words, GROUP):
        x, present = three(vectors, bag, k), min(GROUP, words - k)
        if k == 0 or present < GROUP:
            for j in range(units):
                for word in range(GROUP):
                    signs[GROUP * j + word] = row(scratch.numbers, SIGNS)[j] * np.float32(word < present)
            store(signs, GROUP * units, splat(0.0))
        for j in range(0, units, 3):
            _score(x, three(table, scratch.units, j), shift(scores, GROUP * j), width, next_rare(scratch, rare, table))
        loss += logistic(scores, signs, GROUP * units, present * units, rate)
        changed, whole = three(buffer, changes, k), width - width % STRIP
        for i in range(0, whole, STRIP):
            _update(splat_strip(0.0), i, x, changed, table, scratch, units, buffered)
        if whole < width:
            _update(splat(0.0), whole, x, changed, table, scratch, units, buffered)
    return loss


@inline
def learn_example(
    examples: Examples, t: int, rate: float, encoder: Encoder, table: np.ndarray, scratch: Scratch, rare: Rare
) -> float:
    """Make the updates for example t's window, and return their summed loss."""
    lookup = encoder.semantic
    fetch(coming(lookup, examples, examples.spans[t, 0] + encoder.window), 0, table.shape[1])
    words, units = list_bag(scratch.bags[0], lookup, examples, t), list_units(scratch, table, examples, t)
    return learn_window(lookup.vectors, lookup.vectors, table, scratch, words, units, rate, rare, False)
