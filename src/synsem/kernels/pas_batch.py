"""The parameters of a PAS model, and their training by mini-batch AdaGrad (H14 section 4.5).

Every parameter vector is a row of one table, followed in that row by its AdaGrad sums. A batch adds up the
gradient g of each row that it touches, and then applies: sums += g^2, parameter -= learning rate * g / sqrt(sums).
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.simd import LINE, Ptr, fma, load, row, rsqrt, splat, store
from synsem.kernels.tables import fetch


class Parameters(NamedTuple):
    table: np.ndarray  # the word vectors v, then three more parts, which start at the next three fields
    scoring: int  # the scoring vectors v~ of equation 4
    context_weights: int  # the h of equation 8: ROLES + 1 rows per category
    composition_weights: int  # the m of Table 2: ROLES rows per category
    weighted: bool  # the composition is Wadd, which trains m, and not Add
    squash: bool  # the composition has a tanh
    rate: float  # the learning rate. At 0 the table stays as it is, with its sums
    loss: int  # HINGE, LOGISTIC or MISTAKES, from pas_losses.py


class Batch(NamedTuple):
    size: int  # structures per mini-batch
    gradients: np.ndarray
    slots: np.ndarray  # for each row of the table: its slot, which is a row of `gradients`, or -1
    touched: np.ndarray  # how many rows have a slot, then those rows
    work: np.ndarray  # working space for the vectors that a prediction passes through
    scores: np.ndarray  # working space for the scores of a target and its negatives, and for their signs


@inline
def gradient_of(model: Parameters, batch: Batch, index: int) -> Ptr:
    """Return the slot in which the batch adds up the gradient of table row `index`, assigning one on first use."""
    slot = batch.slots[np.uint64(index)]
    if slot < 0:
        batch.slots[np.uint64(index)] = slot = batch.touched[0]
        batch.touched[0] += 1
        batch.touched[np.uint64(slot + 1)] = index
        width = batch.gradients.shape[1]
        fetch(row(model.table, index), width, 2 * width)
    return row(batch.gradients, slot)


@inline
def adagrad(model: Parameters, batch: Batch) -> None:
    width, rate = batch.gradients.shape[1], np.float32(-model.rate)
    for slot in range(batch.touched[0]):
        index = batch.touched[slot + 1]
        values, gradient = row(model.table, index), row(batch.gradients, slot)
        for i in range(0, width, LINE):
            if rate:
                g = load(gradient, i)
                squares = fma(g, g, load(values, width + i))
                store(values, width + i, squares)
                store(values, i, fma(g * rate, rsqrt(squares), load(values, i)))
            store(gradient, i, splat(0.0))
        batch.slots[np.uint64(index)] = -1
    batch.touched[0] = 0
