"""Skip-gram: each word of a window predicts the target, all in one step of three small matrix products.

With X the window's vectors, N the target's output units and G = rate * (label - logistic(X N')):
X += G N and N += G' X. Pair by pair, as in word2vec, it is `train_cbow` on one-word windows.
"""

from typing import Any

import numpy as np

from synsem.jit import hot_kernel, inline
from synsem.kernels.arithmetic import add_scaled, clear, fetch
from synsem.kernels.examples import Examples
from synsem.kernels.output import logistic, set_signs
from synsem.kernels.simd import (
    HALF,
    SIZED,
    Ptr,
    distance,
    fma,
    load8,
    prefetch,
    row,
    shift,
    splat8,
    store,
    totals,
)
from synsem.kernels.team import LANES, Team, exact_addend, meet, settle_top, share

STRIP = 32  # columns updated together: three rows of them fill the registers, and all stay in the first cache


def _strip_update(size: int) -> Any:
    load, splat = SIZED[size]

    @inline
    def product(base: Ptr, rows: np.ndarray, count: int, g: Ptr, across: int, step: int) -> Any:
        """For r = 0, 1 and 2, the sum over k of g[r * across + k * step] * base[rows[k]:]."""
        p = q = r = splat(0.0)
        for k in range(count):
            source = load(base, rows[np.uint64(k)])
            p, q, r = fma(source, g[0], p), fma(source, g[across], q), fma(source, g[2 * across], r)
            g = shift(g, step)
        return p, q, r

    @inline
    def add(base: Ptr, offset: int, change: Any) -> None:
        store(base, offset, load(base, offset) + change)

    @inline
    def update(x: Ptr, n: Ptr, x_out: Ptr, rows: Any, counts: Any, g: Ptr, stride: int, spare: Ptr) -> None:
        """One strip of both updates. Spare columns of G go to a row that nobody reads."""
        for k in range(0, counts[0], 3):
            p, q, r = product(n, rows[1], counts[1], shift(g, k * stride), stride, 1)
            store(spare, k * STRIP, p)
            store(spare, (k + 1) * STRIP, q)
            store(spare, (k + 2) * STRIP, r)
        for j in range(0, counts[1], 3):
            p, q, r = product(x, rows[0], counts[0], shift(g, j), 1, stride)
            add(n, rows[3][j], p)
            add(n, rows[3][j + 1], q)
            add(n, rows[3][j + 2], r)
        for k in range(counts[0]):
            add(x_out, rows[2][k], load(spare, k * STRIP))

    return update


_update16, _update32 = _strip_update(16), _strip_update(32)


@inline
def _score(x: Ptr, n: Ptr, rows: Any, counts: Any, width: int, scores: Ptr, stride: int) -> None:
    """X N' in tiles of three by four, which fill the registers. A short tile repeats its last row."""
    xs, ns, coming = rows[0], rows[1], counts[2]
    for j in range(0, counts[1], 4):
        a, b, c, d = shift(n, ns[j]), shift(n, ns[j + 1]), shift(n, ns[j + 2]), shift(n, ns[j + 3])
        for k in range(0, counts[0], 3):
            p, q, r = shift(x, xs[k]), shift(x, xs[k + 1]), shift(x, xs[k + 2])
            coming = max(coming - 1, 0)
            later = shift(n, rows[4][coming])
            pa = pb = pc = pd = qa = qb = qc = qd = ra = rb = rc = rd = splat8(0.0)
            for i in range(0, width, HALF):
                prefetch(later, i)
                u, v, w = load8(p, i), load8(q, i), load8(r, i)
                unit = load8(a, i)
                pa, qa, ra = fma(u, unit, pa), fma(v, unit, qa), fma(w, unit, ra)
                unit = load8(b, i)
                pb, qb, rb = fma(u, unit, pb), fma(v, unit, qb), fma(w, unit, rb)
                unit = load8(c, i)
                pc, qc, rc = fma(u, unit, pc), fma(v, unit, qc), fma(w, unit, rc)
                unit = load8(d, i)
                pd, qd, rd = fma(u, unit, pd), fma(v, unit, qd), fma(w, unit, rd)
            store(scores, k * stride + j, totals(pa, pb, pc, pd))
            store(scores, (k + 1) * stride + j, totals(qa, qb, qc, qd))
            store(scores, (k + 2) * stride + j, totals(ra, rb, rc, rd))


