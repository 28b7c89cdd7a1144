"""Tells whether the corpus given to `synsem.train` is paths or documents."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from synsem.common.errors import SynsemError
from synsem.io.containers import paths

_FILE_NAME = re.compile(r"[\w~./-]{0,200}(/|\.[a-z][a-z0-9]{1,5})")


def paths_or_documents(corpus: Any) -> list[str] | Iterator[object]:
    """Tell a list of paths from documents by the first item. A string is a path if it exists or looks like one."""
    if isinstance(corpus, str | os.PathLike):
        return paths(corpus)
    if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes) or hasattr(corpus, "columns"):
        raise SynsemError(
            f"The corpus is of type {type(corpus).__name__}. Give a path, a list of paths, or documents, "
            "such as one column of a table."
        )
    items, ahead = itertools.tee(corpus)
    first = next(ahead, None)
    named = isinstance(first, str) and (os.path.exists(first) or _FILE_NAME.fullmatch(first))
    return paths(list(map(str, items))) if named or isinstance(first, os.PathLike) else items
