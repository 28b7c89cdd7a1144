"""Parameter tables, laid out for the kernels."""

import contextlib
import mmap

import numpy as np

from synsem.kernels.arithmetic import padded

_HUGE = 2 << 20


def zeros(rows: int, columns: int, spare: int = 0) -> np.ndarray:
    """A float32 table whose rows fill whole cache lines, on huge pages where the system has them.

    Behind it lie `spare` more rows, which only `with_spare` shows.
    """
    width = padded(columns)
    size = 4 * (rows + spare) * width
    slack = _HUGE if size >= _HUGE // 2 else 0
    memory = mmap.mmap(-1, size + 2 * slack + 64, access=mmap.ACCESS_COPY)
    if slack and hasattr(mmap, "MADV_HUGEPAGE"):
        with contextlib.suppress(OSError):  # a kernel without them
            memory.madvise(mmap.MADV_HUGEPAGE)
    data = np.frombuffer(memory, np.uint8)
    skip = -data.ctypes.data % _HUGE if slack else 0
    return data[skip : skip + size].view(np.float32).reshape(rows + spare, width)[:rows]


def with_spare(table: np.ndarray, spare: int) -> np.ndarray:
    return np.lib.stride_tricks.as_strided(table, (len(table) + spare, table.shape[1]))


def randomise(table: np.ndarray, dim: int, spread: float, generator: np.random.Generator) -> np.ndarray:
    """Fill the first `dim` columns uniformly within `spread` / 2 of zero. Padding stays zero."""
    for start in range(0, len(table), 256):  # few enough to stay in the cache
        rows = table[start : start + 256]
        rows[:, :dim] = (generator.random((len(rows), dim), np.float32) - 0.5) * spread
    return table


def generator_state(*key: int) -> np.ndarray:
    """A kernel's random state for one piece of work. The key alone fixes it, so checkpoints need not store it."""
    return np.random.SeedSequence(key).generate_state(1, np.uint64)
