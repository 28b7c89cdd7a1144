"""Repeatable threads: a team of threads that gives the same bytes however many members it has.

Examples are divided by their target word into groups, called lanes. No two lanes use the same output row, except
for the top nodes of the Huffman tree. Training takes a block of examples at a time, in two phases:

1. Each lane is claimed by one thread, which takes its examples in order and updates its output rows at once. Word
   vectors and top nodes are shared, so the thread only writes down their changes, in `notes` and `pending`.
2. Each thread applies all those changes in its own range of columns.

So no sum depends on which thread computed it. blocks.py has each model's arithmetic for those phases.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import inline, kernel
from synsem.kernels.cbow import Encoder, Network, list_units, rate_at
from synsem.kernels.examples import Chunk, Chunks, Examples, Huffman
from synsem.kernels.prefetch import Rare, look_ahead, rare_rows
from synsem.kernels.scratch import Scratch
from synsem.kernels.simd import (
    LINE,
    atomic_add,
    atomic_read,
    atomic_swap,
    distance,
    fma,
    give_way,
    load,
    row,
    splat,
    store,
)
from synsem.kernels.tables import fetch, zeros

MOST_LANES = 32  # each lane adds a top node, and makes the negatives less true to their distribution
LANE_EXAMPLES = 16  # in a block, on average. With twice as many, skip-gram's accuracy falls.
SHORTEST_BLOCK = 128  # or the threads would do little but wait for each other
# A block's changes to a shared row are all computed from one value, so their sum can overshoot. If the block uses a top
# node or a word more often than this, the row takes only so many uses' worth of the sum.
NODE_USES, WORD_USES = 8, 48
APART = 16  # int64s between two counters, so that they share no cache line
_SPINS = 4000


class Top(NamedTuple):
    """The top nodes, which are the first rows of the output table."""

    steps: np.ndarray  # for each node and each cache line of its row, the share of a pending change that it takes
    slots: np.ndarray  # for each lane and each top node above it, the row of `pending` that gets its changes
    nodes: np.ndarray  # for each row of `pending`, its node


class Team(NamedTuple):
    member: int  # this thread's number, from 0
    size: int  # how many threads there are
    top: Top
    pending: np.ndarray  # changes to top nodes
    notes: np.ndarray  # changes to word vectors
    gate: np.ndarray  # counts the calls of `_meet` so far
    claims: np.ndarray  # for each lane, the meeting after which it was last claimed


class Member(NamedTuple):
    """What one thread of the team trains with."""

    encoder: Encoder
    table: np.ndarray  # a row for each output unit
    scratch: Scratch
    team: Team


class Schedule(NamedTuple):
    """How the team takes one chunk's examples."""

    examples: Examples
    rates: tuple[float, float]  # at the chunk's start and end
    rare: Rare
    order: np.ndarray  # the examples, block by block and then lane by lane. A place in this order is called a turn.
    cuts: np.ndarray  # for each block and lane, its first turn. A last column has the block's end.


