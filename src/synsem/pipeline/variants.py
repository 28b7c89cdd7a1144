"""The rows that a table may have. A variant is a model with a recipe and perhaps some fixed settings."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from synsem.models.model import models


@dataclass(frozen=True)
class Variant:
    name: str  # as a TSV file has it
    label: str  # as people read it
    model: str
    recipe: str = "paper"
    fixed: Mapping[str, Any] = field(default_factory=dict)  # these settings win over the user's `training`
    # A baseline takes the settings in `copied` from the variant that it is compared with, named in `like`.
    like: str = ""
    copied: tuple[str, ...] = ()

    @property
    def parsed(self) -> bool:
        """Whether its model needs a parsed corpus."""
        return models()[self.model].parsed


def _composed(composition: str, label: str) -> Variant:
    return Variant(f"pas-clblm-{composition}", f"PAS-CLBLM ({label})", "pas-clblm", fixed={"composition": composition})


_UNTRAINED = {"epochs": 0}  # untrained CBOM shows what the lexicon achieves by itself
CONTROLS = ("lexicon-only", "lexicon-only-best")
_WITH_FIXED_SETTINGS = (
    _composed("add-l", "Add_l"),
    _composed("add-nl", "Add_nl"),
    _composed("wadd-l", "Wadd_l"),
    _composed("wadd-nl", "Wadd_nl"),
    _composed("tuples", "phrases as words"),
    Variant("lexicon-only", "Lexicon only", "cbom", fixed=_UNTRAINED),
    Variant(
        "lexicon-only-best",
        "Lexicon only, best recipe",
        "cbom",
        fixed=_UNTRAINED,
        like="cbsowm-best",
        copied=("dim", "syntactic_dim", "syntactic_weight"),
    ),
)


@functools.cache
def variants() -> dict[str, Variant]:
    papers = [Variant(model.name, model.label, model.name) for model in models().values()]
    best = [
        Variant(f"{model.name}-best", f"{model.label}, best recipe", model.name, "best")
        for model in models().values()
        if model.best
    ]
    return {variant.name: variant for variant in (*papers, *best, *_WITH_FIXED_SETTINGS)}


def named(*names: str) -> list[Variant]:
    return [variants()[name] for name in dict.fromkeys(names)]


def label(name: str) -> str:
    """A row's name as people read it. Outside vectors keep the name that the user gave them."""
    return variants()[name].label if name in variants() else name
