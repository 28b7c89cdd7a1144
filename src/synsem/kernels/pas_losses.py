"""The losses that compare a PAS model's prediction p with the target w_t and with randomly drawn negatives w_n.

A word's score is s(w, p) = v~(w) . p, where v~(w) is its scoring vector (H14 equation 4). Each loss adds the
gradients of the v~ to the batch. Unless the loss is zero, it also writes its gradient with respect to p in `signal`.
"""

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.pas_batch import Batch, Parameters, gradient_of
from synsem.kernels.simd import LINE, Ptr, fma, load, row, splat, store
from synsem.kernels.tables import clear, dot, logistic

HINGE, LOGISTIC, MISTAKES = range(3)


@inline
def _hinge(model: Parameters, batch: Batch, p: Ptr, target: int, negatives: np.ndarray, signal: Ptr) -> float:
    """The paper's hinge loss: sum_n max(1 - s(w_t, p) + s(w_n, p), 0) (H14 equation 5)."""
    table, width, right = model.table, batch.gradients.shape[1], model.scoring + target
    margin, loss = 1.0 - dot(row(table, right), p, width), 0.0
    for negative in negatives:
        wrong = model.scoring + negative
        excess = margin + dot(row(table, wrong), p, width)
        if negative >= 0 and not excess <= 0:  # true for a NaN too, so that divergence shows in the loss
            a, b = row(table, right), row(table, wrong)
            a_gradient, b_gradient = gradient_of(model, batch, right), gradient_of(model, batch, wrong)
            for i in range(0, width, LINE):
                before = load(signal, i) if loss else splat(0.0)
                store(signal, i, before + (load(b, i) - load(a, i)))
                store(a_gradient, i, load(a_gradient, i) - load(p, i))
                store(b_gradient, i, load(b_gradient, i) + load(p, i))
            loss += excess
    return loss


@inline
def _logistic(model: Parameters, batch: Batch, p: Ptr, target: int, negatives: np.ndarray, signal: Ptr) -> float:
    """word2vec's negative sampling loss: -log logistic(s(w_t, p)) - sum_n log logistic(-s(w_n, p))."""
    width, scores, signs = batch.gradients.shape[1], row(batch.scores, 0), row(batch.scores, 1)
    size, count = len(negatives) + 1, 0
    store(signs, size, splat(0.0))
    for j in range(size):
        word = negatives[j - 1] if j else target
        scores[j] = dot(row(model.table, model.scoring + word), p, width)
        present = int(word >= 0)
        signs[j] = -present if j else present
        count += present
    loss = logistic(scores, signs, size, count, np.float32(-1.0))
    clear(signal, 0, width)
    for j in range(size):
        if signs[j]:
            index, g = model.scoring + (negatives[j - 1] if j else target), scores[j]
            vector, gradient = row(model.table, index), gradient_of(model, batch, index)
            for i in range(0, width, LINE):
                store(signal, i, fma(load(vector, i), g, load(signal, i)))
                store(gradient, i, fma(load(p, i), g, load(gradient, i)))
    return loss


@inline
def _mistakes(model: Parameters, batch: Batch, p: Ptr, target: int, negatives: np.ndarray, signal: Ptr) -> float:
    """Count the negatives with s(w_n, p) >= s(w_t, p). This has no gradient, so it tests a model without training."""
    width, count = batch.gradients.shape[1], 0.0
    right = dot(row(model.table, model.scoring + target), p, width)
    for negative in negatives:
        if negative >= 0 and dot(row(model.table, model.scoring + negative), p, width) >= right:
            count += 1
    clear(signal, 0, width)
    return count


@inline
def contrast(model: Parameters, batch: Batch, p: Ptr, target: int, negatives: np.ndarray, signal: Ptr) -> float:
    if model.loss == HINGE:
        return _hinge(model, batch, p, target, negatives, signal)
    if model.loss == LOGISTIC:
        return _logistic(model, batch, p, target, negatives, signal)
    return _mistakes(model, batch, p, target, negatives, signal)
