"""Random numbers from the SplitMix64 generator. Its state is one uint64, in an array that the caller seeds."""

import numpy as np

from synsem.common.jit import inline, kernel


def generator_state(*key: int) -> np.ndarray:
    """A kernel's random state for one piece of work. The key alone fixes it, so checkpoints need not store it."""
    return np.random.SeedSequence(key).generate_state(1, np.uint64)


@inline
def mix(z: np.uint64) -> np.uint64:
    """Scramble the bits of z, so that similar inputs give unrelated outputs."""
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def bits(state: np.ndarray) -> np.uint64:
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    return mix(state[0])


@inline
def below(state: np.ndarray, limit: int) -> np.int64:
    return np.int64(((bits(state) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@inline
def uniform(state: np.ndarray) -> np.float32:
    return np.float32(np.int64(bits(state) >> np.uint64(40))) * np.float32(2.0**-24)


@inline
def draw(state: np.ndarray, alias: np.ndarray, start: int, size: int) -> np.int64:
    """Draw an index below `size`, using the `alias_table` stored in alias[start : start + size]."""
    random = bits(state)
    cell = np.int64(((random >> np.uint64(32)) * np.uint64(size)) >> np.uint64(32))
    other = np.int64(alias[np.uint64(start + cell), 1])
    stay = np.int64(np.int64(random & np.uint64(0x3FFFFFFF)) < alias[np.uint64(start + cell), 0])
    return other + stay * (cell - other)


@kernel
def alias_table(weights: np.ndarray) -> np.ndarray:
    """Build Walker's alias table, with which `draw` picks an index in proportion to `weights` in constant time.

    A draw picks a cell uniformly. The cell holds the chance, out of 2**30, of keeping it, and the index to take if not.
    """
    size = len(weights)
    mass = weights * (size / weights.sum())
    table = np.empty((size, 2), np.int32)
    stack = np.empty(size, np.int64)  # cells below the mean weight at the front, the others at the back
    light, heavy = 0, size
    for cell in range(size):
        table[cell, 0], table[cell, 1] = 1 << 30, cell
        if mass[cell] < 1.0:
            stack[light] = cell
            light += 1
        else:
            heavy -= 1
            stack[heavy] = cell
    while light > 0 and heavy < size:
        small, large = stack[light - 1], stack[heavy]
        table[small, 0], table[small, 1] = np.int32(mass[small] * (1 << 30)), large
        mass[large] -= 1.0 - mass[small]
        if mass[large] < 1.0:
            stack[light - 1] = large
            heavy += 1
        else:
            light -= 1
    return table
