"""The items behind a benchmark's score, and the file in which `evaluate --items` lists them."""

import csv
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.cells import protect
from synsem.io.files import check_output, replacing

ITEMS = "rated_items"  # the column in which a row of scores may carry a list of RatedItem


class RatedItem(NamedTuple):
    first: str
    second: str
    rating: float  # the mean, if there are several
    score: float  # the cosine, or NaN for an item that was left out
    first_reading: str  # how the model read it, or why it has no vector
    second_reading: str


_HEADER = ("model", "test", "metric", *RatedItem._fields)

ItemRow = tuple[str | float, ...]  # the cells under _HEADER


def item_rows(scores: pd.DataFrame, model: str, test: str) -> Iterator[ItemRow]:
    """The items of those metrics that carry any."""
    if ITEMS not in scores:
        return
    for metric, items in scores.dropna(subset=ITEMS)[["metric", ITEMS]].itertuples(index=False):
        for item in items:
            yield (model, test, metric, *item)


def _refuse_other_file(path: Path) -> None:
    """Only an empty file, or an earlier list of items, may be replaced."""
    if not path.is_file():
        return
    header = "\t".join(_HEADER).encode()
    with path.open("rb") as handle:
        start = handle.read(len(header))
    if start not in (header, b""):
        raise SynsemError(f"{path} exists and is no list of items, so it is left as it is. Name another file.")


def check_items_file(path: PathLike) -> None:
    """Refuse, before any scoring, a file that cannot be written."""
    check_output(path)
    _refuse_other_file(Path(path).expanduser())


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return protect(value)
    return "" if math.isnan(value) else f"{value:.9g}"


def write_items(path: PathLike, rows: Iterable[ItemRow]) -> None:
    lines = [list(map(_cell, row)) for row in rows]
    if not lines:
        raise SynsemError(
            f"There is nothing to write to {path}, since only benchmarks of rated pairs list their items. "
            "Give a file of ratings, or a task such as phrases."
        )
    with replacing(path, check=_refuse_other_file) as draft, draft.open("w", encoding="utf-8", newline="") as handle:
        csv.writer(handle, delimiter="\t", lineterminator="\n").writerows([_HEADER, *lines])
