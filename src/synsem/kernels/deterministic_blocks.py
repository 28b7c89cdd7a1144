"""The CBOW family and skip-gram, trained a block of examples at a time (see deterministic.py).

In the CBOW family, all the contexts of a block are computed before any word vector changes. So the sums of equations
3, 8 and 9 can be taken from running totals, at a cost that does not grow with the window. With T[p] for the sum of the
vectors before place p, the window from `start` to `stop` around the place t sums to

    T[stop] - T[start] - (T[t + 1] - T[t])

Errors go back the same way. Each is added at its window's start and subtracted at its stop. The running total at a
word is then the sum of the errors of all the windows that hold it.

In skip-gram, a word lies in the windows of several partitions. So each member has its own rows of the gradient buffer
`team.buffer`, one for each example in or near the block, and there it sums the changes to that example's word. The sums
are in fixed-point numbers, whose total does not depend on who added what.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.cbow import (
    SEMANTIC,
    SYNTACTIC,
    Encoder,
    Lookup,
    Range,
    coming,
    learn_outputs,
    list_bag,
    place_sequence,
    rate_at,
    update_sequence,
    vector,
    window_place,
)
from synsem.kernels.deterministic import Member, Schedule, Team, apply_top_changes, column_range, train_partitions
from synsem.kernels.examples import Examples
from synsem.kernels.prefetch import WORDS_AHEAD, fetch_examples
from synsem.kernels.simd import (
    LINE,
    Ptr,
    add_fixed,
    fma,
    from_fixed,
    load,
    prefetch,
    prefetch_to_read,
    row,
    shift,
    splat,
    store,
)
from synsem.kernels.skipgram import learn_window
from synsem.kernels.tables import clear, fetch


class _Part(NamedTuple):
    """One thread's part in the sums of one table of vectors."""

    lookup: Lookup
    columns: Range
    buffer: Ptr  # where the first example's sum lies
    stride: int  # floats from one example's sum to the next
    shares: np.ndarray  # for each word of the text, the share of its change that it takes


@inline
def _at(ring: np.ndarray, place: int) -> Ptr:
    return row(ring, place & (len(ring) - 1))


@inline
def _sums(part: _Part, encoder: Encoder, examples: Examples, among: Range, ring: np.ndarray) -> None:
    """Write the sum of each example's window. The ring holds the running totals T."""
    spans, words = examples.spans, examples.words
    left, right = part.columns
    place = max(spans[among[0], 0] - encoder.window, 0)
    clear(_at(ring, place), left, right)
    for t in range(among[0], among[1]):
        fetch_examples(examples, t)
        target, start, stop = spans[t, 0], spans[t, 1], spans[t, 2]
        while place < min(target + encoder.window + 1, len(words)):
            own, later = vector(part.lookup, words[np.uint64(place)]), coming(part.lookup, examples, place)
            for i in range(left, right, LINE):
                prefetch(later, i)
                store(_at(ring, place + 1), i, load(_at(ring, place), i) + load(own, i))
            place += 1
        buffered = shift(part.buffer, (t - among[0]) * part.stride)
        scale = np.float32(1 / (stop - start - 1) if encoder.average else 1)
        for i in range(left, right, LINE):
            prefetch(buffered, i + WORDS_AHEAD * part.stride)
            before = load(_at(ring, target), i) - load(_at(ring, start), i)
            after = load(_at(ring, stop), i) - load(_at(ring, target + 1), i)
            store(buffered, i, (before + after) * scale)


@inline
def _take_total(part: _Part, examples: Examples, place: int, ring: np.ndarray) -> None:
    """Add the running total of the errors to the word at `place`, and carry it on to the next place."""
    own, share = vector(part.lookup, examples.words[np.uint64(place)]), part.shares[np.uint64(place)]
    for i in range(part.columns[0], part.columns[1], LINE):
        errors = load(_at(ring, place), i)
        store(own, i, fma(errors, share, load(own, i)))
        store(_at(ring, place + 1), i, load(_at(ring, place + 1), i) + errors)
        store(_at(ring, place), i, splat(0.0))


