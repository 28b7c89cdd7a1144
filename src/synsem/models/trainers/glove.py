"""The trainer of GloVe."""

import numpy as np

from synsem.kernels import tables
from synsem.kernels.glove import train_glove
from synsem.kernels.tables import padded
from synsem.models.glove import GloveSettings
from synsem.models.trainers.cooccurrence import Pairs
from synsem.models.trainers.trainer import Setup, Trainer
from synsem.storage.stored import Result


class GloveTrainer(Trainer):
    """A step trains one tile of pairs for each group of words. The tiles share no row, so threads never clash."""

    ceiling = 100.0

    def __init__(self, setup: Setup[GloveSettings]) -> None:
        self.words, self.counts = setup.words, setup.counts
        self.settings, self.pool = setup.settings, setup.pool
        self.pairs = Pairs(setup.inputs["pairs"])
        self.steps = self.pairs.groups
        dim, generator = self.settings.dim, np.random.default_rng(self.settings.seed)
        vectors = [tables.zeros(len(self.words), 2 * padded(dim)) for _ in range(2)]
        biases = [np.ones((len(self.words), 2), np.float32) for _ in range(2)]
        for table, bias in zip(vectors, biases, strict=True):
            tables.randomise(table, dim, 1 / dim, generator)
            table[:, padded(dim) :] = 1  # AdaGrad's sums
            tables.randomise(bias, 1, 1 / dim, generator)
        self.arrays = vectors + biases

    def _logs_and_weights(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """log X and f(X) for each pair's count X."""
        counts = np.ascontiguousarray(pairs[:, 2]).view(np.float32)
        logs = np.log(counts)
        log_shares = np.minimum(logs - np.float32(np.log(self.settings.x_max)), 0)
        return logs, np.exp(log_shares * self.settings.alpha)

    def learn(self, pairs: np.ndarray) -> float:
        words, contexts, *biases = self.arrays
        return train_glove(pairs, *self._logs_and_weights(pairs), words, contexts, tuple(biases), self.settings.rate)

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        groups, generator = self.steps, np.random.default_rng([self.settings.seed, epoch])
        partners = generator.permutation(groups)[(generator.permutation(groups) + index) % groups]

        def train(group: int) -> tuple[float, int]:
            pairs = self.pairs.tile(group, partners[group])
            return self.learn(pairs), len(pairs)

        losses, sizes = zip(*self.pool.map(train, range(groups)), strict=True)
        return sum(losses), sum(sizes)

    def untrained_loss(self) -> float:
        loss, count = 0.0, 0
        for tile in np.ndindex(self.pairs.groups, self.pairs.groups):
            logs, weights = self._logs_and_weights(self.pairs.tile(*tile))
            loss += float((weights * logs**2).sum()) / 2
            count += len(logs)
        return loss / max(count, 1)

    def result(self) -> Result:
        dim = self.settings.dim
        words, contexts = self.arrays[:2]
        return Result(self.words, self.counts, words[:, :dim] + contexts[:, :dim])
