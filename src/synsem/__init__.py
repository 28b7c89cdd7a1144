"""Structured word vectors. The names in `__all__` are the public interface; every other module is internal."""

import importlib
from typing import TYPE_CHECKING, Any

from synsem.common.errors import SynsemError, UnknownWordError
from synsem.common.paths import project_root

if TYPE_CHECKING:
    from synsem.apps.decomposing import decompose
    from synsem.apps.orthogonality import orthogonality
    from synsem.apps.vectorizer import Vectorizer
    from synsem.evaluation.api import evaluate
    from synsem.exchange.loading import load
    from synsem.training.train import train
    from synsem.vectors.queries import Vectors

__all__ = [
    "SNAKEFILE",
    "SynsemError",
    "UnknownWordError",
    "Vectorizer",
    "Vectors",
    "decompose",
    "evaluate",
    "load",
    "orthogonality",
    "train",
]

SNAKEFILE = str(project_root() / "workflow" / "Snakefile")  # for Snakemake's `module`

_HOMES = {
    "decompose": "apps.decomposing",
    "evaluate": "evaluation.api",
    "Vectorizer": "apps.vectorizer",
    "Vectors": "vectors.queries",
    "load": "exchange.loading",
    "orthogonality": "apps.orthogonality",
    "train": "training.train",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'synsem' has no attribute '{name}'")
    return getattr(importlib.import_module(f"synsem.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
