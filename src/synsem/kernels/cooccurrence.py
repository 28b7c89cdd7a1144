"""GloVe's co-occurrence matrix: X_ij = sum of 1 / d over each time that word j stands d <= window places from word i.

Weights are kept as whole multiples of 1 / UNIT, so that their sum is the same in any order. A set of rows is
stored sparsely, as three arrays: where each row starts, and the column and the weight of each entry.
"""

import numpy as np

from synsem.common.jit import inline, kernel

UNIT = 1 << 28  # the weight of a neighbour at distance 1


@kernel
def index_positions(tokens: np.ndarray, start: int, stop: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Find each word's places in tokens[start:stop]. Those of word w are `places[starts[w]:starts[w + 1]]`."""
    starts = np.zeros(size + 2, np.int64)
    for place in range(start, stop):
        if tokens[place] >= 0:
            starts[tokens[place] + 2] += 1
    for word in range(size):
        starts[word + 2] += starts[word + 1]
    places = np.empty(starts[-1], np.int32)
    for place in range(start, stop):
        if tokens[place] >= 0:
            places[starts[tokens[place] + 1]] = place
            starts[tokens[place] + 1] += 1
    return starts[:-1], places


@inline
def _drain(sums: np.ndarray, columns: np.ndarray, weights: np.ndarray, start: int, stop: int) -> None:
    """Copy a finished row from the dense array `sums` into `weights`, and reset `sums` to zero."""
    for k in range(start, stop):
        weights[k] = sums[columns[k]]
        sums[columns[k]] = 0


@kernel
def count_rows(
    tokens: np.ndarray, starts: np.ndarray, places: np.ndarray, rows: np.ndarray, window: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Count the given rows of X. `starts` and `places` come from `index_positions`."""
    size = len(starts) - 1
    room = 1
    for word in rows:
        room += min(size, 2 * window * (starts[word + 1] - starts[word]))
    edges = np.zeros(len(rows) + 1, np.int64)
    columns, weights = np.empty(room, np.int32), np.empty(room, np.int64)
    sums, shares = np.zeros(size, np.int64), np.empty(window + 1, np.int64)
    for distance in range(1, window + 1):
        shares[distance] = UNIT // distance
    made = 0
    for r, word in enumerate(rows):
        for k in range(starts[word], starts[word + 1]):
            place = places[k]
            for direction, limit in ((-1, place + 0), (1, len(tokens) - 1 - place)):
                for distance in range(1, min(window, limit) + 1):
                    other = tokens[np.uint64(place + direction * distance)]
                    if other < 0:
                        break
                    columns[np.uint64(made)] = other
                    made += int(sums[np.uint64(other)] == 0)
                    sums[np.uint64(other)] += shares[np.uint64(distance)]
        _drain(sums, columns, weights, edges[r], made)
        edges[r + 1] = made
    return edges, columns[:made], weights[:made]


@kernel
def add_rows(
    a: tuple[np.ndarray, np.ndarray, np.ndarray], b: tuple[np.ndarray, np.ndarray, np.ndarray], size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Add two counts of the same rows. Columns keep the order in which they were first seen."""
    edges, room = np.zeros(len(a[0]), np.int64), len(a[1]) + len(b[1]) + 1
    columns, weights = np.empty(room, np.int32), np.empty(room, np.int64)
    sums = np.zeros(size, np.int64)
    made = 0
    for r in range(len(edges) - 1):
        for part in (a, b):
            for k in range(part[0][r], part[0][r + 1]):
                columns[made] = part[1][k]
                made += int(sums[part[1][k]] == 0)
                sums[part[1][k]] += part[2][k]
        _drain(sums, columns, weights, edges[r], made)
        edges[r + 1] = made
    return edges, columns[:made], weights[:made]


@kernel
def tile_rows(
    band: tuple[np.ndarray, np.ndarray, np.ndarray], rows: np.ndarray, groups: int
) -> tuple[np.ndarray, np.ndarray]:
    """Sort some rows of X into tiles. A tile holds the entries whose columns are equal modulo `groups`.

    Returns a record (row, column, the bits of the float32 count) for each entry, and where each tile starts.
    """
    edges, columns, weights = band
    starts = np.zeros(groups + 2, np.int64)
    for column in columns:
        starts[np.uint32(column) % np.uint32(groups) + 2] += 1
    for group in range(groups):
        starts[group + 2] += starts[group + 1]
    records = np.empty((len(columns), 3), np.int32)
    for r, word in enumerate(rows):
        for k in range(edges[r], edges[r + 1]):
            tile = np.uint32(columns[k]) % np.uint32(groups) + 1
            to = starts[tile]
            records[to, 0], records[to, 1] = word, columns[k]
            records[to, 2] = np.float32(weights[k] / UNIT).view(np.int32)
            starts[tile] += 1
    return records, starts[:-1]
