"""Hogwild training (`parallel: lock-free`): each thread runs single.py's loop on its own chunk of text, without locks.

A core that changes a row must first take it from the core that used it last, which is slow. So each thread has a
private copy of the rows that are used most, such as the top of the Huffman tree. It trains on those copies, and every
so often adds what they have learned to the shared rows.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels import single, tables
from synsem.kernels.cbow import Lookup, Network
from synsem.kernels.examples import Chunks, Examples, Rates
from synsem.kernels.prefetch import Rare, rare_rows_in_text_order
from synsem.kernels.simd import LINE, fma, load, row, store
from synsem.kernels.single import Worker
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
    shares: np.ndarray  # for each row and each of its cache lines, the share of the copy's change that it takes
    first: int  # where the copies start. After them, the same number of rows hold their values at the last exchange.


class Copies(NamedTuple):
    interval: int  # examples between two exchanges
    tables: tuple[Copy, ...]  # the output units', and then those of the encoder


@inline
def _exchange(copies: Copies) -> None:
    """Add each copy's change to its shared row, and then copy that row afresh."""
    for table, rows, shares, first in copies.tables:
        for k in range(len(rows)):
            shared = row(table, rows[k])
            own = row(table, first + k)
            before = row(table, first + len(rows) + k)
            fetch(row(table, rows[min(k + 2, len(rows) - 1)]), 0, table.shape[1])
            for i in range(0, table.shape[1], LINE):
                change = load(own, i) - load(before, i)
                value = fma(change, row(shares, k)[i // LINE], load(shared, i))
                for place in (shared, own, before):
                    store(place, i, value)


@hot_kernel
def _use_copies(outputs: np.ndarray, count: int, first: int) -> None:
    """Point the outputs that name one of the first `count` rows at the copies of those rows."""
    for k in range(len(outputs)):
        outputs[k] += np.int32(2 * first if outputs[k] < 2 * count else 0)


@inline
def _train(train_range: Any, examples: Examples, rare: Rare, rates: Rates, worker: Worker, copies: Copies) -> float:
    """Train on the examples in order, with an exchange before and after each interval. Returns the summed loss."""
    count = len(examples.spans)
    loss = 0.0
    for begin in range(0, count + copies.interval, copies.interval):  # the last interval is empty
        _exchange(copies)
        loss += train_range(examples, rare, rates, worker, (begin, min(begin + copies.interval, count)))
    return loss


@hot_kernel
def train_cbow(examples: Examples, rare: Rare, rates: Rates, worker: Worker, copies: Copies) -> float:
    return _train(single.train_cbow, examples, rare, rates, worker, copies)


@hot_kernel
def train_skipgram(examples: Examples, rare: Rare, rates: Rates, worker: Worker, copies: Copies) -> float:
    return _train(single.train_skipgram, examples, rare, rates, worker, copies)


def _interval(threads: int) -> int:
    return max(ROUND // threads, SHORTEST_INTERVAL)


def spare_rows(threads: int) -> int:
    """How many rows each table needs at its end, for the copies of all the threads."""
    return 2 * threads * (_interval(threads) // HOT) if threads > 1 else 0


class _Usage(NamedTuple):
    """How much an example uses the rows of a table, on average."""

    table: np.ndarray
    uses: np.ndarray  # of each row
    updates: np.ndarray  # how many full updates those uses give each row, or each of its cache lines


def _usage(network: Network, threads: int) -> list[_Usage]:
    """The usage of the output units, and then that of the encoder's three tables."""
    unit_uses = np.maximum.accumulate(network.unit_uses[::-1])[::-1]  # so that the copied units are the first
    usage = [_Usage(network.table, unit_uses, network.loads(unit_uses[: spare_rows(threads)]))]
    encoder = network.encoder
    positions = network.positions if encoder.ordered else 1  # a sequence vector is updated for each position
    for lookup, word_uses, shares in (
        (encoder.semantic, network.word_uses, network.word_shares[0]),
        (encoder.syntactic, network.word_uses * positions, network.word_shares[1]),
        (encoder.anchors, network.word_uses, 1),
    ):
        uses = np.bincount(lookup.rows, word_uses)
        updates = np.bincount(lookup.rows, word_uses * shares)
        usage.append(_Usage(lookup.vectors, uses, updates[:, None]))
    return usage


def _copy(usage: _Usage, thread: int, threads: int) -> Copy:
    interval, spare = _interval(threads), spare_rows(threads)
    room = spare // threads
    rows = np.flatnonzero(interval * usage.uses >= HOT)[: room // 2]
    shares = np.empty((len(rows), usage.table.shape[1] // LINE), np.float32)
    shares[:] = np.clip(ROUND_USES / (threads * interval * usage.updates[rows]), 1 / threads, 1)
    return Copy(tables.with_spare(usage.table, spare), rows, shares, len(usage.table) + thread * room)


def _through(copy: Copy, lookup: Lookup) -> Lookup:
    """The lookup, with its frequent words pointing at their copies."""
    places = np.arange(len(lookup.vectors), dtype=np.int32)
    places[copy.rows] = copy.first + np.arange(len(copy.rows))
    return Lookup(copy.table, places[lookup.rows])


class Hogwild:
    def __init__(self, network: Network, threads: int) -> None:
        self.kernel = train_skipgram if network.in_groups else train_cbow
        self.idle: SimpleQueue[tuple[Worker, Copies]] = SimpleQueue()  # a thread takes one for each chunk
        usage = _usage(network, threads)
        for thread in range(threads):
            units, semantic, syntactic, anchors = (_copy(one, thread, threads) for one in usage)
            encoder = network.encoder._replace(
                semantic=_through(semantic, network.encoder.semantic),
                syntactic=_through(syntactic, network.encoder.syntactic),
                anchors=_through(anchors, network.encoder.anchors),
            )
            worker = Worker(encoder, units.table, network.scratch())
            self.idle.put((worker, Copies(_interval(threads), (units, semantic, syntactic, anchors))))

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers, and return the summed loss and how many terms it has."""

        def train_chunk(number: int) -> tuple[float, int]:
            examples, rates, terms = chunks(number)
            worker, copies = self.idle.get()
            try:
                units = copies.tables[0]
                if len(units.rows):
                    _use_copies(examples.outputs, len(units.rows), units.first)
                rare = rare_rows_in_text_order(examples)
                return self.kernel(examples, rare, rates, worker, copies), int(terms.sum())
            finally:
                self.idle.put((worker, copies))

        losses, term_counts = zip(*pool.map(train_chunk, numbers), strict=True)
        return sum(losses), sum(term_counts)
