"""GloVe (Pennington et al. 2014). With X_ij the co-occurrence count of words i and j, AdaGrad minimises

    J = sum_ij f(X_ij) * (w_i . c_j + b_i + b'_j - log X_ij)^2 / 2,    f(x) = min(x / x_max, 1)^alpha

where w and c are the word and context vectors, and b and b' are their biases.
"""

import numpy as np

from synsem.common.jit import hot_kernel
from synsem.kernels.simd import LINE, fma, load, prefetch, row, rsqrt, store
from synsem.kernels.tables import dot

CLIP = 100.0  # the weighted error is clipped to this size, as in the authors' code


@hot_kernel
def train_glove(
    pairs: np.ndarray,
    logs: np.ndarray,
    weights: np.ndarray,
    words: np.ndarray,
    contexts: np.ndarray,
    biases: tuple[np.ndarray, np.ndarray],
    rate: float,
) -> float:
    """Make one update for each pair (i, j), and return J. `logs` holds each pair's log X_ij, and `weights` its f(X_ij).

    A row of `words` or `contexts` is a vector followed by its AdaGrad sums, and a bias is followed by its sum too.
    As in the authors' code, a vector's sums add up (rate * gradient)^2, and biases ignore the learning rate.
    """
    width = words.shape[1] // 2
    loss = 0.0
    for k in range(len(pairs)):
        word, context = np.uint64(pairs[k, 0]), np.uint64(pairs[k, 1])
        w, c = row(words, word), row(contexts, context)
        following = np.uint64(min(k + 1, len(pairs) - 1))
        next_w, next_c = row(words, pairs[following, 0]), row(contexts, pairs[following, 1])
        miss = dot(w, c, width) + biases[0][word, 0] + biases[1][context, 0] - logs[k]
        error = weights[k] * miss
        loss += 0.5 * error * miss
        error = min(max(error, np.float32(-CLIP)), np.float32(CLIP))
        factor = np.float32(-rate) * error
        for i in range(0, width, LINE):
            prefetch(next_c, i)
            prefetch(next_c, width + i)
            prefetch(next_w, i)
            u, v = load(w, i), load(c, i)
            u_sum, v_sum = load(w, width + i), load(c, width + i)
            du, dv = v * factor, u * factor
            store(w, i, fma(du, rsqrt(u_sum), u))
            store(c, i, fma(dv, rsqrt(v_sum), v))
            store(w, width + i, fma(du, du, u_sum))
            store(c, width + i, fma(dv, dv, v_sum))
        for bias, index in ((biases[0], word), (biases[1], context)):
            bias[index, 0] -= error / np.sqrt(bias[index, 1])
            bias[index, 1] += error * error
    return loss
