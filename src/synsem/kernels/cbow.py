"""CBOW, CSOW, CBSOW, CBOM and CBSOWM: the models of MS15 sections 2 and 3, with the paper's equation numbers.

Each model predicts a target word from the words at positions i = -k..k around it, i = 0 aside. A word has a bag
vector b and a sequence vector s, its stem has a vector l, and its suffix a vector r. Summed over the positions:

    b_context = sum_i b_i  (3)        l_context = sum_i l_i  (8)        r_context = sum_i r_i  (9)

A node of the Huffman tree has the vectors n, and chooses its branch 1 with probability p:

    CBOW     p = logistic(n . b_context)                              (4)
    CSOW     p = logistic(sum_i n_i . s_i)                            (6)
    CBSOW    p = logistic(n^b . b_context + sum_i n^s_i . s_i)        (7)
    CBOM     p = logistic(n^l . l_context + n^r . r_context)          (10)
    CBSOWM   equation 7 with b = l, and a penalty that pulls each word's s towards its suffix's r:
             m = sum_i lambda / 2 * |s_i - r_i|^2                     (11)

We call the b or l vectors semantic, and the s vectors (in CBOM, the r vectors) syntactic. They are laid end to end in
one context vector, so every sum above is one dot product with the row n of an output unit. A unit is a node or, with
negative sampling, a word. The loss is -log of the probability of its right answer, the label (equation 5). With
g = learning rate * (label - p), one update of stochastic gradient descent (SGD) is

    error += g * n,    n += g * context

and `error` is then added to the vectors behind the context. `learn_example`, the first function below, does this.

A vector that most examples use, such as the root's or the empty suffix's, takes only a share s of each update (the
setting `step_limit`). For a unit, the table holds n / sqrt(s), and its score is multiplied by that root, its scale.
The update above then moves n by s * g * context, with no more work in the loops over the columns. Its weights for a
sequence take a larger share.
"""

from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.examples import Examples, Huffman, Rates
from synsem.kernels.prefetch import WORDS_AHEAD, Rare, next_rare
from synsem.kernels.scratch import CONTEXT, ERROR, GAINS, SCORES, SIGNS, TOGETHER, ZEROS, Scratch, new_scratch
from synsem.kernels.simd import (
    LINE,
    STRIP,
    Ptr,
    Vec,
    address,
    at_least,
    distance,
    fma,
    load,
    load_like,
    prefetch,
    prefetch_to_read,
    row,
    shift,
    splat,
    splat_strip,
    store,
    totals,
)
from synsem.kernels.tables import dot, fetch, logistic

# The most used units take smaller updates. Their weights for the sequence vectors bear this many times the uses that
# weights for a bag do. With 1 they learn too slowly, and with 16 threads unsettle CSOW.
SEQUENCE_LEEWAY = 8
# An update moves a unit's score by g * |context|^2, and the logistic's slope is at most 1/4. So if the learning rate
# times that square passes this, the update can overshoot. Averaged windows invite such rates, and would then explode.
MAX_PUSH = 4

SEMANTIC, SYNTACTIC = range(2)  # the rows of `Examples.shares`

Range = tuple[int, int]  # a start and a stop


class Lookup(NamedTuple):
    """One of the tables of input vectors: b, s, l or r."""

    vectors: np.ndarray  # no columns if the model lacks them
    rows: np.ndarray  # for each word, its row of `vectors`: its own, its stem's or its suffix's


class Encoder(NamedTuple):
    """The input side of a model. It starts with its three tables."""

    semantic: Lookup
    syntactic: Lookup
    anchors: Lookup  # CBSOWM's suffix vectors, the r of equation 11
    window: int  # the k of the sums
    ordered: bool  # the syntactic table holds s vectors, one for each position, and not a sum
    tie: float  # the lambda of equation 11
    average: bool  # take the mean in equations 3, 8 and 9; as in word2vec, the gradient is not divided too