@inline
def _meet(team: Team) -> int:
    """Wait until every thread of the team is here. Returns a number that is new for each meeting."""
    goal = (atomic_add(team.gate, 0, 1) // team.size + 1) * team.size
    spins = 0
    while atomic_read(team.gate, 0) < goal:
        spins += 1
        if spins > _SPINS:
            give_way()
    return goal


@inline
def _claim(team: Team, cuts: np.ndarray, attempt: int, meeting: int) -> tuple[int, int]:
    """Try for one lane, and return the range of its turns, which is empty if another thread has claimed it.

    A thread first tries its usual lanes, whose rows it has in its cache. Then it goes backwards through the others,
    and so relieves a thread that is behind.
    """
    lanes = len(cuts) - 1
    start, stop = lanes * team.member // team.size, lanes * (team.member + 1) // team.size
    lane = start + attempt if attempt < stop - start else (stop - 1 - attempt) % lanes
    free = (
        atomic_read(team.claims, APART * lane) != meeting and atomic_swap(team.claims, APART * lane, meeting) != meeting
    )
    return cuts[lane], cuts[lane + free]


@inline
def _note_top(scratch: Scratch, table: np.ndarray, examples: Examples, t: int, team: Team) -> None:
    """Send the changes of example t's top nodes to `pending`."""
    pending = distance(row(table, 0), row(team.pending, 0))
    for j in range(examples.starts[t + 1] - examples.starts[t]):
        node = examples.outputs[np.uint64(examples.starts[t] + j)] >> 1
        if node >= len(team.top.steps):
            break
        scratch.unit_changes[j] = pending + team.top.slots[examples.lanes[t], np.uint64(node)] * table.shape[1]


@inline
def _exact_addend(loss: float) -> float:
    """Round a loss to a multiple of 2**-20. Float64 adds these exactly, so any order gives the same total."""
    return np.rint(np.float64(loss) * 2.0**20) * 2.0**-20


@inline
def train_lanes(learn_turn: Any, schedule: Schedule, cuts: np.ndarray, member: Member) -> float:
    """Phase 1 for the block with these `cuts`. It starts and ends with a meeting, and returns this member's loss."""
    examples, (_, table, scratch, team) = schedule.examples, member
    meeting, loss = _meet(team), 0.0
    for attempt in range(len(cuts) - 1):
        lane = _claim(team, cuts, attempt, meeting)
        for turn in range(lane[0], lane[1]):
            t = schedule.order[turn]
            look_ahead(scratch, schedule.rare, turn)
            units = list_units(scratch, table, examples, t)
            _note_top(scratch, table, examples, t, team)
            rate = rate_at(schedule.rates, t, len(examples.spans))
            loss += _exact_addend(learn_turn(schedule, cuts, lane, turn, units, rate, member))
    _meet(team)
    return loss


@inline
def share(width: int, member: int, size: int) -> tuple[int, int]:
    """Return the start and stop of the columns that one thread updates. They cover whole cache lines."""
    lines = width // LINE
    return lines * member // size * LINE, lines * (member + 1) // size * LINE


@inline
def settle_top(team: Team, table: np.ndarray) -> None:
    """Apply the block's pending changes to the top nodes, in this thread's columns."""
    nodes, (start, stop) = team.top.nodes, share(table.shape[1], team.size - 1 - team.member, team.size)
    for slot in range(len(nodes)):
        fetch(row(team.pending, min(slot + 4, len(nodes) - 1)), start, stop)
        node, change, steps = row(table, nodes[slot]), row(team.pending, slot), row(team.top.steps, nodes[slot])
        for i in range(start, stop, LINE):
            store(node, i, fma(load(change, i), steps[i // LINE], load(node, i)))
            store(change, i, splat(0.0))


@kernel
def _by_lane(lanes: np.ndarray, count: int, block: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `order` and `cuts`, given each example's lane and how many lanes there are."""
    order, cuts = np.empty(len(lanes), np.int32), np.zeros((-(-len(lanes) // block), count + 1), np.int64)
    turns = np.empty(count, np.int64)
    for number, cut in enumerate(cuts):
        cut[0] = begin = number * block
        for lane in lanes[begin : begin + block]:
            cut[lane + 1] += 1
        for lane in range(count):
            turns[lane] = cut[lane]
            cut[lane + 1] += cut[lane]
        for t in range(begin, cut[count]):
            order[turns[lanes[t]]] = t
            turns[lanes[t]] += 1
    return order, cuts


@kernel
def _even_groups(lanes: np.ndarray, terms: np.ndarray, count: int, groups: int, block: int) -> np.ndarray:
    """Cut each block's `count` lanes into `groups` runs with about equal `terms`, and return each example's run."""
    result, loads, group_of = np.empty_like(lanes), np.empty(count, np.int64), np.empty(count, np.uint8)
    for begin in range(0, len(lanes), block):
        end, done, total = min(begin + block, len(lanes)), 0, 0
        for lane in range(count):
            loads[lane] = 0
        for t in range(begin, end):
            loads[lanes[t]] += terms[t]
            total += terms[t]
        for lane in range(count):
            group_of[lane] = min((done + loads[lane] // 2) * groups // total, groups - 1)
            done += loads[lane]
        for t in range(begin, end):
            result[t] = group_of[lanes[t]]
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


def lane_count(weights: np.ndarray) -> int:
    """A power of two, small enough that a lane holds several of the words that are drawn by these weights."""
    words = weights.sum() ** 2 / (weights**2).sum()  # so many equally likely words would repeat as often
    return 1 << int(np.log2(np.clip(words / 4, 1, MOST_LANES)))


def tree_lanes(tree: Huffman, count: int) -> np.ndarray:
    """Each word's lane. The `count` - 1 most frequent nodes are the top, and a lane is a subtree that hangs from it."""
    depths = np.add.reduceat(tree.steps >> 1 < count - 1, tree.starts[:-1], dtype=np.int64)
    branches = np.where(depths, tree.steps[tree.starts[:-1] + depths - 1], 0)
    return np.unique(branches, return_inverse=True)[1].astype(np.uint8)


def _top(network: Network, lanes: int, block: int) -> Top:
    tree = network.tree
    above = np.zeros((lanes, lanes - 1 if tree else 0), bool)  # for each lane, the top nodes above it
    if tree:
        step_lanes, nodes = np.repeat(network.lane_of, np.diff(tree.starts)), tree.steps >> 1
        above[step_lanes[nodes < lanes - 1], nodes[nodes < lanes - 1]] = True
    steps = NODE_USES / np.maximum(block * network.loads(network.unit_uses[: above.shape[1]]), NODE_USES)
    return Top(steps.astype(np.float32), above.cumsum().reshape(above.shape) - 1, np.nonzero(above)[1].copy())


class Repeatable:
    def __init__(
        self, network: Network, train: Callable[..., float], threads: int, lanes: int, window_words: int
    ) -> None:
        """`train` is a kernel of blocks.py. A window has `window_words` on average, so as many windows hold a token."""
        self.network, self.kernel, self.lanes = network, train, lanes
        self.block = max(lanes * LANE_EXAMPLES, SHORTEST_BLOCK)
        self.most_tokens = max(WORD_USES / window_words, 1)
        top, width = _top(network, lanes, self.block), network.table.shape[1]
        rows = threads * (self.block + 2 * network.encoder.window) if network.in_groups else self.block
        pending, notes = zeros(len(top.nodes), width), zeros(rows, width)
        gate, claims = np.zeros(APART, np.int64), np.zeros(APART * lanes, np.int64)
        teams = [Team(member, threads, top, pending, notes, gate, claims) for member in range(threads)]
        self.members = [Member(network.encoder, network.table, network.scratch(), team) for team in teams]

    def schedule(self, chunk: Chunk) -> Schedule:
        examples, encoder = chunk.examples, self.network.encoder
        steps = examples.steps.copy()
        for k, lookup in enumerate([encoder.semantic] if encoder.ordered else [encoder.semantic, encoder.syntactic]):
            if lookup.vectors.size:
                counts = nearby_counts(lookup.rows.take(examples.words), len(lookup.vectors), self.block // 2)
                steps[k] = np.minimum(self.most_tokens / counts, steps[k])
        lanes, count = examples.lanes, self.lanes
        if self.network.in_groups:  # it uses a window's words many times, so a thread keeps to the order of the text
            count = min(len(self.members), self.lanes)
            lanes = _even_groups(lanes, chunk.terms, self.lanes, count, self.block)
        order, cuts = _by_lane(lanes, count, self.block)
        return Schedule(examples._replace(steps=steps), chunk.rates, rare_rows(examples, order), order, cuts)

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers. Returns the summed loss, and how many terms it has."""

        def prepare(number: int) -> tuple[Schedule, int]:
            chunk = chunks(number)
            return self.schedule(chunk), int(chunk.terms.sum())

        schedules, terms = zip(*pool.map(prepare, numbers), strict=True)
        losses = pool.map(lambda member: sum(self.kernel(schedule, member) for schedule in schedules), self.members)
        return sum(losses), sum(terms)
