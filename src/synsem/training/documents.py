"""Tells whether the corpus given to `synsem.train` is paths or documents."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from synsem.common.errors import SynsemError
from synsem.io.containers import paths

_ENDING = r"(/|\.[a-z][a-z0-9]{1,5})"
_FILE_NAME = re.compile(rf"[\w~./-]{{0,200}}{_ENDING}")
_SPACED_FILE_NAME = re.compile(rf".{{0,200}}{_ENDING}")  # a document can look like this too
_SAMPLE = 100  # items


def _is_path(item: str) -> bool:
    return os.path.exists(os.path.expanduser(item)) or bool(_FILE_NAME.fullmatch(item))


def _are_paths(strings: list[str]) -> bool:
    """Whether most of these exist or look like the names of files. One odd document, such as ".", does not decide."""
    others = [item for item in strings if not _is_path(item)]
    if len(others) == len(strings):
        return False
    return len(others) < len(strings) / 2 or all(map(_SPACED_FILE_NAME.fullmatch, others))


def paths_or_documents(corpus: Any) -> list[str] | Iterator[object]:
    """The paths that `corpus` lists, or else its documents."""
    if isinstance(corpus, str | os.PathLike):
        return paths(corpus)
    if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes) or hasattr(corpus, "columns"):
        raise SynsemError(
            f"The corpus is of type {type(corpus).__name__}. Give a path, a list of paths, or documents, "
            "such as one column of a table."
        )
    rest = iter(corpus)
    sample = []
    for item in itertools.islice(rest, _SAMPLE):
        sample.append(item)
        if not isinstance(item, str):  # a list of words may be reused for the next document, so none is held
            break
    items = itertools.chain(sample, rest)
    if any(isinstance(item, os.PathLike) for item in sample):
        return paths(list(map(str, items)))
    if all(isinstance(item, str) for item in sample) and _are_paths(sample):
        return paths(list(map(str, items)))
    return items