class Network(NamedTuple):
    """A whole model, as the threads that train it need to know it."""

    encoder: Encoder
    table: np.ndarray  # a row for each output unit
    tree: Huffman | None  # None for negative sampling
    partition_of: np.ndarray  # with a tree, each word's partition (see deterministic.py)
    in_groups: bool  # it is skip-gram, which takes a window's words in groups
    positions: int  # how many syntactic vectors a context has
    max_outputs: int  # of one example
    word_uses: np.ndarray  # for each word, the share of the examples whose target it is
    unit_uses: np.ndarray  # for each unit, the share that use it. The examples that reuse a negative count as one.
    word_shares: np.ndarray  # for each word's semantic and syntactic vector, the share of an update that it takes
    unit_shares: np.ndarray  # the same for each unit

    def loads(self, uses: np.ndarray) -> np.ndarray:
        """Given the first units' uses, how many full updates of a bag's weights each cache line of a row takes."""
        sequence = np.arange(0, self.table.shape[1], LINE) >= self.encoder.semantic.vectors.shape[1]
        leeway = np.where(sequence & self.encoder.ordered, SEQUENCE_LEEWAY, 1)
        moves = uses[:, None] * np.minimum(self.unit_shares[: len(uses), None] * leeway, 1)
        return moves / leeway if self.tree else moves

    def scratch(self) -> Scratch:
        return new_scratch(self.table.shape[1], self.max_outputs, self.encoder.window)


@inline
def learn_example(
    examples: Examples, t: int, rate: float, encoder: Encoder, table: np.ndarray, scratch: Scratch, rare: Rare
) -> float:
    """One update on example t's -log(p), by equation 4, 6, 7 or 10, and on m for CBSOWM. Returns -log(p) alone."""
    semantic, syntactic = encoder.semantic, encoder.syntactic
    context = row(scratch.numbers, CONTEXT)
    syntactic_context = shift(context, semantic.vectors.shape[1])
    syntactic_width = syntactic.vectors.shape[1]

    # The context of equation 7: b_context, followed by each s_i. CBOM has l_context and r_context.
    size = list_bag(scratch.bags[0], semantic, examples, t)
    _sum(context, semantic, scratch.bags[0], size, encoder.average)
    if encoder.ordered:
        place_sequence(syntactic_context, encoder, examples, t, (0, syntactic_width))
    elif syntactic_width:
        list_bag(scratch.bags[1], syntactic, examples, t)
        _sum(syntactic_context, syntactic, scratch.bags[1], size, encoder.average)

    for lookup in (semantic, syntactic):
        fetch(coming(lookup, examples, examples.spans[t, 0] + encoder.window), 0, lookup.vectors.shape[1])

    # p = logistic(n . context) for each output unit n. The units are updated, and the context becomes the error.
    units = list_units(scratch, table, examples, t)
    loss = learn_outputs(context, table, encoder, scratch, units, rate, rare)

    # The error goes back to the vectors that made the context.
    _scatter(context, semantic, scratch.bags[0], size, examples, t, SEMANTIC)
    if encoder.ordered:
        update_sequence(syntactic_context, encoder, examples, t, rate, (0, syntactic_width))
    elif syntactic_width:
        _scatter(syntactic_context, syntactic, scratch.bags[1], size, examples, t, SYNTACTIC)
    return loss


@inline
def rate_at(rates: Rates, t: int, count: int) -> np.float32:
    """The learning rate of example t, which falls linearly over a chunk of `count` examples."""
    return np.float32(rates[0] + (rates[1] - rates[0]) / count * t)


@inline
def vector(lookup: Lookup, word: int) -> Ptr:
    return row(lookup.vectors, lookup.rows[np.uint64(word)])


@inline
def coming(lookup: Lookup, examples: Examples, place: int) -> Ptr:
    """The vector of a word a little after `place`, which the caller should prefetch."""
    words, last = examples.words, len(examples.words) - 1
    prefetch_to_read(address(lookup.rows), words[np.uint64(min(place + 2 * WORDS_AHEAD, last))])
    return vector(lookup, words[np.uint64(min(place + WORDS_AHEAD, last))])


