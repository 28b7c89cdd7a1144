"""The logistic loss and its gradient, for a row of scores at a time."""

import numpy as np

from synsem.common.jit import inline
from synsem.kernels.arithmetic import log, tanh
from synsem.kernels.simd import REGISTER, Ptr, fma, load_register, splat_register, store, total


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
    return total(loss) - (-size % REGISTER + size - count) * np.log(2.0)