@inline
def _scatter(part: _Part, encoder: Encoder, examples: Examples, among: Range, ring: np.ndarray) -> None:
    """Add each example's error to the vectors that `_sums` summed for it."""
    spans = examples.spans
    left, right = part.columns
    place = max(spans[among[0], 0] - encoder.window, 0)
    for k in range(len(ring)):
        clear(row(ring, k), left, right)
    for t in range(among[0], among[1]):
        target, start, stop = spans[t, 0], spans[t, 1], spans[t, 2]
        while place < target - encoder.window:  # no later window holds this word
            _take_total(part, examples, place, ring)
            place += 1
        own = vector(part.lookup, examples.words[np.uint64(target)])
        later = coming(part.lookup, examples, target)
        buffered = shift(part.buffer, (t - among[0]) * part.stride)
        share = part.shares[np.uint64(target)]
        for i in range(left, right, LINE):
            prefetch(buffered, i + WORDS_AHEAD * part.stride)
            prefetch(later, i)
            error = load(buffered, i)
            store(_at(ring, start), i, load(_at(ring, start), i) + error)
            store(_at(ring, stop), i, load(_at(ring, stop), i) - error)
            store(own, i, fma(error, -share, load(own, i)))  # the target is not in its own window
    for rest in range(place, min(spans[among[1] - 1, 0] + encoder.window + 1, len(examples.words))):
        _take_total(part, examples, rest, ring)


