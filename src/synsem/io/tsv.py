"""Frames as TSV. Only an empty cell is missing: "null" and "nan" are words."""

import functools
from collections.abc import Callable

import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.cells import protect, restore
from synsem.io.files import replacing


def _each_text(frame: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    """Return a copy in which `change` is applied to the columns' names and to every cell that holds text."""
    change = functools.cache(change)  # most columns repeat a few texts

    def changed(value: object) -> object:
        return change(value) if isinstance(value, str) else value

    frame = frame.rename(columns=changed)
    for place, (_, column) in enumerate(frame.items()):
        if column.dtype.kind == "O":
            frame.isetitem(place, pd.Series(map(changed, column), frame.index, object).astype(column.dtype))
    return frame


def write_frame(frame: pd.DataFrame, path: PathLike) -> None:
    with replacing(path) as draft:
        _each_text(frame, protect).to_csv(draft, sep="\t", index=False, lineterminator="\n", float_format="%.6g")


def read_frame(path: PathLike, text: tuple[str, ...] = ()) -> pd.DataFrame:
    """The columns in `text` stay text even where they look like numbers."""
    frame = pd.read_csv(path, sep="\t", keep_default_na=False, na_values=[""], dtype=dict.fromkeys(text, str))
    return _each_text(frame, restore)
