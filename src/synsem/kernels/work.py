"""One thread's working space, for the kernels of the CBOW family and skip-gram."""

from typing import NamedTuple

import numpy as np

SIGNS, SCORES, CONTEXT, ERROR, ZEROS, GROUP_SIGNS = range(ROWS := 6)


class Work(NamedTuple):
    """An offset says where a row is, by counting floats from the start of its table."""

    numbers: np.ndarray  # the rows named above, each long enough for a context vector or for an example's scores
    units: np.ndarray  # the offsets of the example's output units
    unit_changes: np.ndarray  # for each unit, the offset at which its change is added: its own, unless it is noted
    bags: np.ndarray  # two lists of offsets, with an entry for each word of the window
    ring: np.ndarray  # a row for each of the last few places in the text. Its length is a power of two.
    due: np.ndarray  # the range of rare rows that should now be prefetched (see fetching.py)
