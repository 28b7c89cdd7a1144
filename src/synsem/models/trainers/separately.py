"""Each thread trains on its own chunks. One thread does plain SGD, and several are lock-free (kernels/copies.py)."""

from collections.abc import Iterable
from concurrent.futures import Executor
from queue import SimpleQueue

import numpy as np

from synsem.kernels.cbow import Block, Encoder, train_cbow
from synsem.kernels.copies import Copies, Copy, use_copies
from synsem.kernels.fetching import rare_rows
from synsem.kernels.simd import LINE
from synsem.kernels.skipgram import train_skipgram
from synsem.kernels.work import Work
from synsem.models.trainers import tables
from synsem.models.trainers.network import Chunks, Network

# A round is the examples that all the threads take between two exchanges of their copies. With 50,000 accuracy falls.
ROUND = 16384
SHORTEST_INTERVAL = 512  # one thread's part of a round
HOT = 8  # a row is copied if a thread uses it this often in an interval
# Copies that all move from one value would overshoot if their changes were summed. So if a round uses a row more often
# than this, the row takes only so many uses' worth of the sum, but never less than the mean of the changes.
ROUND_USES = 64


def _interval(threads: int) -> int:
    return max(ROUND // threads, SHORTEST_INTERVAL)


def spare_rows(threads: int) -> int:
    """How many rows each table needs at its end, for the copies of all the threads."""
    return 2 * threads * (_interval(threads) // HOT) if threads > 1 else 0


def _copy(table: np.ndarray, uses: np.ndarray, member: int, threads: int, leeway: np.ndarray | float = 1) -> Copy:
    interval, spare = _interval(threads), spare_rows(threads)
    room = spare // threads
    rows = np.flatnonzero(interval * uses >= HOT)[: room // 2]
    steps = np.empty((len(rows), table.shape[1] // LINE), np.float32)
    steps[:] = np.clip(ROUND_USES * leeway / (threads * interval * uses[rows, None]), 1 / threads, 1)
    return Copy(tables.with_spare(table, spare), rows, steps, len(table) + member * room)


def _through(copy: Copy, block: Block) -> Block:
    """The block, with its frequent words pointing at their copies."""
    places = np.arange(len(block.vectors), dtype=np.int32)
    places[copy.rows] = copy.first + np.arange(len(copy.rows))
    return Block(copy.table, places[block.rows])


class Separately:
    def __init__(self, network: Network, threads: int) -> None:
        self.kernel = train_skipgram if network.by_window else train_cbow
        self.seats: SimpleQueue[tuple[Encoder, Work, Copies]] = SimpleQueue()  # a thread takes one for each chunk
        blocks = network.encoder.semantic, network.encoder.syntactic, network.encoder.anchors
        block_uses = [np.bincount(block.rows, network.word_uses) for block in blocks]
        if network.encoder.ordered:  # a sequence vector takes a step for each position
            block_uses[1] *= network.positions
        unit_uses = np.maximum.accumulate(network.unit_uses[::-1])[::-1]  # so that the copied units are the first
        for member in range(threads):
            units = _copy(network.table, unit_uses, member, threads, network.leeway())
            words = [_copy(one.vectors, uses, member, threads) for one, uses in zip(blocks, block_uses, strict=True)]
            semantic, syntactic, anchors = map(_through, words, blocks)
            encoder = network.encoder._replace(semantic=semantic, syntactic=syntactic, anchors=anchors)
            self.seats.put((encoder, network.work(), Copies(_interval(threads), (units, *words))))

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers. Returns the summed loss, and how many terms it has."""

        def train(number: int) -> tuple[float, int]:
            examples, rates, terms = chunks(number)
            encoder, work, copies = seat = self.seats.get()
            try:
                if len((units := copies.tables[0]).rows):
                    use_copies(examples.outputs, len(units.rows), units.first)
                rare = rare_rows(examples, np.arange(len(examples.spans), dtype=np.int32))
                return self.kernel(examples, rare, rates, encoder, units.table, work, copies), terms
            finally:
                self.seats.put(seat)

        losses, terms = zip(*pool.map(train, numbers), strict=True)
        return sum(losses), sum(terms)
