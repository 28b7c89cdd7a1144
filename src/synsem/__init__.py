"""Structured word vectors. The names in `__all__` are the public interface; every other module is internal."""

import importlib
from typing import TYPE_CHECKING, Any

from synsem.common.errors import SynsemError, UnknownWordError
from synsem.common.files import project_root

if TYPE_CHECKING:
    from synsem.evaluation.api import evaluate
    from synsem.report.orthogonality import orthogonality
    from synsem.training.decomposing import decompose
    from synsem.training.train import train
    from synsem.vectors.loading import load
    from synsem.vectors.queries import Vectors
    from synsem.vectors.vectorizer import Vectorizer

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
    "decompose": "training.decomposing",
    "evaluate": "evaluation.api",
    "Vectorizer": "vectors.vectorizer",
    "Vectors": "vectors.queries",
    "load": "vectors.loading",
    "orthogonality": "report.orthogonality",
    "train": "training.train",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'synsem' has no attribute '{name}'")
    return getattr(importlib.import_module(f"synsem.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
