"""Random indexing: a word's vector is the sum of fixed random vectors, one for each word that comes near it."""

import numpy as np
from pydantic import Field

from synsem.models.model import Model
from synsem.models.settings import ModelSettings
from synsem.models.trainers.trainer import Setup, Trainer
from synsem.storage.stored import Result


class IndexingSettings(ModelSettings):
    model = "indexing"

    distance: int = Field(1, ge=1, description="How far ahead of a word its context word stands.")


class IndexingTrainer(Trainer):
    steps, ceiling = 1, 1.0  # one step per epoch, and a loss above 1 would mean divergence

    def __init__(self, setup: Setup[IndexingSettings]) -> None:
        self.setup, shape = setup, (len(setup.words), setup.settings.dim)
        self.random = np.random.default_rng(setup.settings.seed).standard_normal(shape, np.float32)
        self.arrays = [np.zeros(shape, np.float32)]

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        corpus, distance = self.setup.corpus, self.setup.settings.distance
        tokens = corpus.read(0, corpus.length)
        tokens = tokens[(tokens >= 0) & (tokens < len(self.random))]  # without line ends and rare words
        np.add.at(self.arrays[0], tokens[:-distance], self.random[tokens[distance:]])
        return 0.0, len(tokens)

    def result(self) -> Result:
        return Result(self.setup.words, self.setup.counts, self.arrays[0])


MODEL = Model(
    "Random indexing",
    IndexingSettings,
    trainer=f"{__name__}:IndexingTrainer",
    memory=lambda settings, words: 8 * words * settings.dim,
    work=lambda settings: settings.dim,
)