@inline
def list_bag(bag: np.ndarray, lookup: Lookup, examples: Examples, t: int) -> np.int64:
    """Write the offsets of the vectors in example t's window, and count them."""
    count = np.uint64(0)
    for place in range(examples.spans[t, 1], examples.spans[t, 2]):
        bag[count] = lookup.rows[np.uint64(examples.words[np.uint64(place)])] * lookup.vectors.shape[1]
        count += np.uint64(place != examples.spans[t, 0])
    return np.int64(count)


@inline
def _total(sums: Vec, column: Ptr, bag: np.ndarray, count: int) -> Vec:
    for k in range(count):
        sums = sums + load_like(sums, column, bag[k])
    return sums


@inline
def _sum(context: Ptr, lookup: Lookup, bag: np.ndarray, count: int, average: bool) -> None:
    """Equation 3, 8 or 9."""
    first, width = row(lookup.vectors, 0), lookup.vectors.shape[1]
    scale = np.float32(1 / count if average else 1)
    whole = width - width % STRIP
    for i in range(0, whole, STRIP):
        store(context, i, _total(splat_strip(0.0), shift(first, i), bag, count) * scale)
    if whole < width:
        store(context, whole, _total(splat(0.0), shift(first, whole), bag, count) * scale)


@inline
def window_place(start: int, target: int, k: int) -> int:
    """The place in the text of the kth word of a window, which skips its target."""
    return start + k + int(start + k >= target)


@inline
def _scatter(
    error: Ptr, lookup: Lookup, bag: np.ndarray, count: int, examples: Examples, t: int, subspace: int
) -> None:
    """Add its share of `error` to every vector that `_sum` summed for example t, two at a time."""
    first, shares = row(lookup.vectors, 0), row(examples.shares, subspace)
    target, start = examples.spans[t, 0], examples.spans[t, 1]
    for k in range(0, count, 2):
        last = min(k + 1, count - 1)
        one, other = shift(first, bag[np.uint64(k)]), shift(first, bag[np.uint64(last)])
        share = shares[window_place(start, target, k)]
        other_share = shares[window_place(start, target, last)] * np.float32(last > k)  # 0 if no other is left
        for i in range(0, lookup.vectors.shape[1], LINE):
            change = load(error, i)
            store(one, i, fma(change, share, load(one, i)))
            store(other, i, fma(change, other_share, load(other, i)))


@inline
def place_sequence(slots: Ptr, encoder: Encoder, examples: Examples, t: int, columns: Range) -> None:
    """Copy the given columns of each s_i into its slot of the context vector."""
    for position in range(examples.around.shape[1]):
        word = examples.around[t, position]
        slot = shift(slots, position * encoder.syntactic.vectors.shape[1])
        s = vector(encoder.syntactic, max(word, 0))
        present = splat(np.float32(word >= 0))  # a position with no word gets zeros
        for i in range(columns[0], columns[1], LINE):
            store(slot, i, load(s, i) * present)


@inline
def update_sequence(slots: Ptr, encoder: Encoder, examples: Examples, t: int, rate: float, columns: Range) -> None:
    """Add its slot of the error to each s_i, and descend the gradient of equation 11, in the given columns."""
    pull = np.float32(rate * encoder.tie)
    for position in range(examples.around.shape[1]):
        word = examples.around[t, position]
        slot = shift(slots, position * encoder.syntactic.vectors.shape[1])
        if word < 0:
            continue
        s = vector(encoder.syntactic, word)
        if encoder.tie:
            r = vector(encoder.anchors, word)
            for i in range(columns[0], columns[1], LINE):
                own, anchor = load(s, i), load(r, i)
                gap = own - anchor
                store(s, i, fma(gap, -pull, own + load(slot, i)))
                store(r, i, fma(gap, pull, anchor))
        else:
            for i in range(columns[0], columns[1], LINE):
                store(s, i, load(s, i) + load(slot, i))


