"""The models of cbow.py, trained a block of examples at a time (see team.py).

All the contexts of a block are computed before any word vector changes. So the sums of equations 3, 8 and 9 can be
taken from running totals, at a cost that does not grow with the window. With T[p] for the sum of the vectors before
place p, the window from `start` to `stop` around the place t sums to

    T[stop] - T[start] - (T[t + 1] - T[t])

Errors go back the same way. Each is added at its window's start and subtracted at its stop. The running total at a
word is then the sum of the errors of all the windows that hold it.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.arithmetic import clear, fetch
from synsem.kernels.cbow import Block, Encoder, Range, coming, place_sequence, rate_at, update_sequence, vector
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import WORDS_AHEAD, Rare, fetch_examples, look_ahead
from synsem.kernels.output import learn, list_units
from synsem.kernels.plans import Plan
from synsem.kernels.simd import LINE, Ptr, fma, load, prefetch, row, shift, splat, store
from synsem.kernels.team import Team, claim, exact_addend, meet, note_top, settle_top, share
from synsem.kernels.work import Work


class _Part(NamedTuple):
    """One thread's part in the sums of one table of vectors."""

    block: Block
    columns: Range
    notes: Ptr  # where the first example's sum lies
    stride: int  # floats from one example's sum to the next
    steps: np.ndarray  # for each word of the text, the share of its change that it takes


@inline
def _at(ring: np.ndarray, place: int) -> Ptr:
    return row(ring, place & (len(ring) - 1))


@inline
def _sums(part: _Part, encoder: Encoder, examples: Examples, among: Range, ring: np.ndarray) -> None:
    """Write the sum of each example's window. The ring holds the running totals T."""
    spans, words, (left, right) = examples.spans, examples.words, part.columns
    place = max(spans[among[0], 0] - encoder.window, 0)
    clear(_at(ring, place), left, right)
    for t in range(among[0], among[1]):
        fetch_examples(examples, t)
        target, start, stop = spans[t, 0], spans[t, 1], spans[t, 2]
        while place < min(target + encoder.window + 1, len(words)):
            own, later = vector(part.block, words[np.uint64(place)]), coming(part.block, examples, place)
            for i in range(left, right, LINE):
                prefetch(later, i)
                store(_at(ring, place + 1), i, load(_at(ring, place), i) + load(own, i))
            place += 1
        note = shift(part.notes, (t - among[0]) * part.stride)
        scale = np.float32(1 / (stop - start - 1) if encoder.average else 1)
        for i in range(left, right, LINE):
            prefetch(note, i + WORDS_AHEAD * part.stride)
            before = load(_at(ring, target), i) - load(_at(ring, start), i)
            after = load(_at(ring, stop), i) - load(_at(ring, target + 1), i)
            store(note, i, (before + after) * scale)


@inline
def _take_total(part: _Part, examples: Examples, place: int, ring: np.ndarray) -> None:
    """Add the running total of the errors to the word at `place`, and carry it on to the next place."""
    own, step = vector(part.block, examples.words[np.uint64(place)]), part.steps[np.uint64(place)]
    for i in range(part.columns[0], part.columns[1], LINE):
        errors = load(_at(ring, place), i)
        store(own, i, fma(errors, step, load(own, i)))
        store(_at(ring, place + 1), i, load(_at(ring, place + 1), i) + errors)
        store(_at(ring, place), i, splat(0.0))


@inline
def _spread(part: _Part, encoder: Encoder, examples: Examples, among: Range, ring: np.ndarray) -> None:
    """Add each example's error to the vectors that `_sums` summed for it."""
    spans, (left, right) = examples.spans, part.columns
    place = max(spans[among[0], 0] - encoder.window, 0)
    for k in range(len(ring)):
        clear(row(ring, k), left, right)
    for t in range(among[0], among[1]):
        target, start, stop = spans[t, 0], spans[t, 1], spans[t, 2]
        while place < target - encoder.window:  # no later window holds this word
            _take_total(part, examples, place, ring)
            place += 1
        own, later = vector(part.block, examples.words[np.uint64(target)]), coming(part.block, examples, target)
        note, step = shift(part.notes, (t - among[0]) * part.stride), part.steps[np.uint64(target)]
        for i in range(left, right, LINE):
            prefetch(note, i + WORDS_AHEAD * part.stride)
            prefetch(later, i)
            error = load(note, i)
            store(_at(ring, start), i, load(_at(ring, start), i) + error)
            store(_at(ring, stop), i, load(_at(ring, stop), i) - error)
            store(own, i, fma(error, -step, load(own, i)))  # the target is not in its own window
    for rest in range(place, min(spans[among[1] - 1, 0] + encoder.window + 1, len(examples.words))):
        _take_total(part, examples, rest, ring)


@inline
def _slots(part: _Part, examples: Examples, t: int, begin: int) -> Ptr:
    """Return where example t's s_i lie in the notes, and prefetch a later example's slots and vector."""
    slots, (left, right) = shift(part.notes, (t - begin) * part.stride), part.columns
    fetch(coming(part.block, examples, examples.spans[t, 0] + examples.around.shape[1] // 2), left, right)
    for position in range(examples.around.shape[1]):
        fetch(shift(slots, WORDS_AHEAD * part.stride + position * part.block.vectors.shape[1]), left, right)
    return slots


@hot_kernel
def train_cbow_blocks(
    examples: Examples,
    rare: Rare,
    rates: tuple[float, float],
    plan: Plan,
    encoder: Encoder,
    table: np.ndarray,
    work: Work,
    team: Team,
) -> float:
    """One member's part in `train_cbow`. An example's row of `team.notes` holds its context, and later its error."""
    notes, width, half = team.notes, table.shape[1], encoder.semantic.vectors.shape[1]
    first = _Part(encoder.semantic, share(half, team.member, team.size), row(notes, 0), width, plan.steps[0])
    columns = share(encoder.syntactic.vectors.shape[1], team.size - 1 - team.member, team.size)
    second = _Part(encoder.syntactic, columns, shift(row(notes, 0), half), width, plan.steps[1])
    count, loss = len(examples.spans), 0.0
    for number in range(len(plan.cuts)):
        cuts = plan.cuts[number]
        among = begin, end = cuts[0], cuts[-1]
        for k, part in enumerate((first, second)):
            if k and encoder.ordered:
                for t in range(begin, end):
                    place_sequence(_slots(part, examples, t, begin), encoder, examples, t, part.columns)
            elif part.columns[0] < part.columns[1]:
                _sums(part, encoder, examples, among, work.ring)
        meeting = meet(team)

        for attempt in range(len(cuts) - 1):
            start, stop = claim(team, cuts, attempt, meeting)
            for turn in range(start, stop):
                t = plan.order[turn]
                fetch(row(notes, plan.order[min(turn + 2, end - 1)] - begin), 0, width)
                look_ahead(work, rare, turn)
                units = list_units(work, table, examples, t)
                note_top(work, table, examples, t, team)
                loss += exact_addend(learn(row(notes, t - begin), table, work, units, rate_at(rates, t, count), rare))
        meet(team)

        for k, part in enumerate((first, second)):
            if k and encoder.ordered:
                for t in range(begin, end):
                    rate = rate_at(rates, t, count)
                    update_sequence(_slots(part, examples, t, begin), encoder, examples, t, rate, part.columns)
            elif part.columns[0] < part.columns[1]:
                _spread(part, encoder, examples, among, work.ring)
        settle_top(team, table)
    return loss
