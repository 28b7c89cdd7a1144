"""Structured word vectors. The names in `__all__` are the public interface; every other module is internal."""

import importlib
from typing import TYPE_CHECKING, Any

from synsem.errors import SynsemError, UnknownWordError
from synsem.files import project_root

if TYPE_CHECKING:
    from synsem.models.loading import load
    from synsem.models.vectors import Vectors
    from synsem.training import train

__all__ = ["SNAKEFILE", "SynsemError", "UnknownWordError", "Vectors", "load", "train"]

SNAKEFILE = str(project_root() / "workflow" / "Snakefile")  # for Snakemake's `module`

_HOMES = {"Vectors": "models.vectors", "load": "models.loading", "train": "training"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'synsem' has no attribute '{name}'")
    return getattr(importlib.import_module(f"synsem.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
