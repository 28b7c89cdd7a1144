"""How a team of repeatable threads divides one chunk's examples (see team.py)."""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import kernel


class Plan(NamedTuple):
    order: np.ndarray  # the examples, block by block and then lane by lane. A place in this order is called a turn.
    cuts: np.ndarray  # for each block and lane, its first turn. A last column has the block's end.
    steps: np.ndarray  # for the semantic and the syntactic vector of each word, the share of its change that it takes


@kernel
def by_lane(lanes: np.ndarray, count: int, block: int) -> tuple[np.ndarray, np.ndarray]:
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
def even_groups(lanes: np.ndarray, work: np.ndarray, count: int, groups: int, block: int) -> np.ndarray:
    """Cut each block's `count` lanes into `groups` runs with about equal `work`, and return each example's run."""
    result, loads, group_of = np.empty_like(lanes), np.empty(count, np.int64), np.empty(count, np.uint8)
    for begin in range(0, len(lanes), block):
        end, done, total = min(begin + block, len(lanes)), 0, 0
        for lane in range(count):
            loads[lane] = 0
        for t in range(begin, end):
            loads[lanes[t]] += work[t]
            total += work[t]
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
