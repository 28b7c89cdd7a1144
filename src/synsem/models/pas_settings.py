"""The training settings of H14's models."""

from typing import Literal, Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.settings import SamplingSettings


class PasSettings(SamplingSettings):
    """For H14's models of predicate-argument structures (PAS)."""

    bag_of_words: bool = Field(True, description="Add the sentence's nouns and verbs to the context (equation 8).")
    batch: int = Field(32, ge=1, le=100_000, description="Structures in a mini-batch.")
    noise: Literal["corpus", "role"] = Field(
        "corpus", description="Draw negative samples by their counts in the whole corpus, or in the target's role."
    )
    adagrad_start: float = Field(0.01, ge=1e-12, description="The initial value of AdaGrad's sums of squares.")
    spread: float = Field(
        0.1, ge=1e-9, description="The initialisation scale: the range is this wide, over the root of `dim`."
    )
    loss: Literal["hinge", "logistic"] = Field("hinge", description="The loss: equation 5, or word2vec's.")
    centre: bool = Field(False, description="Subtract from each stored vector the mean of its part of speech.")
    held_out: int = Field(0, ge=0, description="Hold out one sentence in this many for a score. 0 trains on all.")
    predict_verb: bool = Field(True, description="Also predict a verb from a preposition that modifies it.")
    keep_phrases: bool = Field(
        False, description="Store the corpus's phrases with their counts, and judge plausibility by smoothed counts."
    )

    @property
    def stores_phrases(self) -> bool:
        return self.keep_phrases

    @property
    def topic_dim(self) -> int:
        """How many of the dimensions are a topic part."""
        return 0

    @property
    def topic_epochs_per_epoch(self) -> float:
        """How many epochs the topic part trains for each epoch on the structures."""
        return 0

    @property
    def composition_function(self) -> str | None:
        """How phrases get their vectors, if the model has phrases."""
        return None

    @property
    def tuples_per_category(self) -> int:
        """How many phrases of each category get a vector of their own."""
        return 0

    @model_validator(mode="after")
    def _can_train(self) -> Self:
        if self.held_out == 1:
            raise SynsemError("With held_out at 1, no sentence is left to train on. Set it to 0, or to 2 or more.")
        if self.parallel == "repeatable":
            raise SynsemError("PAS models have no repeatable threads: set parallel to single or lock-free.")
        return self
