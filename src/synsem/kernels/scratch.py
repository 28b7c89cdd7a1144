"""One thread's scratch space, for the kernels of the CBOW family and skip-gram."""

from typing import NamedTuple

import numpy as np

from synsem.kernels.simd import LINE
from synsem.kernels.tables import padded, zeros

TOGETHER = 6  # output units in one loop over the columns, such as a target and its five negatives
GROUP = 3  # words of a window that skip-gram takes in one update
ROWS = 7  # of `Scratch.numbers`
SIGNS, SCORES, GAINS, CONTEXT, ERROR, ZEROS, GROUP_SIGNS = range(ROWS)


class Scratch(NamedTuple):
    """An offset says where a row is, by counting floats from the start of its table."""

    numbers: np.ndarray  # the rows named above, each long enough for a context vector or for an example's scores
    units: np.ndarray  # the offsets of the example's output units
    unit_changes: np.ndarray  # for each unit, the offset at which its change is added: its own, unless it is buffered
    bags: np.ndarray  # two lists of offsets, with an entry for each word of the window
    ring: np.ndarray  # a row for each of the last few places in the text. Its length is a power of two.
    due: np.ndarray  # the range of rare rows that should now be prefetched (see prefetch.py)


def new_scratch(width: int, max_outputs: int, window: int) -> Scratch:
    """Space for output rows of this width, and for examples with up to so many outputs."""
    outputs, places = padded(max_outputs + TOGETHER + LINE), 2 * window + GROUP
    return Scratch(
        numbers=zeros(ROWS, max(width, GROUP * outputs)),
        units=np.zeros(outputs, np.int64),
        unit_changes=np.zeros(outputs, np.int64),
        bags=np.zeros((2, padded(places)), np.int64),
        ring=zeros(1 << places.bit_length(), width),
        due=np.zeros(LINE, np.int64),
    )
