"""What the trainer of the CBOW family and skip-gram hands to the threads that run its kernels."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from synsem.kernels.arithmetic import padded
from synsem.kernels.cbow import Encoder
from synsem.kernels.examples import Examples
from synsem.kernels.output import TOGETHER
from synsem.kernels.simd import LINE
from synsem.kernels.skipgram import GROUP
from synsem.kernels.work import ROWS, Work
from synsem.models.trainers import tables
from synsem.models.trainers.tree import Tree

# Threads shorten the steps of the most used nodes, which would overshoot. A node's weights for the sequence vectors
# bear this many times the uses that its weights for the bag do. With 1 they learn too slowly, and 16 unsettles CSOW.
SEQUENCE_LEEWAY = 8


class Network(NamedTuple):
    encoder: Encoder
    table: np.ndarray  # a row for each output unit
    tree: Tree | None  # None for negative sampling
    by_window: bool  # it is skip-gram, in its usual order
    positions: int  # how many syntactic vectors a context has
    most_outputs: int  # of one example
    word_uses: np.ndarray  # for each word, the share of the examples whose target it is
    unit_uses: np.ndarray  # for each unit, the share that use it. The examples that reuse a negative count as one.

    def leeway(self) -> np.ndarray:
        """For each cache line of a unit's row, by what factor it may exceed the usual limit on uses."""
        sequence = np.arange(0, self.table.shape[1], LINE) >= self.encoder.semantic.vectors.shape[1]
        return np.where(sequence & self.encoder.ordered & bool(self.tree), SEQUENCE_LEEWAY, 1)

    def work(self) -> Work:
        """Working space for one thread."""
        width, outputs = self.table.shape[1], padded(self.most_outputs + TOGETHER + LINE)
        places = 2 * self.encoder.window + GROUP
        return Work(
            numbers=tables.zeros(ROWS, max(width, GROUP * outputs)),
            units=np.zeros(outputs, np.int64),
            unit_changes=np.zeros(outputs, np.int64),
            bags=np.zeros((2, padded(places)), np.int64),
            ring=tables.zeros(1 << places.bit_length(), width),
            due=np.zeros(LINE, np.int64),
        )


class Chunk(NamedTuple):
    examples: Examples
    rates: tuple[float, float]  # at its start and end
    terms: int  # how many logistic losses it has


Chunks = Callable[[int], Chunk]  # makes a chunk, given its number


def window_terms(examples: Examples) -> np.ndarray:
    """How many logistic losses each of skip-gram's examples has."""
    return np.diff(examples.starts) * (examples.spans[:, 2] - examples.spans[:, 1] - 1)
