"""Plain stochastic gradient descent, one example after another (`parallel: single`).

One thread makes all the updates. Any others prepare the examples that it will need next.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels import cbow, skipgram
from synsem.kernels.cbow import Encoder, Network, Range, rate_at
from synsem.kernels.examples import Chunk, Chunks, Examples, Rates
from synsem.kernels.prefetch import Rare, fetch_examples, look_ahead, rare_rows_in_text_order
from synsem.kernels.scratch import Scratch


class Worker(NamedTuple):
    """What one thread trains with."""

    encoder: Encoder
    table: np.ndarray  # a row for each output unit
    scratch: Scratch


@inline
def _train(learn_example: Any, examples: Examples, rare: Rare, rates: Rates, worker: Worker, among: Range) -> float:
    """Train on a range of the examples, in order, and return their summed loss."""
    encoder, table, scratch = worker
    count = len(examples.spans)
    loss = 0.0
    for t in range(among[0], among[1]):
        fetch_examples(examples, t)
        look_ahead(scratch, rare, t)
        loss += learn_example(examples, t, rate_at(rates, t, count), encoder, table, scratch, rare)
    return loss


@hot_kernel
def train_cbow(examples: Examples, rare: Rare, rates: Rates, worker: Worker, among: Range) -> float:
    return _train(cbow.learn_example, examples, rare, rates, worker, among)


@hot_kernel
def train_skipgram(examples: Examples, rare: Rare, rates: Rates, worker: Worker, among: Range) -> float:
    return _train(skipgram.learn_example, examples, rare, rates, worker, among)


class Single:
    def __init__(self, network: Network) -> None:
        self.kernel = train_skipgram if network.in_groups else train_cbow
        self.worker = Worker(network.encoder, network.table, network.scratch())

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers, and return the summed loss and how many terms it has."""

        def prepare(number: int) -> tuple[Chunk, Rare]:
            chunk = chunks(number)
            return chunk, rare_rows_in_text_order(chunk.examples)

        loss, term_count = 0.0, 0
        for (examples, rates, terms), rare in pool.map(prepare, numbers):
            loss += self.kernel(examples, rare, rates, self.worker, (0, len(examples.spans)))
            term_count += int(terms.sum())
        return loss, term_count
