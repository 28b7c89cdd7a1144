"""Exports vectors for TensorBoard's projector: a TSV of numbers, and one of labels beside it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, replacing
from synsem.morphology.segmentation import split
from synsem.vectors.queries import Vectors


def _starts(path: Path, line: bytes) -> bool:
    """Whether a file's first line fits a pattern."""
    if not path.is_file():
        return False
    with path.open("rb") as handle:
        return bool(re.fullmatch(line, handle.readline(1 << 21)))


def _check_labels(path: Path) -> None:
    if not _starts(path, rb"(word\trank\b.*\n)?"):
        raise SynsemError(f"{path} exists and holds no labels of ours, so it is left as it is. Name another file.")


def _check_numbers(path: Path) -> None:
    labelled = path.with_suffix(".metadata.tsv").exists()
    if not _starts(path, rb"([-+.e\d\t]+\n)?" if labelled else b""):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name another file.")


def _line(cells: Iterable[object]) -> str:
    """The projector splits at tabs and line ends, and knows no quoting."""
    return "\t".join(re.sub(r"\s", " ", str(cell)) for cell in cells) + "\n"


def write_projector(vectors: Vectors, space: str, path: PathLike, inputs: Sequence[PathLike] = ()) -> None:
    """Write the vectors to `path`, and their labels beside it. Only an earlier export is replaced."""
    matrix, counts = vectors.matrix(space), vectors.parts.counts
    # The projector expects a header only above two columns or more, so there are always two.
    columns: dict[str, Sequence[object]] = {"word": vectors.words, "rank": range(1, len(vectors) + 1)}
    if counts is not None:
        columns["count"] = counts.tolist()
    if vectors.parts.suffixes:
        splits = [split(vectors.parts.splits, word) for word in vectors.words]
        columns["stem"], columns["suffix"] = zip(*splits, strict=True)
    with (
        replacing(Path(path).with_suffix(".metadata.tsv"), inputs=inputs, check=_check_labels) as labels,
        replacing(path, inputs=inputs, check=_check_numbers) as numbers,
    ):
        np.savetxt(numbers, matrix, "%#.9g", "\t")
        labels.write_bytes("".join(map(_line, [columns, *zip(*columns.values(), strict=True)])).encode())
