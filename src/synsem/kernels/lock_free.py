"""Lock-free threads: each takes its own chunk of text, and changes the shared tables without waiting for the others.

A core that changes a row must first take it from the core that used it last, which is slow. So each thread has a
private copy of the rows that are used most, such as the top of the Huffman tree. It trains on those copies, and every
so often adds what they have learned to the shared rows. A single thread has no copies, and so does plain SGD.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels import cbow, skipgram, tables
from synsem.kernels.cbow import Encoder, Lookup, Network, rate_at
from synsem.kernels.examples import Chunks, Examples
from synsem.kernels.prefetch import Rare, fetch_examples, look_ahead, rare_rows
from synsem.kernels.scratch import Scratch
from synsem.kernels.simd import LINE, fma, load, row, store
from synsem.kernels.tables import fetch

# A round is the examples that all the threads take between two exchanges of their copies. It is so short that a row
# within the default `step_limit` takes the whole sum of its copies' changes, and so learns as it would on one thread.
ROUND = 4096
SHORTEST_INTERVAL = 512  # one thread's part of a round
HOT = 8  # a row is copied if a thread uses it this often in an interval
# Copies that all move from one value would overshoot if their changes were summed. So if a round uses a row more often
# than this, the row takes only so many uses' worth of the sum, but never less than the mean of the changes.
ROUND_USES = 64


class Copy(NamedTuple):
    """One thread's copies of some rows of a table. They lie in spare rows at the table's end."""

    table: np.ndarray
    rows: np.ndarray  # the shared rows
    steps: np.ndarray  # for each row and each of its cache lines, the share of the copy's change that it takes
    first: int  # where the copies start. After them, the same number of rows hold their values at the last exchange.


class Copies(NamedTuple):
    interval: int  # examples between two exchanges
    tables: tuple[Copy, ...]  # the output units', and then those of the encoder


class Seat(NamedTuple):
    """What one thread trains with. Its frequent words and output units are copies."""

    encoder: Encoder
    scratch: Scratch
    copies: Copies


@inline
def _exchange(copies: Copies) -> None:
    """Add each copy's change to its shared row, and then copy that row afresh."""
    for table, rows, steps, first in copies.tables:
        for k in range(len(rows)):
            shared, own, before = row(table, rows[k]), row(table, first + k), row(table, first + len(rows) + k)
            fetch(row(table, rows[min(k + 2, len(rows) - 1)]), 0, table.shape[1])
            for i in range(0, table.shape[1], LINE):
                value = fma(load(own, i) - load(before, i), row(steps, k)[i // LINE], load(shared, i))
                for place in (shared, own, before):
                    store(place, i, value)


@hot_kernel
def _use_copies(outputs: np.ndarray, count: int, first: int) -> None:
    """Point the outputs that name one of the first `count` rows at the copies of those rows."""
    for k in range(len(outputs)):
        outputs[k] += np.int32(2 * first if outputs[k] < 2 * count else 0)


@inline
def _train(learn_example: Any, examples: Examples, rare: Rare, rates: tuple[float, float], seat: Seat) -> float:
    """Take the examples in order, at a rate that falls linearly from rates[0] to rates[1]. Returns the summed loss."""
    encoder, scratch, copies = seat
    table, count, loss = copies.tables[0].table, len(examples.spans), 0.0
    for begin in range(0, count + copies.interval, copies.interval):  # an exchange comes first and last
        _exchange(copies)
        for t in range(begin, min(begin + copies.interval, count)):
            fetch_examples(examples, t)
            look_ahead(scratch, rare, t)
            loss += learn_example(examples, t, rate_at(rates, t, count), encoder, table, scratch, rare)
    return loss


@hot_kernel
def train_cbow(examples: Examples, rare: Rare, rates: tuple[float, float], seat: Seat) -> float:
    return _train(cbow.learn_example, examples, rare, rates, seat)


@hot_kernel
def train_skipgram(examples: Examples, rare: Rare, rates: tuple[float, float], seat: Seat) -> float:
    return _train(skipgram.learn_example, examples, rare, rates, seat)


def _interval(threads: int) -> int:
    return max(ROUND // threads, SHORTEST_INTERVAL)


def spare_rows(threads: int) -> int:
    """How many rows each table needs at its end, for the copies of all the threads."""
    return 2 * threads * (_interval(threads) // HOT) if threads > 1 else 0


def _copy(table: np.ndarray, uses: np.ndarray, moves: np.ndarray, member: int, threads: int) -> Copy:
    """An example has `uses` of each row, which move it, or each of its cache lines, by so many full steps."""
    interval, spare = _interval(threads), spare_rows(threads)
    room = spare // threads
    rows = np.flatnonzero(interval * uses >= HOT)[: room // 2]
    steps = np.empty((len(rows), table.shape[1] // LINE), np.float32)
    steps[:] = np.clip(ROUND_USES / (threads * interval * moves[rows]), 1 / threads, 1)
    return Copy(tables.with_spare(table, spare), rows, steps, len(table) + member * room)


def _through(copy: Copy, lookup: Lookup) -> Lookup:
    """The lookup, with its frequent words pointing at their copies."""
    places = np.arange(len(lookup.vectors), dtype=np.int32)
    places[copy.rows] = copy.first + np.arange(len(copy.rows))
    return Lookup(copy.table, places[lookup.rows])


class LockFree:
    def __init__(self, network: Network, threads: int) -> None:
        self.kernel = train_skipgram if network.in_groups else train_cbow
        self.seats: SimpleQueue[Seat] = SimpleQueue()  # a thread takes one for each chunk
        lookups = network.encoder.semantic, network.encoder.syntactic, network.encoder.anchors
        # A sequence vector takes a step for each position.
        weights = network.word_uses * np.array([[1], [network.positions if network.encoder.ordered else 1], [1]])
        word_loads = [
            (one.vectors, np.bincount(one.rows, uses), np.bincount(one.rows, uses * steps)[:, None])
            for one, uses, steps in zip(lookups, weights, [*network.word_steps, 1], strict=True)
        ]
        unit_uses = np.maximum.accumulate(network.unit_uses[::-1])[::-1]  # so that the copied units are the first
        unit_loads = network.loads(unit_uses[: spare_rows(threads)])
        for member in range(threads):
            units = _copy(network.table, unit_uses, unit_loads, member, threads)
            words = [_copy(*one, member, threads) for one in word_loads]
            semantic, syntactic, anchors = map(_through, words, lookups)
            encoder = network.encoder._replace(semantic=semantic, syntactic=syntactic, anchors=anchors)
            self.seats.put(Seat(encoder, network.scratch(), Copies(_interval(threads), (units, *words))))

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers. Returns the summed loss, and how many terms it has."""

        def train(number: int) -> tuple[float, int]:
            examples, rates, terms = chunks(number)
            seat = self.seats.get()
            try:
                if len((units := seat.copies.tables[0]).rows):
                    _use_copies(examples.outputs, len(units.rows), units.first)
                rare = rare_rows(examples, np.arange(len(examples.spans), dtype=np.int32))
                return self.kernel(examples, rare, rates, seat), int(terms.sum())
            finally:
                self.seats.put(seat)

        losses, terms = zip(*pool.map(train, numbers), strict=True)
        return sum(losses), sum(terms)
