"""What the training loop gives a trainer, and what it asks of one."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.corpus.store import Corpus
from synsem.models.continued.start import Start, State
from synsem.models.model import Model, model_named
from synsem.models.settings import ModelSettings
from synsem.storage.stored import Result

# The mean of n terms strays by up to this share of itself, over the root of n. One example's terms stray together.
LOSS_MARGIN = 10
NOISE_POWER = 0.75  # negatives are drawn by their counts to this power
TYPICAL_TOKENS = 1_000_000  # a text of this length shows how frequent words are

S = TypeVar("S", bound=ModelSettings, covariant=True)
Other = TypeVar("Other", bound=ModelSettings)


@dataclass(frozen=True)
class Setup(Generic[S]):
    corpus: Corpus
    words: list[str]  # the model's vocabulary. A token whose number is beyond it is a word that was left out.
    counts: np.ndarray  # in the corpus, and in any that the model has been trained on before
    settings: S
    inputs: Mapping[str, PathLike]  # the files that `Model.inputs` names
    pool: Executor
    threads: int  # in the pool
    new_counts: np.ndarray | None = None  # in the corpus alone, if the model has been trained before

    def with_settings(self, settings: Other) -> "Setup[Other]":
        """The same corpus and vocabulary, for other settings or another model."""
        return Setup(
            self.corpus, self.words, self.counts, settings, self.inputs, self.pool, self.threads, self.new_counts
        )

    @property
    def model(self) -> Model[ModelSettings]:
        return model_named(self.settings.model)

    @property
    def is_continued(self) -> bool:
        return self.new_counts is not None

    @property
    def corpus_counts(self) -> np.ndarray:
        return self.counts if self.new_counts is None else self.new_counts

    @property
    def frequencies(self) -> np.ndarray:
        """The counts that subsampling and negative sampling follow: the corpus's own, if it is long enough.

        In a few new sentences every word would seem frequent, and no other word would be drawn as a negative. So a
        short corpus is filled up with the counts of the texts that the model has been trained on before.
        """
        own, earlier = self.corpus_counts, self.counts - self.corpus_counts
        missing = min(TYPICAL_TOKENS - own.sum(), earlier.sum())
        return own + earlier * (missing / earlier.sum()) if missing > 0 else own


def exceeds(loss: float, terms: int, limit: float) -> bool:
    """Whether a summed loss is not a number, or its mean is above the limit by more than chance explains."""
    return not math.isfinite(loss) or loss > limit * (terms + LOSS_MARGIN * math.sqrt(terms))


class Trainer(Protocol):
    """A trainer is made from a `Setup`. It does each epoch in steps, and a checkpoint may follow any step."""

    arrays: list[np.ndarray]  # all the state that training changes, which is what a checkpoint holds
    steps: int  # in an epoch
    ceiling: float  # a mean loss above this means that training has diverged

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        """Train on one part of the corpus. Return the summed loss, and how many terms are in that sum."""

    def start_from(self, start: Start) -> None:
        """Take the weights of a stored model, before the first step. Only a model that `continues` is asked to."""
        return None

    def untrained_loss(self) -> float:
        """The mean loss of a model whose vectors are all zero, or that of the stored model if it is higher.

        A run that ends above it has failed.
        """
        return math.inf

    def score(self) -> float | None:
        """Spearman's rho on WordSim-353, for the models that log it after each epoch."""
        return None

    def result(self) -> Result: ...

    def state(self) -> State:
        """What `start_from` needs besides the result. It is asked for after `result`."""
        return {}


def model_vocabulary(corpus: Corpus, min_count: int, max_vocabulary: int) -> tuple[list[str], np.ndarray]:
    words, counts = corpus.vocabulary(min_count, max_vocabulary or None)
    if len(words) < 2:
        raise SynsemError(
            f"The corpus {corpus.name} has {corpus.facts['tokens']:,} tokens, and {len(words)} of its words "
            f"pass min_count {min_count}. A model needs two: give more text, or lower min_count."
        )
    rare = corpus.facts["tokens"] - int(counts.sum())
    log.info("%s: %s words; %s tokens of rarer words are left out.", corpus.name, f"{len(words):,}", f"{rare:,}")
    return words, counts


def keep_chances(counts: np.ndarray, threshold: float) -> np.ndarray:
    """The chance that subsampling keeps a token of each word, by word2vec's formula."""
    if not threshold:
        return np.ones(len(counts), np.float32)
    ratio = threshold * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)
