"""Exports vectors for TensorBoard's projector: a TSV of numbers, and one of labels beside it."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, replacing
from synsem.morphology.segmentation import split
from synsem.text.cells import protect
from synsem.vectors.queries import Vectors
from synsem.vectors.stored import check_outside_model


def _first_cells(path: Path) -> list[str]:
    with path.open(encoding="utf-8", errors="replace") as handle:
        return handle.readline(1 << 21).rstrip("\n").split("\t")


def write_projector(vectors: Vectors, space: str, path: PathLike) -> None:
    """Write the vectors to `path`, and their labels beside it. Only an earlier export is replaced."""
    numbers, labels = Path(path), Path(path).with_suffix(".metadata.tsv")
    check_outside_model(path)
    matrix, counts = vectors.matrix(space), vectors.parts.counts
    if numbers.exists() and numbers.stat().st_size and not labels.exists():
        raise SynsemError(f"{numbers} exists and is no export of ours, so it is left as it is. Name another file.")
    if labels.exists() and _first_cells(labels)[:2] != ["word", "rank"]:
        raise SynsemError(f"{labels} exists and holds no labels of ours, so it is left as it is. Name another file.")

    # The projector expects a header only above two columns or more, so there are always two.
    columns: dict[str, Sequence[object]] = {"word": vectors.words, "rank": range(1, len(vectors) + 1)}
    if counts is not None:
        columns["count"] = counts.tolist()
    if vectors.parts.suffixes:
        splits = [split(vectors.parts.splits, word) for word in vectors.words]
        columns["stem"], columns["suffix"] = zip(*splits, strict=True)
    with replacing(numbers) as draft, replacing(labels) as labels_draft:
        np.savetxt(draft, matrix, "%#.9g", "\t")
        with labels_draft.open("w", encoding="utf-8", newline="") as handle:
            rows = ([protect(str(cell)) for cell in row] for row in zip(*columns.values(), strict=True))
            csv.writer(handle, delimiter="\t", lineterminator="\n").writerows([columns, *rows])
