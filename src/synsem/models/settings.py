"""The training settings that several models share. A setting of one model alone is in that model's module."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.common.options import Options

Parallel = Literal["single", "repeatable", "lock-free"]

# These give the stored weights their shape or their meaning.
SHAPING = ("dim", "syntactic_dim", "sequence_window", "output", "average", "composition", "topic_share")
# These act only before a new model's first pass.
STARTING = ("veto", "bag_spread")
# These add to the vectors after training, so only a stored training state can undo them.
FINISHING = ("output_weight", "suffix_weight", "smooth")


class ModelSettings(Options):
    """Every model has these."""

    dim: int = Field(300, ge=1, le=100_000, description="Dimensions of a word's vector, both halves together.")
    epochs: Annotated[int, Field(ge=0)] | Literal["auto", "enough"] = Field(
        1,
        description="Passes over the corpus. 0 leaves the model untrained. auto follows the corpus's size. enough is "
        "one pass, or up to five of a small corpus.",
    )
    rate: float = Field(0.025, ge=1e-9, description="The learning rate at the start.")
    min_count: int = Field(5, ge=1, description="Words that occur less often than this are left out.")
    max_vocabulary: int = Field(0, ge=0, description="Keep only this many of the most frequent words. 0 keeps all.")
    seed: int = Field(1, ge=0, description="The seed of every random draw. In the workflow, set `seeds` instead.")

    def ignored(self) -> dict[str, str]:
        """The settings that have no effect beside the others' values, each with what it needs to have one."""
        return {}


class ContextSettings(ModelSettings):
    window: int = Field(5, ge=1, le=1000, description="How many words on each side of a word are its context.")


class SamplingSettings(ModelSettings):
    subsample: Annotated[float, Field(ge=0, le=1)] | Literal["auto"] = Field(
        1e-3,
        description="Words more frequent than this share are dropped at random. 0 keeps all. auto follows the "
        "corpus's size.",
    )
    negatives: int = Field(5, ge=1, le=1000, description="Wrong words (negative samples) drawn for each target.")
    parallel: Parallel = Field(
        "single", description="Use one thread, several with the same result every time, or several without that."
    )


class WindowSettings(ContextSettings, SamplingSettings):
    """For skip-gram and the CBOW family."""

    shrink_window: bool = Field(True, description="Draw each token's window at random, from 1 to `window`.")
    output: Literal["hierarchical", "negative"] = Field(
        "hierarchical", description="The output layer: hierarchical softmax, or negative sampling."
    )
    reuse: int = Field(8, ge=1, le=1000, description="Nearby targets that share a negative sample. word2vec has 1.")
    step_limit: float = Field(
        0.015,
        ge=0,
        description="A vector that a larger share of the examples use takes steps that much shorter. 0 shortens none, "
        "as in word2vec.",
    )

    def ignored(self) -> dict[str, str]:
        return {} if self.output == "negative" else dict.fromkeys(["negatives", "reuse"], "output set to negative")


class FamilySettings(WindowSettings):
    """For the CBOW family."""

    average: bool = Field(False, description="Average a window's vectors. As in word2vec, each takes a full step.")


class BagSettings(FamilySettings):
    """For the members of the family that sum a window's vectors, as a bag of words."""

    bag_spread: float = Field(
        0.0,
        ge=0,
        description="A new model's bag vectors start in a range this wide, over the root of `dim`. 0 takes word2vec's "
        "narrow range.",
    )
    output_weight: float = Field(
        0.0, ge=0, description="Add each word's output vector to its bag vector, at this share of the latter's length."
    )

    @model_validator(mode="after")
    def _has_output_vectors(self) -> Self:
        if self.output_weight and self.output != "negative":
            raise SynsemError("A tree has no output vector per word. Set output to negative, or output_weight to 0.")
        return self


class SequenceSettings(FamilySettings):
    """For the members that keep a window's vectors in order."""

    sequence_window: int = Field(0, ge=0, le=1000, description="The window of the ordered vectors. 0 takes `window`.")
    sequence_skips: bool = Field(True, description="Count positions after subsampling has dropped its words.")

    @model_validator(mode="after")
    def _fill_sequence_window(self) -> Self:
        self.sequence_window = self.sequence_window or self.window
        return self


class SplitSettings(BagSettings):
    """For the members whose vectors have a semantic and a syntactic half."""

    syntactic_dim: int = Field(0, ge=0, description="Dimensions of the syntactic half. 0 takes a third of `dim`.")
    syntactic_weight: float = Field(
        0.0, ge=0, description="Store the semantic half at length 1 and the syntactic at this. 0 scales neither."
    )

    @model_validator(mode="after")
    def _fill_syntactic_dim(self) -> Self:
        self.syntactic_dim = self.syntactic_dim or max(self.dim // 3, 1)
        if self.syntactic_dim >= self.dim:
            raise SynsemError("This model has two halves: set dim above syntactic_dim, and to at least 2.")
        return self


class PasSettings(SamplingSettings):
    """For H14's models of predicate-argument structures (PAS)."""

    bag_of_words: bool = Field(True, description="Add the sentence's nouns and verbs to the context (equation 8).")
    batch: int = Field(32, ge=1, le=100_000, description="Structures in a mini-batch.")
    noise: Literal["corpus", "role"] = Field(
        "role", description="Draw negative samples by their counts in the whole corpus, or in the target's role."
    )
    adagrad_start: float = Field(0.01, ge=1e-12, description="The first value of AdaGrad's sums of squares.")
    spread: float = Field(0.1, ge=1e-9, description="First values lie in a range this wide, over the root of `dim`.")
    loss: Literal["hinge", "logistic"] = Field("hinge", description="The loss: equation 5, or word2vec's.")
    centre: bool = Field(False, description="Subtract from each stored vector the mean of its part of speech.")
    held_out: int = Field(0, ge=0, description="Keep one sentence in this many for a score. 0 trains on all.")
    predict_verb: bool = Field(False, description="Also predict a verb from a preposition that modifies it.")

    @model_validator(mode="after")
    def _can_train(self) -> Self:
        if self.held_out == 1:
            raise SynsemError("With held_out at 1, no sentence is left to train on. Set it to 0, or to 2 or more.")
        if self.parallel == "repeatable":
            raise SynsemError("PAS models have no repeatable threads: set parallel to single or lock-free.")
        return self
