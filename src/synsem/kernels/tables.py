"""Tables of floats whose rows fill whole cache lines, and the arithmetic that the kernels do on their rows."""

import contextlib
import mmap

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.simd import (
    LINE,
    REGISTER,
    Ptr,
    Vec,
    at_least,
    at_most,
    binade,
    fma,
    load,
    load_register,
    prefetch,
    splat,
    splat_register,
    store,
    total,
)

_HUGE_PAGE = 2 << 20  # bytes


def padded(size: int) -> int:
    return -(-size // LINE) * LINE


def zeros(rows: int, columns: int, spare: int = 0) -> np.ndarray:
    """A float32 table whose rows fill whole cache lines, on huge pages where the system has them.

    Behind it lie `spare` more rows, which only `with_spare` shows.
    """
    width = padded(columns)
    size = 4 * (rows + spare) * width
    slack = _HUGE_PAGE if size >= _HUGE_PAGE // 2 else 0
    memory = mmap.mmap(-1, size + 2 * slack + 64, access=mmap.ACCESS_COPY)
    if slack and hasattr(mmap, "MADV_HUGEPAGE"):
        with contextlib.suppress(OSError):  # a kernel without them
            memory.madvise(mmap.MADV_HUGEPAGE)
    data = np.frombuffer(memory, np.uint8)
    skip = -data.ctypes.data % _HUGE_PAGE if slack else 0
    return data[skip : skip + size].view(np.float32).reshape(rows + spare, width)[:rows]


def with_spare(table: np.ndarray, spare: int) -> np.ndarray:
    return np.lib.stride_tricks.as_strided(table, (len(table) + spare, table.shape[1]))


def randomise(table: np.ndarray, dim: int, scale: float, generator: np.random.Generator) -> np.ndarray:
    """Fill the first `dim` columns uniformly within `scale` / 2 of zero. Padding stays zero."""
    for start in range(0, len(table), 256):  # few enough to stay in the cache
        rows = table[start : start + 256]
        rows[:, :dim] = (generator.random((len(rows), dim), np.float32) - 0.5) * scale
    return table


@inline
def dot(a: Ptr, b: Ptr, width: int) -> float:
    even = odd = splat(0.0)
    for i in range(0, width - LINE, 2 * LINE):
        even = fma(load(a, i), load(b, i), even)
        odd = fma(load(a, i + LINE), load(b, i + LINE), odd)
    if width & LINE:
        even = fma(load(a, width - LINE), load(b, width - LINE), even)
    return total(even + odd)


@inline
def add_scaled(target: Ptr, factor: float, source: Ptr, start: int, stop: int) -> None:
    for i in range(start, stop, LINE):
        store(target, i, fma(load(source, i), factor, load(target, i)))


@inline
def clear(target: Ptr, start: int, stop: int) -> None:
    for i in range(start, stop, LINE):
        store(target, i, splat(0.0))


@inline
def fetch(source: Ptr, start: int, stop: int) -> None:
    """Start loading part of a row into the CPU's cache, so that it is there when it is needed."""
    for i in range(start, stop, LINE):
        prefetch(source, i)


@inline
def tanh(x: Vec) -> Vec:
    """tanh(x) to within 1e-5, and never beyond 1. This is Lambert's continued fraction, cut after nine terms."""
    x = at_most(at_least(x, -6.29), 6.29)
    s = x * x
    above = fma(fma(fma(s + 990.0, s, 135135.0), s, 4729725.0), s, 34459425.0)
    below = fma(fma(fma(fma(s, 45.0, 13860.0), s, 945945.0), s, 16216200.0), s, 34459425.0)
    return x * above / below


@inline
def log(x: Vec) -> Vec:
    """The natural logarithm of a positive x, within 2e-5."""
    mantissa, exponent = binade(x)
    z = (mantissa - 1.0) / (mantissa + 1.0)
    s = z * z
    return fma(z, fma(fma(fma(s, 2 / 7, 2 / 5), s, 2 / 3), s, 2.0), exponent * np.log(2.0))


@inline
def logistic(scores: Ptr, signs: Ptr, size: int, count: int, rate: float) -> float:
    """Return the sum of -log logistic(sign * score), and replace each score by rate * (label - logistic(score)).

    The sign is +1 where the label is 1, and -1 where it is 0. Of the `size` places, `count` have such a sign.
    The others are padding: their sign is 0, they add nothing to the loss, and their scores become 0.
    """
    loss = splat_register(0.0)
    for start in range(0, size, 6 * REGISTER):  # one log per six probabilities, whose product cannot underflow
        likelihood = splat_register(1.0)
        for j in range(start, min(start + 6 * REGISTER, size), REGISTER):
            sign = load_register(signs, j)
            right = fma(tanh(sign * load_register(scores, j) * 0.5), 0.5, 0.5)
            store(scores, j, (1.0 - right) * (sign * rate))
            likelihood = likelihood * right
        loss = fma(likelihood, 0.0, loss - log(likelihood))  # likelihood * 0 passes on a NaN, which log hides
    padding = -size % REGISTER + size - count  # each such place has added log 2
    return total(loss) - padding * np.log(2.0)
