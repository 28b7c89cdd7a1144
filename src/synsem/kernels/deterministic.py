"""Deterministic training (`parallel: repeatable`): a team of threads gives the same bytes, however many it has.

Examples are divided into partitions by their target word. No two partitions use the same output row, except for the
top nodes of the Huffman tree. Training takes a block of examples at a time, in two phases with a barrier between them:

1. Each partition is claimed by one thread, which takes its examples in order and updates its output rows at once. Word
   vectors and top nodes are shared, so their changes go to the gradient buffers `buffer` and `top_buffer`.
2. Each thread applies all the buffered changes in its own range of columns.

So no sum depends on which thread computed it. deterministic_blocks.py has each model's arithmetic for those phases.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import inline, kernel
from synsem.kernels.atomics import atomic_add, atomic_read, atomic_swap, yield_thread
from synsem.kernels.cbow import Encoder, Network, list_units, rate_at
from synsem.kernels.examples import Chunk, Chunks, Examples, Huffman, Rates
from synsem.kernels.prefetch import Rare, look_ahead, rare_rows
from synsem.kernels.scratch import Scratch
from synsem.kernels.simd import LINE, distance, fma, load, row, splat, store
from synsem.kernels.tables import fetch, zeros

MAX_PARTITIONS = 32  # each partition adds a top node, and makes the negatives less true to their distribution
PARTITION_EXAMPLES = 16  # in a block, on average. With twice as many, skip-gram's accuracy falls.
SHORTEST_BLOCK = 128  # or the threads would do little but wait for each other
# A block's changes to a shared row are all computed from one value, so their sum can overshoot. If the block uses a top
# node or a word more often than this, the row takes only so many uses' worth of the sum.
NODE_USES, WORD_USES = 8, 48
APART = 16  # int64s between two counters, so that they share no cache line
_SPINS = 4000  # a waiting thread checks the barrier this often before it yields its core


class Top(NamedTuple):
    """The top nodes, which are the first rows of the output table."""

    shares: np.ndarray  # for each node and each cache line of its row, the share of a buffered change that it takes
    slots: np.ndarray  # for each partition and each top node above it, the row of `top_buffer` that gets its changes
    nodes: np.ndarray  # for each row of `top_buffer`, its node


class Team(NamedTuple):
    member: int  # this thread's number, from 0
    size: int  # how many threads there are
    top: Top
    top_buffer: np.ndarray  # changes to top nodes
    buffer: np.ndarray  # changes to word vectors
    arrivals: np.ndarray  # counts the calls of `_wait_at_barrier` so far
    claims: np.ndarray  # for each partition, the barrier after which it was last claimed


class Member(NamedTuple):
    """What one thread of the team trains with."""

    encoder: Encoder
    table: np.ndarray  # a row for each output unit
    scratch: Scratch
    team: Team


class Schedule(NamedTuple):
    """How the team takes one chunk's examples."""

    examples: Examples
    rates: Rates
    rare: Rare
    order: np.ndarray  # the examples, sorted by block and then by partition. A place in this order is called a turn.
    cuts: np.ndarray  # for each block and partition, its first turn. A last column has the block's end.


