"""Repeatable threads: a team of threads that gives the same bytes however many members it has.

Examples are divided by their target word into groups, called lanes. No two lanes use the same output row, except
for the top nodes of the Huffman tree. Training takes a block of examples at a time, in two phases:

1. Each lane is claimed by one thread, which takes its examples in order and updates its output rows at once. Word
   vectors and top nodes are shared, so the thread only writes down their changes, in `notes` and `pending`.
2. Each thread applies all those changes in its own range of columns.

So no sum depends on which thread computed it.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.arithmetic import fetch
from synsem.kernels.examples import Examples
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
from synsem.kernels.work import Work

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
    gate: np.ndarray  # counts the calls of `meet` so far
    claims: np.ndarray  # for each lane, the meeting after which it was last claimed


@inline
def meet(team: Team) -> int:
    """Wait until every thread of the team is here. Returns a number that is new for each meeting."""
    goal = (atomic_add(team.gate, 0, 1) // team.size + 1) * team.size
    spins = 0
    while atomic_read(team.gate, 0) < goal:
        spins += 1
        if spins > _SPINS:
            give_way()
    return goal


@inline
def claim(team: Team, cuts: np.ndarray, attempt: int, meeting: int) -> tuple[int, int]:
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
def share(width: int, member: int, size: int) -> tuple[int, int]:
    """Return the start and stop of the columns that one thread updates. They cover whole cache lines."""
    lines = width // LINE
    return lines * member // size * LINE, lines * (member + 1) // size * LINE


@inline
def note_top(work: Work, table: np.ndarray, examples: Examples, t: int, team: Team) -> None:
    """Send the changes of example t's top nodes to `pending`."""
    pending = distance(row(table, 0), row(team.pending, 0))
    for j in range(examples.starts[t + 1] - examples.starts[t]):
        node = examples.outputs[np.uint64(examples.starts[t] + j)] >> 1
        if node >= len(team.top.steps):
            break
        work.unit_changes[j] = pending + team.top.slots[examples.lanes[t], np.uint64(node)] * table.shape[1]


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


@inline
def exact_addend(loss: float) -> float:
    """Round a loss to a multiple of 2**-20. Float64 adds these exactly, so any order gives the same total."""
    return np.rint(np.float64(loss) * 2.0**20) * 2.0**-20