@hot_kernel
def train_skipgram(
    examples: Examples,
    vectors: np.ndarray,
    table: np.ndarray,
    rates: tuple[float, float],
    scratch: np.ndarray,
    rows: tuple[np.ndarray, ...],
    window: int,
    team: Team,
) -> float:
    """SGD at a rate that falls from rates[0] to rates[1]; returns the summed loss.

    `scratch` has five rows: scores, their signs, one context's signs, a strip, and waste. `rows` has five
    lists of offsets: of X, of N, of where their changes go, and of the next example's units.
    """
    scores, signs, labels, spare = row(scratch, 0), row(scratch, 1), row(scratch, 2), row(scratch, 3)
    waste = row(scratch, 4)
    words, spans, outputs = examples.words, examples.spans, examples.outputs
    count, width = len(spans), vectors.shape[1]
    slope = (rates[1] - rates[0]) / max(count, 1)
    block, depth = team.block or max(count, 1), len(team.notes) // LANES
    x, n, x_out = row(vectors, 0), row(table, 0), row(team.notes if team.block else vectors, 0)
    pending = distance(n, row(team.pending, 0))
    loss, turn, fetched = 0.0, 0, 0
    for begin in range(0, count, block):
        end = min(begin + block, count)
        # Lines of one word make no example, so notes are numbered by example, not by place in `words`.
        lowest = begin - window
        while turn < len(team.mine) and team.mine[turn] < end:
            t = team.mine[turn]
            turn += 1
            after, lane = team.mine[min(turn, len(team.mine) - 1)], examples.lanes[t]
            contexts = 0
            for place in range(spans[t, 1], spans[t, 2]):
                rows[0][contexts] = words[place] * width
                note = lane * depth + t + place - spans[t, 0] - lowest
                rows[2][contexts] = note * width if team.block else rows[0][contexts]
                contexts += place != spans[t, 0]
            rows[0][contexts] = rows[0][contexts + 1] = rows[0][contexts - 1]
            first = examples.starts[t]
            units = examples.starts[t + 1] - first
            for j in range(units + 3):
                node = outputs[first + min(j, units - 1)] >> 1
                rows[1][j] = node * width
                rows[3][j] = pending + (lane * team.top + node) * width if node < team.top else node * width
            rows[3][units] = rows[3][units + 1] = distance(n, waste)
            coming = examples.starts[after + 1] - examples.starts[after]
            for j in range(coming):
                rows[4][j] = (outputs[examples.starts[after] + j] >> 1) * width
            while fetched < min(spans[after, 0] + window + 1, len(words)):
                fetch(row(vectors, words[fetched]), 0, width)
                fetched += 1

            counts, stride = (contexts, units, coming), (units + 3) // 4 * 4
            _score(x, n, rows, counts, width, scores, stride)
            set_signs(labels, outputs, first, units)
            for k in range(contexts):
                for j in range(0, stride, HALF):
                    store(signs, k * stride + j, load8(labels, j))
            rate = np.float32(rates[0] + slope * t)
            loss += exact_addend(logistic(scores, signs, contexts * stride, contexts * units, rate))
            for column in range(0, width, STRIP):
                strips = shift(x, column), shift(n, column), shift(x_out, column)
                if column + STRIP <= width:
                    _update32(*strips, rows, counts, scores, stride, spare)
                else:
                    _update16(*strips, rows, counts, scores, stride, spare)
        if team.block:
            meet(team)
            start, stop = share(width, team.member, team.size)
            for t in range(max(lowest, 0), min(end + window, count)):
                for lane in range(LANES):
                    change = row(team.notes, lane * depth + t - lowest)
                    fetch(shift(change, 2 * width), start, stop)
                    add_scaled(row(vectors, words[spans[t, 0]]), 1.0, change, start, stop)
                    clear(change, start, stop)
            settle_top(team, table)
            meet(team)
    return loss
