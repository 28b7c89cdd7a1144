"""The training settings that several models share. A setting of one model alone is in that model's module."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator

from synsem.common.errors import SynsemError
from synsem.common.options import Options

Parallel = Literal["single", "repeatable", "lock-free"]
Values = dict[str, Any]  # of settings by name, as a user, a config or model.json gives them

# These act only before a new model's first epoch.
STARTING = ("bag_spread",)
# These add to the vectors after training, so only a stored training state can undo them.
FINISHING = ("output_weight", "suffix_weight", "smooth")


class ModelSettings(Options):
    """Every model has these, and a subclass of its own that names it."""

    model_config = ConfigDict(frozen=True)
    model: ClassVar[str]
    # These give the stored weights their shape or their meaning.
    shaping: ClassVar[tuple[str, ...]] = ("dim", "syntactic_dim", "sequence_window", "output", "average")

    dim: int = Field(300, ge=1, le=100_000, description="Dimensions of a word's vector, all subspaces together.")
    epochs: Annotated[int, Field(ge=0)] | Literal["auto", "enough"] = Field(
        1,
        description="Training epochs. 0 leaves the model untrained. auto follows the corpus's size. enough is one "
        "epoch, or up to five on a small corpus.",
    )
    rate: float = Field(0.025, ge=1e-9, description="The initial learning rate.")
    min_count: int = Field(5, ge=1, description="Words that occur less often than this are left out.")
    max_vocabulary: int = Field(0, ge=0, description="Keep only this many of the most frequent words. 0 keeps all.")
    seed: int = Field(1, ge=0, description="The seed of every random draw. In the workflow, set `seeds` instead.")

    @property
    def epoch_count(self) -> int:
        """`epochs`, once `Model.for_corpus` has turned a word such as auto into a number."""
        assert isinstance(self.epochs, int)
        return self.epochs

    def ignored(self) -> dict[str, str]:
        """The settings that have no effect beside the others' values, each with what it needs to have one."""
        return {}

    def stored(self) -> Values:
        """What model.json holds. `settings_from` is the inverse."""
        return {"model": self.model} | self.model_dump()

    def named(self) -> Values:
        """The values that were named when these settings were made, as in one step of a recipe."""
        return {name: value for name, value in self if name in self.model_fields_set}

    def without(self, names: Iterable[str]) -> Self:
        """These settings, with the named ones back at their defaults where the model has them."""
        fields = type(self).model_fields
        return self.model_copy(update={name: fields[name].default for name in names if name in fields})


class ContextSettings(ModelSettings):
    window: int = Field(5, ge=1, le=1000, description="How many words on each side of a word are its context.")


class SamplingSettings(ModelSettings):
    subsample: Annotated[float, Field(ge=0, le=1)] | Literal["auto"] = Field(
        1e-3,
        description="The subsampling threshold: words more frequent than this share are dropped at random. 0 keeps "
        "all. auto follows the corpus's size.",
    )
    negatives: int = Field(5, ge=1, le=1000, description="Negative samples drawn for each target.")
    parallel: Parallel = Field(
        "single",
        description="single makes one update after another. repeatable is deterministic on any number of threads. "
        "lock-free is Hogwild, whose result varies.",
    )

    @property
    def parts(self) -> int:
        """How many parts the model has that share no weights, and so can train side by side."""
        return 1

    @property
    def subsample_threshold(self) -> float:
        """`subsample`, once `Model.for_corpus` has turned auto into a number."""
        assert not isinstance(self.subsample, str)
        return self.subsample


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
        description="If more than this share of the examples use a vector, its updates are scaled down in proportion. "
        "0 scales none, as in word2vec.",
    )

    @property
    def word_by_word(self) -> bool:
        """Whether each word of a window is an example of its own."""
        return False

    def ignored(self) -> dict[str, str]:
        if self.output == "negative":
            return {}
        return dict.fromkeys(["negatives", "reuse"], "output set to negative")


class FamilySettings(WindowSettings):
    """For the CBOW family."""

    average: bool = Field(False, description="Average a window's vectors. As in word2vec, each takes a full update.")


class BagSettings(FamilySettings):
    """For the members of the family that sum a window's vectors, as a bag of words."""

    bag_spread: float = Field(
        0.0,
        ge=0,
        description="The initialisation scale of the bag vectors: their range is this wide, over the root of `dim`. "
        "0 takes word2vec's narrow range.",
    )
    output_weight: float = Field(
        0.0, ge=0, description="Add each word's output vector to its bag vector, at this share of the latter's length."
    )

    @model_validator(mode="after")
    def _has_output_vectors(self) -> Self:
        if self.output_weight and self.output != "negative":
            raise SynsemError(
                "Hierarchical softmax has no output vector per word. Set output to negative, or output_weight to 0."
            )
        return self


class SequenceSettings(FamilySettings):
    """For the members that keep a window's vectors in order."""

    sequence_window: int = Field(
        0, ge=0, le=1000, validate_default=True, description="The window of the ordered vectors. 0 takes `window`."
    )
    sequence_skips: bool = Field(True, description="Count positions after subsampling has dropped its words.")

    @field_validator("sequence_window")
    @classmethod
    def _fill_sequence_window(cls, value: int, info: ValidationInfo) -> int:
        return value or info.data.get("window", 0)  # a window that is not valid is absent, and has its own error


class SplitSettings(BagSettings):
    """For the members whose vectors have a semantic and a syntactic subspace."""

    syntactic_dim: int = Field(
        0, ge=0, validate_default=True, description="Dimensions of the syntactic subspace. 0 takes a third of `dim`."
    )
    syntactic_weight: float = Field(
        0.0, ge=0, description="Scale the semantic subspace to length 1 and the syntactic to this. 0 scales neither."
    )

    @field_validator("syntactic_dim")
    @classmethod
    def _fill_syntactic_dim(cls, value: int, info: ValidationInfo) -> int:
        return value or max(info.data.get("dim", 0) // 3, 1)

    @model_validator(mode="after")
    def _has_both_subspaces(self) -> Self:
        if self.syntactic_dim >= self.dim:
            raise SynsemError("This model has two subspaces: set dim above syntactic_dim, and to at least 2.")
        return self
