"""What a model declares. Each module of this folder that sets `MODEL` adds one to synsem."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import numpy as np
from pydantic.fields import FieldInfo

from synsem.common.errors import SynsemError, unknown
from synsem.common.registry import discover
from synsem.models.settings import (
    FINISHING,
    STARTING,
    ModelSettings,
    SamplingSettings,
    SplitSettings,
    Values,
    WindowSettings,
)

PADDING = 16  # floats that a table adds to a row, at most
ROW_OVERHEAD = 100  # the fixed cost of updating a row, in floats

RECIPES = ("paper", "best")
USUAL_TOKENS = 17_000_000  # the size of the corpus on which the best recipes were chosen
ENOUGH_TOKENS, MAX_ENOUGH_EPOCHS = 5e6, 5  # see `enough_epochs`
AUTO_EPOCHS_POWER, MAX_AUTO_FACTOR = 0.3, 4  # see `auto_epochs`
RARE_WORDS, ENOUGH_SIGHTS = 0.1, 60  # see `useful_epochs`
USUAL_SUBSAMPLE = 1e-4  # see `auto_subsample`

S = TypeVar("S", bound=ModelSettings)


def enough_epochs(tokens: float) -> int:
    """One epoch, as in the papers. A small corpus gets more, to see ENOUGH_TOKENS if MAX_ENOUGH_EPOCHS allow it."""
    needed = math.ceil(ENOUGH_TOKENS / max(tokens, 1))
    return min(max(needed, 1), MAX_ENOUGH_EPOCHS)


def auto_epochs(usual_epochs: int, tokens: float) -> int:
    """A small corpus needs more epochs, and a large one fewer."""
    shortage = USUAL_TOKENS / max(tokens, 1)
    factor = min(shortage**AUTO_EPOCHS_POWER, MAX_AUTO_FACTOR)
    return max(round(usual_epochs * factor), 1)


def useful_epochs(counts: np.ndarray) -> int:
    """After this many epochs, even the rarest tenth of a corpus's words have been seen ENOUGH_SIGHTS times.

    Further epochs are for rare words, which any natural text has. A closed vocabulary, such as the nodes of a graph,
    has none. More epochs would then fit each word's own neighbours, and lose the groups that the words form.
    """
    rare_count = max(float(np.quantile(counts, RARE_WORDS)), 1)
    return math.ceil(ENOUGH_SIGHTS / rare_count)


def auto_subsample(tokens: float) -> float:
    """A small corpus can spare fewer of its tokens. The threshold has two significant digits."""
    shortage = USUAL_TOKENS / max(tokens, 1)
    threshold = USUAL_SUBSAMPLE * max(shortage, 1) ** 0.5
    return min(float(f"{threshold:.2g}"), 1.0)


@dataclass(frozen=True)
class Architecture:
    """What a model predicts a word from, in the terms of MS15 sections 2 and 3 and H14 section 3."""

    bag: Literal["word", "stem"] | None = None  # the window's vectors of these are summed (equations 3 and 8)
    suffix_bag: bool = False  # so are those of their suffixes (equation 9)
    sequence: Literal["word"] | None = None  # the window's vectors of these are kept in order (equation 6)
    tied_to: Literal["suffix"] | None = None  # each sequence vector is pulled towards this one's (equation 11)
    each_word: bool = False  # each word of the window predicts the target on its own, as in skip-gram
    cooccurrence: bool = False  # it is fitted to the windows' summed counts, as GloVe is, and predicts no token
    structure: bool = False  # the context is the rest of a predicate-argument structure (H14 equation 1)
    composes: bool = False  # phrases are composed, and stand in the context as words do (H14 equation 7)

    @property
    def has_subspaces(self) -> bool:
        """Whether a word's vector has a semantic and a syntactic subspace."""
        return bool(self.bag and (self.sequence or self.suffix_bag))


