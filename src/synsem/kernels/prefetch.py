"""Prefetching: asking for the rows that later examples need, so that the CPU loads them while it computes."""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import inline, kernel
from synsem.kernels.examples import Examples
from synsem.kernels.scratch import Scratch
from synsem.kernels.simd import Ptr, address, distance, prefetch_to_read, row, shift

EXAMPLES_AHEAD = 6  # this far, because rare words come in bursts
WORDS_AHEAD = 4
_RECENT = 512  # about so many rows stay in a core's own cache


class Rare(NamedTuple):
    """The output rows that will not be in the cache, in the order of their use."""

    rows: np.ndarray
    starts: np.ndarray  # for each turn, which is a place in the order of the examples, where its rows start


@kernel
def rare_rows(examples: Examples, order: np.ndarray) -> Rare:
    rows, starts = np.empty(len(examples.outputs) + 1, np.int32), np.zeros(len(order) + 1, np.int64)
    found, recent = np.uint64(0), np.full(_RECENT, -1, np.int32)
    for turn, t in enumerate(order):
        for place in range(np.uint64(examples.starts[t]), np.uint64(examples.starts[t + 1])):
            rows[found] = unit = examples.outputs[place] >> 1
            slot = np.uint64(unit) % np.uint64(_RECENT)
            found += np.uint64(recent[slot] != unit)
            recent[slot] = unit
        starts[turn + 1] = found
    return Rare(rows, starts)


def rare_rows_in_text_order(examples: Examples) -> Rare:
    return rare_rows(examples, np.arange(len(examples.spans), dtype=np.int32))


@inline
def look_ahead(scratch: Scratch, rare: Rare, turn: int) -> None:
    """Make the rows of the next few turns due, apart from those that have been fetched."""
    start, stop = rare.starts[turn + 1], rare.starts[min(turn + 1 + EXAMPLES_AHEAD, len(rare.starts) - 1)]
    scratch.due[0] = scratch.due[0] if start <= scratch.due[0] <= stop else start
    scratch.due[1] = stop
    prefetch_to_read(address(rare.starts), 2 * turn + 48)
    prefetch_to_read(address(rare.rows), stop + 32)


@inline
def next_rare(scratch: Scratch, rare: Rare, table: np.ndarray) -> Ptr:
    """Return the next row that is due, or else one that is at hand. The CPU could not predict a branch here."""
    place, first = scratch.due[0], row(table, 0)
    due = int(place < scratch.due[1])
    idle = distance(first, row(scratch.numbers, 0))
    scratch.due[0] = place + due
    return shift(first, idle + due * (rare.rows[np.uint64(place)] * table.shape[1] - idle))


@inline
def fetch_examples(examples: Examples, t: int) -> None:
    """Prefetch what describes the examples after t. Among so many rows, the CPU misses that it is read in order."""
    prefetch_to_read(address(examples.spans), 3 * t + 48)
    prefetch_to_read(address(examples.starts), 2 * t + 32)
    prefetch_to_read(address(examples.outputs), examples.starts[t] + 64)
    prefetch_to_read(address(examples.signs), examples.starts[t] + 64)
    prefetch_to_read(address(examples.shares), examples.spans[t, 0] + 64)
    prefetch_to_read(address(examples.words), examples.spans[t, 0] + 64)
