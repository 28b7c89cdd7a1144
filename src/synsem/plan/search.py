"""The search behind the `best` recipe: the recipe itself, and each change to it that was weighed."""

from typing import Any

CANDIDATES: dict[str, dict[str, dict[str, Any]]] = {"cbsowm": {"best": {}}, "pas-clblm": {"best": {}}}