@inline
def _slots(part: _Part, examples: Examples, t: int, begin: int) -> Ptr:
    """Return where example t's s_i lie in the buffer, and prefetch a later example's slots and vector."""
    slots = shift(part.buffer, (t - begin) * part.stride)
    left, right = part.columns
    fetch(coming(part.lookup, examples, examples.spans[t, 0] + examples.around.shape[1] // 2), left, right)
    for position in range(examples.around.shape[1]):
        fetch(shift(slots, WORDS_AHEAD * part.stride + position * part.lookup.vectors.shape[1]), left, right)
    return slots


@inline
def _cbow_turn(
    schedule: Schedule, cuts: np.ndarray, turns: Range, turn: int, units: int, rate: float, member: Member
) -> float:
    buffer, order, begin = member.team.buffer, schedule.order, cuts[0]
    fetch(row(buffer, order[min(turn + 2, cuts[-1] - 1)] - begin), 0, buffer.shape[1])
    context = row(buffer, order[turn] - begin)
    return learn_outputs(context, member.table, member.encoder, member.scratch, units, rate, schedule.rare)


@hot_kernel
def train_cbow_blocks(schedule: Schedule, member: Member) -> float:
    """One member's part in a chunk. An example's row of `team.buffer` holds its context, and later its error."""
    examples = schedule.examples
    encoder, table, scratch, team = member
    width, semantic_width = table.shape[1], encoder.semantic.vectors.shape[1]
    contexts = row(team.buffer, 0)
    columns = column_range(semantic_width, team.member, team.size)
    semantic = _Part(encoder.semantic, columns, contexts, width, examples.shares[SEMANTIC])
    columns = column_range(encoder.syntactic.vectors.shape[1], team.size - 1 - team.member, team.size)
    syntactic = _Part(encoder.syntactic, columns, shift(contexts, semantic_width), width, examples.shares[SYNTACTIC])
    count = len(examples.spans)
    loss = 0.0
    for number in range(len(schedule.cuts)):
        cuts = schedule.cuts[number]
        begin, end = cuts[0], cuts[-1]
        among = begin, end
        for subspace, part in enumerate((semantic, syntactic)):
            if subspace == SYNTACTIC and encoder.ordered:
                for t in range(begin, end):
                    place_sequence(_slots(part, examples, t, begin), encoder, examples, t, part.columns)
            elif part.columns[0] < part.columns[1]:
                _sums(part, encoder, examples, among, scratch.ring)

        loss += train_partitions(_cbow_turn, schedule, cuts, member)

        for subspace, part in enumerate((semantic, syntactic)):
            if subspace == SYNTACTIC and encoder.ordered:
                for t in range(begin, end):
                    rate = rate_at(schedule.rates, t, count)
                    update_sequence(_slots(part, examples, t, begin), encoder, examples, t, rate, part.columns)
            elif part.columns[0] < part.columns[1]:
                _scatter(part, encoder, examples, among, scratch.ring)
        apply_top_changes(team, table)
    return loss


@inline
def _buffer_row(team: Team, member: int, t: int, first: int) -> int:
    """A member's row of the buffer for example t, where its first row is for example `first`."""
    return member * (len(team.buffer) // team.size) + t - first


@inline
def _fetch_buffer(team: Team, lookup: Lookup, examples: Examples, among: Range, first: int) -> None:
    for t in range(among[0], among[1]):
        word = vector(lookup, examples.words[examples.spans[t, 0]])
        buffered = row(team.buffer, _buffer_row(team, team.member, t, first))
        for i in range(0, team.buffer.shape[1], LINE):
            prefetch_to_read(word, i)
            prefetch(buffered, i)


@inline
def _list_buffer_rows(changes: np.ndarray, team: Team, examples: Examples, t: int, first: int) -> None:
    """Write the offsets in the buffer for the words in example t's window."""
    target, start, stop = examples.spans[t, 0], examples.spans[t, 1], examples.spans[t, 2]
    for k in range(stop - start - 1):
        other = t + window_place(start, target, k) - target
        changes[k] = _buffer_row(team, team.member, other, first) * team.buffer.shape[1]


@inline
def _apply_word_changes(
    team: Team, shares: np.ndarray, lookup: Lookup, examples: Examples, first: int, stop: int
) -> None:
    """Add all the members' buffered changes to the words of examples `first` to `stop`, in this thread's columns."""
    width = team.buffer.shape[1]
    left, right = column_range(width, team.member, team.size)
    for t in range(max(first, 0), stop):
        place = examples.spans[t, 0]
        own, later = vector(lookup, examples.words[place]), coming(lookup, examples, place)
        for i in range(left, right, LINE):
            prefetch(later, i)
            change = splat(0.0)
            for member in range(team.size):
                buffered = row(team.buffer, _buffer_row(team, member, t, first))
                prefetch(buffered, i + WORDS_AHEAD * width)
                change = add_fixed(change, load(buffered, i))
                store(buffered, i, splat(0.0))
            store(own, i, fma(from_fixed(change), shares[place], load(own, i)))


@inline
def _skipgram_turn(
    schedule: Schedule, cuts: np.ndarray, turns: Range, turn: int, units: int, rate: float, member: Member
) -> float:
    examples, order = schedule.examples, schedule.order
    encoder, table, scratch, team = member
    lookup = encoder.semantic
    t = order[turn]
    first = cuts[0] - encoder.window  # the example that has the first row of the buffer
    beyond = encoder.window + 1
    fetched = order[min(turn + 1, turns[1] - 1)] if turn > turns[0] else t  # the last turn reached this one's window
    reach = min(order[min(turn + 2, turns[1] - 1)] + beyond, len(examples.spans))
    _fetch_buffer(team, lookup, examples, (fetched + beyond, reach), first)
    fetch_examples(examples, t)
    words = list_bag(scratch.bags[0], lookup, examples, t)
    _list_buffer_rows(scratch.bags[1], team, examples, t, first)
    return learn_window(lookup.vectors, team.buffer, table, scratch, words, units, rate, schedule.rare, True)


@hot_kernel
def train_skipgram_blocks(schedule: Schedule, member: Member) -> float:
    """One member's part in a chunk."""
    examples = schedule.examples
    encoder, table, _, team = member
    loss = 0.0
    for number in range(len(schedule.cuts)):
        cuts = schedule.cuts[number]
        loss += train_partitions(_skipgram_turn, schedule, cuts, member)
        first, stop = cuts[0] - encoder.window, min(cuts[-1] + encoder.window, len(examples.spans))
        _apply_word_changes(team, examples.shares[SEMANTIC], encoder.semantic, examples, first, stop)
        apply_top_changes(team, table)
    return loss
