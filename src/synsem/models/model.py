"""What a model declares. Each module of this folder that sets `MODEL` adds one to synsem."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic.fields import FieldInfo

from synsem.common.errors import SynsemError, unknown
from synsem.common.registry import discover
from synsem.models.settings import FINISHING, SHAPING, STARTING, ModelSettings

RECIPES = ("paper", "best")
USUAL_TOKENS = 17_000_000

Settings = dict[str, Any]  # a value for each setting of a model, and its name under "model"


def enough_passes(tokens: float) -> int:
    """One pass, as in the papers, or up to five of a corpus of under 5M tokens."""
    return min(max(math.ceil(5e6 / max(tokens, 1)), 1), 5)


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
    def halves(self) -> bool:
        """Whether a word's vector has a semantic and a syntactic half."""
        return bool(self.bag and (self.sequence or self.suffix_bag))

    def tuple_rows(self, settings: Settings, words: int) -> int:
        """About how many phrases get a vector of their own, beside a vocabulary of this size."""
        return min(3 * settings["tuples"], 30 * words) if self.composes and settings["composition"] == "tuples" else 0


@dataclass(frozen=True)
class Model:
    name: str
    label: str  # as tables and figures show it
    settings: type[ModelSettings]
    # "module:Class", or a function that picks one by the settings. It is imported late, since Numba is slow to start.
    trainer: str | Callable[[Settings], str]
    memory: Callable[[Settings, int], float]  # the bytes that training needs for a vocabulary of this size
    work: Callable[[Settings], float]  # about how many floats a pass updates for each token, or pair of words
    architecture: Architecture = Architecture()
    continues: bool = False  # its trainer can go on from a stored model, on more text
    paper: Settings = field(default_factory=dict)  # where the paper's recipe differs from the settings' defaults
    best_steps: dict[str, Settings] = field(default_factory=dict)  # named changes that lead on to the best recipe
    passes: int = 5  # what `epochs: auto` gives for a corpus of USUAL_TOKENS

    @property
    def defaults(self) -> Settings:
        return {name: setting.default for name, setting in self.settings.model_fields.items()} | self.paper

    @property
    def best(self) -> Settings:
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
        """Whether a pass goes over the co-occurrence counts of a corpus, and not over its tokens."""
        return self.architecture.cooccurrence

    @property
    def inputs(self) -> tuple[str, ...]:
        """What its trainer reads besides the corpus: a lexicon's splits, co-occurrence counts, or WordSim-353."""
        needed = {"splits": self.needs_lexicon, "pairs": self.trains_on_counts, "wordsim353": self.parsed}
        return tuple(name for name in needed if needed[name])

    def analogy_method(self, settings: Settings) -> Literal["offsets", "equation12"]:
        """Equation 12 for a bag joined to a sequence (MS15 section 5.2), unless the halves are weighted for offsets."""
        joined = self.architecture.bag and self.architecture.sequence
        return "equation12" if joined and not (self.defaults | settings)["syntactic_weight"] else "offsets"

    def fixed_settings(self, has_state: bool = True) -> list[str]:
        """The settings that cannot change when a stored model continues, since they have shaped its weights."""
        return [name for name in SHAPING + STARTING + (() if has_state else FINISHING) if name in self.defaults]

    def for_corpus(self, settings: Settings, tokens: float) -> Settings:
        """The settings with a number for each one that follows the size of the corpus.

        A small corpus needs more passes, and can spare fewer of its tokens.
        """
        tokens = max(tokens, 1)
        scale = USUAL_TOKENS / tokens
        rules = {
            ("epochs", "auto"): max(round(self.passes * min(scale**0.3, 4)), 1),
            ("epochs", "enough"): enough_passes(tokens),
            ("subsample", "auto"): min(float(f"{1e-4 * max(scale, 1) ** 0.5:.2g}"), 1.0),
        }
        return {name: rules.get((name, value), value) for name, value in settings.items()}

    def trainer_for(self, settings: Settings) -> str:
        return self.trainer if isinstance(self.trainer, str) else self.trainer(settings)

    def ignored(self, settings: Settings) -> dict[str, str]:
        """Those of the model's resolved settings that have no effect, each with what it needs to have one."""
        return self.settings.model_construct(**settings).ignored()

    def resolve(
        self,
        recipe: str = "paper",
        given: Mapping[str, Any] | None = None,
        inherited: Mapping[str, Any] | None = None,
    ) -> Settings:
        """Return all the model's settings: the `given` ones, else the `inherited` ones, else the recipe's.

        A model that declares no best recipe has the same defaults under both.

        A given value that would be ignored is refused, unless it is a default. Inherited values, such as a stored
        model's or those for a group of models, count only where this model has the setting and would not ignore it.
        """
        if recipe not in RECIPES:
            raise unknown("recipe", recipe, RECIPES)
        given = dict(given or {})
        for name in given:
            if name not in self.defaults:
                raise SynsemError(f"{self.name} has no setting {name}. It is for {', '.join(models_with(name))}.")
        defaults = self.defaults | (self.best if recipe == "best" else {})
        values = defaults | {name: value for name, value in (inherited or {}).items() if name in defaults} | given
        # Values go in as text, so that NumPy's numbers are taken and True is not taken for 1.
        settings = self.settings.check({name: str(value) for name, value in values.items()}).model_dump()
        for name, need in self.ignored(settings).items():
            if name in given and settings[name] not in (defaults[name], self.defaults[name]):
                raise SynsemError(f"{self.name} would ignore {name}, which needs {need}.")
            settings[name] = self.defaults[name]
        return {"model": self.name} | settings


@functools.cache
def models() -> dict[str, Model]:
    return discover("synsem.models", "MODEL")


def model_named(name: str) -> Model:
    if name not in models():
        raise unknown("model", name, models())
    return models()[name]


def all_settings() -> dict[str, FieldInfo]:
    return {name: setting for model in models().values() for name, setting in model.settings.model_fields.items()}


def models_with(setting: str) -> list[str]:
    if setting not in all_settings():
        raise unknown("setting", setting, all_settings())
    return [model.name for model in models().values() if setting in model.settings.model_fields]


def usable_threads(settings: Settings, offered: int) -> int:
    """How many of the offered threads a model will keep busy."""
    return 1 if settings.get("parallel") == "single" else offered
