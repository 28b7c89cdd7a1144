"""Writes the two TSV files of TensorBoard's projector: the vectors, and their labels."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.files import replacing_files
from synsem.morphology.segmentation import split
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors

_LABELS_ENDING = ".metadata.tsv"
_LONGEST_LINE = 1 << 21  # bytes that are read to recognise a file


def _first_line_matches(path: Path, pattern: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as handle:
        return bool(re.fullmatch(pattern, handle.readline(_LONGEST_LINE)))


def _check_labels(path: Path) -> None:
    if not _first_line_matches(path, rb"(word\trank\b.*\n)?"):
        raise SynsemError(f"{path} exists and holds no labels of ours, so it is left as it is. Name another file.")


def _check_numbers(path: Path) -> None:
    """Only an empty file may be replaced, or a table of numbers that has labels beside it."""
    has_labels = path.with_suffix(_LABELS_ENDING).exists()
    if not _first_line_matches(path, rb"([-+.e\d\t]+\n)?" if has_labels else b""):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name another file.")


def _line(cells: Iterable[object]) -> str:
    """The projector splits at tabs and line ends, and knows no quoting."""
    return "\t".join(re.sub(r"\s", " ", str(cell)) for cell in cells) + "\n"


def _label_columns(vectors: Vectors) -> dict[str, Sequence[object]]:
    """The projector expects a header only above two columns or more, so there are always two."""
    columns: dict[str, Sequence[object]] = {"word": vectors.words, "rank": range(1, len(vectors) + 1)}
    if vectors.counts is not None:
        columns["count"] = vectors.counts.tolist()
    if isinstance(vectors, MorphologicalVectors) and vectors.suffixes:
        splits = [split(vectors.splits, word) for word in vectors.words]
        columns["stem"], columns["suffix"] = zip(*splits, strict=True)
    return columns


def write_projector(vectors: Vectors, space: str, path: PathLike, inputs: Sequence[PathLike] = ()) -> None:
    """Write the vectors to `path`, and their labels beside it. The two files are replaced together or not at all."""
    matrix = vectors.matrix(space)
    columns = _label_columns(vectors)
    labels_path = Path(path).with_suffix(_LABELS_ENDING)
    with replacing_files({path: _check_numbers, labels_path: _check_labels}, inputs) as (numbers, labels):
        np.savetxt(numbers, matrix, "%#.9g", "\t")
        with labels.open("w", encoding="utf-8", newline="\n") as handle:
            handle.write(_line(columns))
            handle.writelines(map(_line, zip(*columns.values(), strict=True)))