@inline
def _wait_at_barrier(team: Team) -> int:
    """Wait until every thread of the team is here. Returns a number that is new for each barrier."""
    goal = (atomic_add(team.arrivals, 0, 1) // team.size + 1) * team.size
    spins = 0
    while atomic_read(team.arrivals, 0) < goal:
        spins += 1
        if spins > _SPINS:
            yield_thread()
    return goal


@inline
def _claim(team: Team, cuts: np.ndarray, attempt: int, barrier: int) -> tuple[int, int]:
    """Try for one partition, and return the range of its turns, which is empty if another thread has claimed it.

    A thread first tries its usual partitions, whose rows it has in its cache. Then it goes backwards through the
    others, and so relieves a thread that is behind.
    """
    partitions = len(cuts) - 1
    start = partitions * team.member // team.size
    stop = partitions * (team.member + 1) // team.size
    partition = start + attempt if attempt < stop - start else (stop - 1 - attempt) % partitions
    claim = APART * partition
    # A read comes first, since a swap takes the cache line from the other cores.
    if atomic_read(team.claims, claim) != barrier and atomic_swap(team.claims, claim, barrier) != barrier:
        return cuts[partition], cuts[partition + 1]
    return cuts[partition], cuts[partition]


@inline
def _buffer_top_changes(scratch: Scratch, table: np.ndarray, examples: Examples, t: int, team: Team) -> None:
    """Send the changes of example t's top nodes to `top_buffer`."""
    buffer_offset = distance(row(table, 0), row(team.top_buffer, 0))
    for j in range(examples.starts[t + 1] - examples.starts[t]):
        node = examples.outputs[np.uint64(examples.starts[t] + j)] >> 1
        if node >= len(team.top.shares):
            break
        slot = team.top.slots[examples.partitions[t], np.uint64(node)]
        scratch.unit_changes[j] = buffer_offset + slot * table.shape[1]


@inline
def _exact_addend(loss: float) -> float:
    """Round a loss to a multiple of 2**-20. Float64 adds these exactly, so any order gives the same total."""
    return np.rint(np.float64(loss) * 2.0**20) * 2.0**-20


@inline
def train_partitions(learn_turn: Any, schedule: Schedule, cuts: np.ndarray, member: Member) -> float:
    """Phase 1 for the block with these `cuts`. It starts and ends with a barrier, and returns this member's loss."""
    examples = schedule.examples
    _, table, scratch, team = member
    barrier = _wait_at_barrier(team)
    loss = 0.0
    for attempt in range(len(cuts) - 1):
        turns = _claim(team, cuts, attempt, barrier)
        for turn in range(turns[0], turns[1]):
            t = schedule.order[turn]
            look_ahead(scratch, schedule.rare, turn)
            units = list_units(scratch, table, examples, t)
            _buffer_top_changes(scratch, table, examples, t, team)
            rate = rate_at(schedule.rates, t, len(examples.spans))
            loss += _exact_addend(learn_turn(schedule, cuts, turns, turn, units, rate, member))
    _wait_at_barrier(team)
    return loss


@inline
def column_range(width: int, member: int, size: int) -> tuple[int, int]:
    """Return the start and stop of the columns that one thread updates. They cover whole cache lines."""
    lines = width // LINE
    return lines * member // size * LINE, lines * (member + 1) // size * LINE


@inline
def apply_top_changes(team: Team, table: np.ndarray) -> None:
    """Apply the block's buffered changes to the top nodes, in this thread's columns."""
    nodes = team.top.nodes
    start, stop = column_range(table.shape[1], team.size - 1 - team.member, team.size)
    for slot in range(len(nodes)):
        fetch(row(team.top_buffer, min(slot + 4, len(nodes) - 1)), start, stop)
        node, shares = row(table, nodes[slot]), row(team.top.shares, nodes[slot])
        change = row(team.top_buffer, slot)
        for i in range(start, stop, LINE):
            store(node, i, fma(load(change, i), shares[i // LINE], load(node, i)))
            store(change, i, splat(0.0))


@kernel
def _by_partition(partitions: np.ndarray, count: int, block: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `order` and `cuts`, given each example's partition and how many partitions there are."""
    blocks = (len(partitions) + block - 1) // block
    order = np.empty(len(partitions), np.int32)
    cuts = np.zeros((blocks, count + 1), np.int64)
    turns = np.empty(count, np.int64)
    for number, cut in enumerate(cuts):
        cut[0] = begin = number * block
        for partition in partitions[begin : begin + block]:
            cut[partition + 1] += 1
        for partition in range(count):
            turns[partition] = cut[partition]
            cut[partition + 1] += cut[partition]
        for t in range(begin, cut[count]):
            order[turns[partitions[t]]] = t
            turns[partitions[t]] += 1
    return order, cuts


@kernel
def _even_groups(partitions: np.ndarray, terms: np.ndarray, count: int, groups: int, block: int) -> np.ndarray:
    """Join each block's `count` partitions into `groups` with about equal `terms`, and return each example's group."""
    result = np.empty_like(partitions)
    loads = np.empty(count, np.int64)
    group_of = np.empty(count, np.uint8)
    for begin in range(0, len(partitions), block):
        end, done, total = min(begin + block, len(partitions)), 0, 0
        for partition in range(count):
            loads[partition] = 0
        for t in range(begin, end):
            loads[partitions[t]] += terms[t]
            total += terms[t]
        for partition in range(count):
            group_of[partition] = min((done + loads[partition] // 2) * groups // total, groups - 1)
            done += loads[partition]
        for t in range(begin, end):
            result[t] = group_of[partitions[t]]
    return result


@kernel
def nearby_counts(rows: np.ndarray, size: int, reach: int) -> np.ndarray:
    """For each of these rows of a table of `size`, how often it occurs within `reach` places of there."""
    result, counts = np.empty(len(rows), np.float32), np.zeros(size, np.int16)
    for place in range(-reach, len(rows)):
        if place + reach < len(rows):
            counts[np.uint64(rows[np.uint64(place + reach)])] += 1
        if place >= 0:
            result[np.uint64(place)] = counts[np.uint64(rows[np.uint64(place)])]
        if place >= reach:
            counts[np.uint64(rows[np.uint64(place - reach)])] -= 1
    return result


def partition_count(weights: np.ndarray) -> int:
    """A power of two, small enough that a partition holds several of the words that are drawn by these weights."""
    words = weights.sum() ** 2 / (weights**2).sum()  # so many equally likely words would repeat as often
    return 1 << int(np.log2(np.clip(words / 4, 1, MAX_PARTITIONS)))


def tree_partitions(tree: Huffman, count: int) -> np.ndarray:
    """Each word's partition. The `count` - 1 most frequent nodes are the top, and each subtree below is a partition."""
    in_top = (tree.branches >> 1) < count - 1
    depths = np.add.reduceat(in_top, tree.starts[:-1], dtype=np.int64)
    branches = np.where(depths, tree.branches[tree.starts[:-1] + depths - 1], 0)
    return np.unique(branches, return_inverse=True)[1].astype(np.uint8)


def _top(network: Network, partitions: int, block: int) -> Top:
    tree = network.tree
    above = np.zeros((partitions, partitions - 1 if tree else 0), bool)  # for each partition, the top nodes above it
    if tree:
        branch_partitions = np.repeat(network.partition_of, np.diff(tree.starts))
        nodes = tree.branches >> 1
        in_top = nodes < partitions - 1
        above[branch_partitions[in_top], nodes[in_top]] = True
    uses = block * network.loads(network.unit_uses[: above.shape[1]])
    shares = NODE_USES / np.maximum(uses, NODE_USES)
    slots = above.cumsum().reshape(above.shape) - 1
    return Top(shares.astype(np.float32), slots, np.nonzero(above)[1].copy())


class Deterministic:
    def __init__(
        self, network: Network, train: Callable[..., float], threads: int, partitions: int, window_words: int
    ) -> None:
        """`train` is a kernel of deterministic_blocks.py. A token lies in `window_words` windows on average."""
        self.network, self.kernel, self.partitions = network, train, partitions
        self.block = max(partitions * PARTITION_EXAMPLES, SHORTEST_BLOCK)
        self.max_tokens = max(WORD_USES / window_words, 1)
        top, width = _top(network, partitions, self.block), network.table.shape[1]
        rows = threads * (self.block + 2 * network.encoder.window) if network.in_groups else self.block
        top_buffer, buffer = zeros(len(top.nodes), width), zeros(rows, width)
        arrivals, claims = np.zeros(APART, np.int64), np.zeros(APART * partitions, np.int64)
        teams = [Team(member, threads, top, top_buffer, buffer, arrivals, claims) for member in range(threads)]
        self.members = [Member(network.encoder, network.table, network.scratch(), team) for team in teams]

    def schedule(self, chunk: Chunk) -> Schedule:
        examples, encoder = chunk.examples, self.network.encoder
        shares = examples.shares.copy()
        summed = [encoder.semantic] if encoder.ordered else [encoder.semantic, encoder.syntactic]
        for k, lookup in enumerate(summed):
            if lookup.vectors.size:
                counts = nearby_counts(lookup.rows.take(examples.words), len(lookup.vectors), self.block // 2)
                shares[k] = np.minimum(self.max_tokens / counts, shares[k])
        partitions, count = examples.partitions, self.partitions
        if self.network.in_groups:  # it uses a window's words many times, so a thread keeps to the order of the text
            count = min(len(self.members), self.partitions)
            partitions = _even_groups(partitions, chunk.terms, self.partitions, count, self.block)
        order, cuts = _by_partition(partitions, count, self.block)
        return Schedule(examples._replace(shares=shares), chunk.rates, rare_rows(examples, order), order, cuts)

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers, and return the summed loss and how many terms it has."""

        def prepare(number: int) -> tuple[Schedule, int]:
            chunk = chunks(number)
            return self.schedule(chunk), int(chunk.terms.sum())

        schedules, terms = zip(*pool.map(prepare, numbers), strict=True)

        def train_member(member: Member) -> float:
            return sum(self.kernel(schedule, member) for schedule in schedules)

        return sum(pool.map(train_member, self.members)), sum(terms)
