"""Lock-free threads: each takes its own chunk of text, and changes the shared tables without waiting for the others.

A core that changes a row must first take it from the core that used it last, which is slow. So each thread has a
private copy of the rows that are used most, such as the top of the Huffman tree. It trains on those copies, and every
so often adds what they have learned to the shared rows.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.arithmetic import fetch
from synsem.kernels.simd import LINE, fma, load, row, store


class Copy(NamedTuple):
    """One thread's copies of some rows of a table. They lie in spare rows at the table's end."""

    table: np.ndarray
    rows: np.ndarray  # the shared rows
    steps: np.ndarray  # for each row and each of its cache lines, the share of the copy's change that it takes
    first: int  # where the copies start. After them, the same number of rows hold their values at the last exchange.


class Copies(NamedTuple):
    interval: int  # examples between two exchanges
    tables: tuple[Copy, ...]


@inline
def exchange(copies: Copies) -> None:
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
def use_copies(outputs: np.ndarray, count: int, first: int) -> None:
    """Point the outputs that name one of the first `count` rows at the copies of those rows."""
    for k in range(len(outputs)):
        outputs[k] += np.int32(2 * first if outputs[k] < 2 * count else 0)