@inline
def list_units(scratch: Scratch, table: np.ndarray, examples: Examples, t: int) -> int:
    """Write the offsets and signs of example t's units, and count them."""
    first, signs = examples.starts[t], row(scratch.numbers, SIGNS)
    count = examples.starts[t + 1] - first
    for j in range(count):
        output = examples.outputs[np.uint64(first + j)]
        scratch.units[j] = scratch.unit_changes[j] = (output >> 1) * table.shape[1]
        signs[j] = examples.signs[np.uint64(first + j)]
    store(signs, count, splat(0.0))  # units are taken several at a time, so the last group is filled up with zeros
    for j in range(np.uint64(count), np.uint64(count + TOGETHER)):
        scratch.units[j] = scratch.unit_changes[j] = distance(row(table, 0), row(scratch.numbers, ZEROS))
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
def _update(context: Ptr, n: Any, changed: Any, g: Ptr, gain: Ptr, errors: Any, columns: Range, later: Ptr) -> None:
    """errors[1] = errors[0] + g * n, and changed += gain * context, for six units. `later` is prefetched meanwhile."""
    held, gains = (g[0], g[1], g[2], g[3], g[4], g[5]), (gain[0], gain[1], gain[2], gain[3], gain[4], gain[5])
    for i in range(columns[0], columns[1], LINE):
        prefetch(later, i)
        h, error = load(context, i), load(errors[0], i)
        for k in range(TOGETHER):
            error = fma(load(n[k], i), held[k], error)
            store(changed[k], i, fma(h, gains[k], load(changed[k], i)))
        store(errors[1], i, error)


@inline
def _update_units(
    context: Ptr, table: np.ndarray, scratch: Scratch, j: int, factors: Any, errors: Any, columns: Range, later: Ptr
) -> None:
    """`_update` for the units from the jth on. The factors are its g and gain."""
    n, (g, gain) = _six(table, scratch.units, j), factors
    if scratch.unit_changes[np.uint64(j)] == scratch.units[np.uint64(j)]:  # none is buffered, so each is loaded once
        _update(context, n, n, g, gain, errors, columns, later)
    else:
        _update(context, n, _six(table, scratch.unit_changes, j), g, gain, errors, columns, later)


@inline
def _safe_rate(rate: float, context: Ptr, width: int, encoder: Encoder) -> np.float32:
    """The learning rate, lowered where an averaged context is so long that the update could overshoot."""
    if not encoder.average:
        return np.float32(rate)
    push = rate * dot(context, context, width)
    return np.float32(rate / max(1, push / MAX_PUSH))


@inline
def learn_outputs(
    context: Ptr, table: np.ndarray, encoder: Encoder, scratch: Scratch, count: int, rate: float, rare: Rare
) -> float:
    """Update the `count` units in `scratch`, replace the context with the error, and return the loss."""
    width, numbers = table.shape[1], scratch.numbers
    scores, signs = row(numbers, SCORES), row(numbers, SIGNS)
    gains, error = row(numbers, GAINS), row(numbers, ERROR)
    for j in range(0, count, TOGETHER):
        _score(context, _six(table, scratch.units, j), shift(scores, j), width, next_rare(scratch, rare, table))
    loss = logistic(scores, signs, count, count, _safe_rate(rate, context, width, encoder))
    edge = encoder.semantic.vectors.shape[1] if encoder.ordered else width  # where the sequence's weights start
    if edge < width:
        for j in range(0, count + TOGETHER, LINE):
            shares = load(signs, j) * load(signs, j)
            store(gains, j, load(scores, j) / at_least(shares, 1 / SEQUENCE_LEEWAY))
    for j in range(0, count, TOGETHER):
        g, later = shift(scores, j), next_rare(scratch, rare, table)
        error_so_far = error if j else row(numbers, ZEROS)
        new_error = error if j + TOGETHER < count else context  # the last units no longer need the context
        errors = error_so_far, new_error
        _update_units(context, table, scratch, j, (g, g), errors, (0, edge), later)
        if edge < width:
            _update_units(context, table, scratch, j, (g, shift(gains, j)), errors, (edge, width), later)
    return loss
