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

We call the b or l vectors the semantic block, and the s vectors (in CBOM, the r vectors) the syntactic block.
The blocks are laid end to end in one context vector, so every sum above is one dot product with a node's row.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.arithmetic import fetch
from synsem.kernels.copies import Copies, exchange
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import WORDS_AHEAD, Rare, fetch_examples, look_ahead
from synsem.kernels.output import learn, list_units
from synsem.kernels.simd import (
    LINE,
    STRIP,
    Ptr,
    Vec,
    address,
    fma,
    load,
    load_like,
    prefetch_to_read,
    row,
    shift,
    splat,
    splat_strip,
    store,
)
from synsem.kernels.work import CONTEXT, Work

Range = tuple[int, int]  # a start and a stop


class Block(NamedTuple):
    """One of the tables of input vectors: b, s, l or r."""

    vectors: np.ndarray  # no columns if the model lacks this block
    rows: np.ndarray  # for each word, its row of `vectors`: its own, its stem's or its suffix's


class Encoder(NamedTuple):
    """The input side of a model. It starts with its three blocks."""

    semantic: Block
    syntactic: Block
    anchors: Block  # CBSOWM's suffix vectors, the r of equation 11
    window: int  # the k of the sums
    ordered: bool  # the syntactic block holds s vectors, one for each position, and not a sum
    tie: float  # the lambda of equation 11
    average: bool  # take the mean in equations 3, 8 and 9; as in word2vec, the gradient is not divided too


@inline
def rate_at(rates: tuple[float, float], t: int, count: int) -> np.float32:
    return np.float32(rates[0] + (rates[1] - rates[0]) / count * t)


@inline
def vector(block: Block, word: int) -> Ptr:
    return row(block.vectors, block.rows[np.uint64(word)])


@inline
def coming(block: Block, examples: Examples, place: int) -> Ptr:
    """The vector of a word a little after `place`, which the caller should prefetch."""
    words, last = examples.words, len(examples.words) - 1
    prefetch_to_read(address(block.rows), words[np.uint64(min(place + 2 * WORDS_AHEAD, last))])
    return vector(block, words[np.uint64(min(place + WORDS_AHEAD, last))])


@inline
def list_bag(bag: np.ndarray, block: Block, examples: Examples, t: int) -> np.int64:
    """Write the offsets of the vectors in example t's window, and count them."""
    count = np.uint64(0)
    for place in range(examples.spans[t, 1], examples.spans[t, 2]):
        bag[count] = block.rows[np.uint64(examples.words[np.uint64(place)])] * block.vectors.shape[1]
        count += np.uint64(place != examples.spans[t, 0])
    return np.int64(count)


@inline
def _total(sums: Vec, column: Ptr, bag: np.ndarray, count: int) -> Vec:
    for k in range(count):
        sums = sums + load_like(sums, column, bag[k])
    return sums


@inline
def _sum(context: Ptr, block: Block, bag: np.ndarray, count: int, average: bool) -> None:
    """Equation 3, 8 or 9."""
    first, width, scale = row(block.vectors, 0), block.vectors.shape[1], np.float32(1 / count if average else 1)
    whole = width - width % STRIP
    for i in range(0, whole, STRIP):
        store(context, i, _total(splat_strip(0.0), shift(first, i), bag, count) * scale)
    if whole < width:
        store(context, whole, _total(splat(0.0), shift(first, whole), bag, count) * scale)


@inline
def _spread(error: Ptr, block: Block, bag: np.ndarray, count: int) -> None:
    """Add `error` to every vector that `_sum` summed, two at a time."""
    first = row(block.vectors, 0)
    for k in range(0, count, 2):
        one, other = shift(first, bag[np.uint64(k)]), shift(first, bag[np.uint64(min(k + 1, count - 1))])
        second = np.float32(k + 1 < count)
        for i in range(0, block.vectors.shape[1], LINE):
            change = load(error, i)
            store(one, i, load(one, i) + change)
            store(other, i, fma(change, second, load(other, i)))


@inline
def place_sequence(slots: Ptr, encoder: Encoder, examples: Examples, t: int, columns: Range) -> None:
    """Copy the given columns of each s_i into its slot of the context vector."""
    for position in range(examples.around.shape[1]):
        word, slot = examples.around[t, position], shift(slots, position * encoder.syntactic.vectors.shape[1])
        s, present = vector(encoder.syntactic, max(word, 0)), splat(word >= 0)
        for i in range(columns[0], columns[1], LINE):
            store(slot, i, load(s, i) * present)


@inline
def update_sequence(slots: Ptr, encoder: Encoder, examples: Examples, t: int, rate: float, columns: Range) -> None:
    """Add its slot of the error to each s_i, and take a step on equation 11, in the given columns."""
    pull = np.float32(rate * encoder.tie)
    for position in range(examples.around.shape[1]):
        word, slot = examples.around[t, position], shift(slots, position * encoder.syntactic.vectors.shape[1])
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


@hot_kernel
def train_cbow(
    examples: Examples,
    rare: Rare,
    rates: tuple[float, float],
    encoder: Encoder,
    table: np.ndarray,
    work: Work,
    copies: Copies,
) -> float:
    """Stochastic gradient descent (SGD) on O = sum -log(p) (equation 5), plus m for CBSOWM. Returns O alone.

    The rate falls linearly from rates[0] to rates[1]. `table` holds a row of n vectors for each output unit.
    """
    semantic, syntactic, context = encoder.semantic, encoder.syntactic, row(work.numbers, CONTEXT)
    second, columns = shift(context, semantic.vectors.shape[1]), (0, syntactic.vectors.shape[1])
    count, loss = len(examples.spans), 0.0
    for begin in range(0, count + copies.interval, copies.interval):  # an exchange comes first and last
        exchange(copies)
        for t in range(begin, min(begin + copies.interval, count)):
            rate, size = rate_at(rates, t, count), list_bag(work.bags[0], semantic, examples, t)
            _sum(context, semantic, work.bags[0], size, encoder.average)
            if encoder.ordered:
                place_sequence(second, encoder, examples, t, columns)
            elif columns[1]:
                _sum(second, syntactic, work.bags[1], list_bag(work.bags[1], syntactic, examples, t), encoder.average)

            for block in (semantic, syntactic):
                fetch(coming(block, examples, examples.spans[t, 0] + encoder.window), 0, block.vectors.shape[1])
            fetch_examples(examples, t)
            look_ahead(work, rare, t)
            loss += learn(context, table, work, list_units(work, table, examples, t), rate, rare)

            _spread(context, semantic, work.bags[0], size)
            if encoder.ordered:
                update_sequence(second, encoder, examples, t, rate, columns)
            elif columns[1]:
                _spread(second, syntactic, work.bags[1], size)
    return loss