@dataclass(frozen=True)
class Model(Generic[S]):
    """A recipe names only the settings that it changes. Made with `model_construct`, it is checked by mypy."""

    label: str  # as tables and figures show it
    settings: type[S]
    # "module:Class", or a function that picks one by the settings. It is imported late, since Numba is slow to start.
    trainer: str | Callable[[S], str]
    memory: Callable[[S, int], float]  # the bytes that training needs for a vocabulary of this size
    work: Callable[[S], float]  # about how many floats an epoch updates for each token, or pair of words
    architecture: Architecture = Architecture()
    continues: bool = False  # it can continue training from a stored model
    paper_recipe: ModelSettings | None = None  # where the paper differs from the settings' defaults
    best_recipe: Mapping[str, ModelSettings] = field(default_factory=dict)  # named steps on from the paper's
    usual_epochs: int = 5  # what `epochs: auto` gives for a corpus of USUAL_TOKENS

    @property
    def name(self) -> str:
        return self.settings.model

    @property
    def defaults(self) -> Values:
        """The value of every setting in the paper's recipe."""
        declared = {name: setting.default for name, setting in self.settings.model_fields.items()}
        return declared | self.paper_recipe.named() if self.paper_recipe else declared

    @property
    def best_steps(self) -> dict[str, Values]:
        return {title: step.named() for title, step in self.best_recipe.items()}

    @property
    def best(self) -> Values:
        """What the best recipe changes."""
        return {name: value for step in self.best_steps.values() for name, value in step.items()}

    @property
    def needs_lexicon(self) -> bool:
        return self.architecture.bag == "stem" or self.architecture.suffix_bag or self.architecture.tied_to == "suffix"

    @property
    def parsed(self) -> bool:
        """Whether it trains on a parsed corpus."""
        return self.architecture.structure

    @property
    def trains_on_counts(self) -> bool:
        """Whether an epoch goes over the co-occurrence counts of a corpus, and not over its tokens."""
        return self.architecture.cooccurrence

    @property
    def inputs(self) -> tuple[str, ...]:
        """What its trainer reads besides the corpus: a lexicon's splits, co-occurrence counts, or WordSim-353."""
        needed = {"splits": self.needs_lexicon, "pairs": self.trains_on_counts, "wordsim353": self.parsed}
        return tuple(name for name in needed if needed[name])

    def analogy_method(self, stored: Mapping[str, Any]) -> Literal["offsets", "equation12"]:
        """Equation 12 for a bag joined to a sequence (MS15 section 5.2), unless the subspaces are weighted."""
        settings = self.settings.model_construct(**stored)
        joined = self.architecture.bag and self.architecture.sequence
        weighted = isinstance(settings, SplitSettings) and settings.syntactic_weight > 0
        return "equation12" if joined and not weighted else "offsets"

    def fixed_settings(self, has_state: bool = True) -> list[str]:
        """The settings that cannot change in continued training, since they have shaped the stored weights."""
        fixed = [*self.settings.shaping, *STARTING] if has_state else [*self.settings.shaping, *STARTING, *FINISHING]
        return [name for name in fixed if name in self.defaults]

    def for_corpus(self, settings: S, tokens: float, counts: np.ndarray | None = None) -> S:
        """The settings with a number for each one that follows the corpus. `counts` are of all its words, if known."""
        numbers: Values = {}
        if settings.epochs == "auto":
            numbers["epochs"] = auto_epochs(self.usual_epochs, tokens)
            if counts is not None and isinstance(settings, WindowSettings):
                numbers["epochs"] = min(numbers["epochs"], useful_epochs(counts))
        elif settings.epochs == "enough":
            numbers["epochs"] = enough_epochs(tokens)
        if isinstance(settings, SamplingSettings) and settings.subsample == "auto":
            numbers["subsample"] = auto_subsample(tokens)
        return settings.model_copy(update=numbers)

    def trainer_for(self, settings: S) -> str:
        return self.trainer if isinstance(self.trainer, str) else self.trainer(settings)

    def ignored(self, settings: S) -> dict[str, str]:
        """Those of the settings that have no effect, each with what it needs to have one."""
        return settings.ignored()

    def resolve(
        self,
        recipe: str = "paper",
        given: Mapping[str, Any] | None = None,
        inherited: Mapping[str, Any] | None = None,
    ) -> S:
        """Return all the model's settings: the `given` ones, else the `inherited` ones, else the recipe's.

        A model that declares no best recipe has the same defaults under both.

        A given value that would be ignored is refused, unless it is a default. Inherited values, such as a stored
        model's or those for a group of models, count only where this model has the setting and would not ignore it.
        """
        if recipe not in RECIPES:
            raise unknown("recipe", recipe, RECIPES)
        given = dict(given or {})
        paper = self.defaults
        for name in given:
            if name not in paper:
                raise SynsemError(f"{self.name} has no setting {name}. It is for {', '.join(models_with(name))}.")
        defaults = paper | self.best if recipe == "best" else paper
        applicable = {name: value for name, value in (inherited or {}).items() if name in paper}
        values = defaults | applicable | given
        # Values go in as text, so that NumPy's numbers are taken and True is not taken for 1.
        settings = self.settings.check({name: str(value) for name, value in values.items()})
        ignored = settings.ignored()
        for name, need in ignored.items():
            if name in given and getattr(settings, name) not in (defaults[name], paper[name]):
                raise SynsemError(f"{self.name} would ignore {name}, which needs {need}.")
        return settings.model_copy(update={name: paper[name] for name in ignored})


@functools.cache
def models() -> dict[str, Model[ModelSettings]]:
    return discover("synsem.models", "MODEL")


def model_named(name: str) -> Model[ModelSettings]:
    if name not in models():
        raise unknown("model", name, models())
    return models()[name]


def settings_from(stored: Mapping[str, Any]) -> ModelSettings:
    """The inverse of `ModelSettings.stored`. A setting that an older format lacks gets the paper's value."""
    return model_named(stored["model"]).resolve("paper", inherited=stored)


def all_settings() -> dict[str, FieldInfo]:
    return {name: setting for model in models().values() for name, setting in model.settings.model_fields.items()}


def models_with(setting: str) -> list[str]:
    if setting not in all_settings():
        raise unknown("setting", setting, all_settings())
    return [model.name for model in models().values() if setting in model.settings.model_fields]


def usable_threads(settings: ModelSettings, offered: int) -> int:
    """How many of the offered threads a model will keep busy."""
    if isinstance(settings, SamplingSettings) and settings.parallel == "single":
        return min(offered, settings.parts)
    return offered
