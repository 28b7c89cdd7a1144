"""Skip-gram: each word in the window predicts the target on its own, by p = logistic(n . x) for its vector x.

We take three words of a window at a time. Let the rows of X be their vectors, and the rows of N be the target's
output units (see output.py). With N' for the transpose, one SGD step on the sum of -log(p) is

    G = rate * (label - logistic(X N')),    X += G N,    N += G' X

Three words fill the CPU's registers, and each unit is loaded once for all three. Taking a whole window in one step
learns no more. word2vec goes word by word: for that, `exact_order` runs `train_cbow` on one-word windows.
"""

from typing import Any

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.arithmetic import fetch
from synsem.kernels.cbow import Encoder, coming, list_bag, rate_at
from synsem.kernels.copies import Copies, exchange
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import Rare, fetch_examples, look_ahead, next_rare
from synsem.kernels.logistic import logistic
from synsem.kernels.output import list_units, three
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
from synsem.kernels.work import GROUP_SIGNS, SCORES, SIGNS, Work

GROUP = 3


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
def _step(zero: Vec, i: int, x: Any, changed: Any, table: np.ndarray, work: Work, units: int, noted: bool) -> None:
    """X += G N and N += G' X, from column i on, in as many columns as the vector `zero` has."""
    p, q, r = load_like(zero, x[0], i), load_like(zero, x[1], i), load_like(zero, x[2], i)
    column, g = shift(row(table, 0), i), row(work.numbers, SCORES)
    dp = dq = dr = zero
    for j in range(units):
        keep_rolled()
        n, gp, gq, gr = load_like(zero, column, work.units[j]), g[GROUP * j], g[GROUP * j + 1], g[GROUP * j + 2]
        dp, dq, dr = fma(n, gp, dp), fma(n, gq, dq), fma(n, gr, dr)
        place = work.unit_changes[j] if noted else work.units[j]
        store(column, place, fma(r, gr, fma(q, gq, fma(p, gp, load_like(zero, column, place)))))
    for word, change in ((changed[0], dp), (changed[1], dq), (changed[2], dr)):
        before = load_like(zero, word, i)
        store(word, i, add_fixed(before, to_fixed(change)) if noted else before + change)


@inline
def learn_window(
    vectors: np.ndarray,
    notes: np.ndarray,
    table: np.ndarray,
    work: Work,
    words: int,
    units: int,
    rate: float,
    rare: Rare,
    noted: bool,
) -> float:
    """Train on the window and units that `work` lists. If `noted`, the second bag says where in `notes` changes go."""
    bag, changes, width = work.bags[0], work.bags[1 if noted else 0], table.shape[1]
    signs, scores, loss = row(work.numbers, GROUP_SIGNS), row(work.numbers, SCORES), 0.0
    for k in range(words, words + GROUP - 1):  # fill up the last group; a sign of 0 has no effect
        bag[k], changes[k] = bag[k - 1], changes[k - 1]
    for k in range(0, words, GROUP):
        x, present = three(vectors, bag, k), min(GROUP, words - k)
        if k == 0 or present < GROUP:
            for j in range(units):
                for word in range(GROUP):
                    signs[GROUP * j + word] = row(work.numbers, SIGNS)[j] * np.float32(word < present)
            store(signs, GROUP * units, splat(0.0))
        for j in range(0, units, 3):
            _score(x, three(table, work.units, j), shift(scores, GROUP * j), width, next_rare(work, rare, table))
        loss += logistic(scores, signs, GROUP * units, present * units, rate)
        changed, whole = three(notes, changes, k), width - width % STRIP
        for i in range(0, whole, STRIP):
            _step(splat_strip(0.0), i, x, changed, table, work, units, noted)
        if whole < width:
            _step(splat(0.0), whole, x, changed, table, work, units, noted)
    return loss


@hot_kernel
def train_skipgram(
    examples: Examples,
    rare: Rare,
    rates: tuple[float, float],
    encoder: Encoder,
    table: np.ndarray,
    work: Work,
    copies: Copies,
) -> float:
    """Train by SGD, at a rate that falls linearly from rates[0] to rates[1], and return the summed loss."""
    block, count, loss = encoder.semantic, len(examples.spans), 0.0
    for begin in range(0, count + copies.interval, copies.interval):  # an exchange comes first and last
        exchange(copies)
        for t in range(begin, min(begin + copies.interval, count)):
            fetch(coming(block, examples, examples.spans[t, 0] + encoder.window), 0, table.shape[1])
            fetch_examples(examples, t)
            look_ahead(work, rare, t)
            words, units = list_bag(work.bags[0], block, examples, t), list_units(work, table, examples, t)
            loss += learn_window(
                block.vectors, block.vectors, table, work, words, units, rate_at(rates, t, count), rare, False
            )
    return loss
