"""Opening a stored model, a Hugging Face model, or a file of vectors from another tool."""

import dataclasses
import os
from pathlib import Path
from typing import Any, cast

import numpy as np

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.exchange import hub
from synsem.io.files import is_model, read_json
from synsem.pas.plausibility import Predictor
from synsem.storage.side_tables import SideTables
from synsem.storage.stored import FORMAT, MANIFEST, STATE, ModelInfo, Result, save
from synsem.storage.zipped import unzipped
from synsem.vectors.queries import Vectors

_ROWS = 1 << 15  # taken from the map at a time
_LARGE = ("vectors.", "inputs.", "scoring.", STATE)  # these files are mapped, and checked only on request


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_bytes().decode().split("\n")[:-1]]


def _damaged(file: Path, fault: str) -> SynsemError:
    return SynsemError(f"{file} is damaged: {fault}. Copy or train the model again.")


def _check_rows(file: Path, matrix: np.ndarray) -> None:
    """Look for the damage that shows without a checksum. Training leaves no row zero, and none that is not finite."""
    for start in range(0, len(matrix), _ROWS):
        block = matrix[start : start + _ROWS]
        if not (sound := np.isfinite(block).all(axis=1) & block.any(axis=1)).all():
            raise _damaged(file, f"row {start + sound.argmin() + 1:,} is zero or not finite")


def _stored(folder: Path, verify: bool) -> Vectors:
    try:
        info = read_json(folder / MANIFEST)
        version, files = int(info["format"]), dict(info["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise SynsemError(
            f"{folder} is not a synsem model: it has no valid {MANIFEST}. "
            "Name the folder that `synsem train` wrote, or a file of vectors."
        ) from None
    if version > FORMAT:
        raise SynsemError(f"{folder} is in format {version}, and this synsem reads up to {FORMAT}. Upgrade it.")
    for name, size in files.items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise SynsemError(f"{folder / name} is missing, cut short or changed. Copy or train the model again.")
    for name, checksum in info.get("sha256", {}).items():
        if (verify or not name.startswith(_LARGE)) and digest_file(folder / name) != checksum:
            raise _damaged(folder / name, f"it does not match its checksum in {MANIFEST}")
    try:
        model = _read(folder, info)
    except (ValueError, KeyError, EOFError) as error:
        raise _damaged(folder, f"its files cannot be read ({error})") from None
    if verify and "sha256" not in info:
        _check_rows(folder / "vectors.npy", model.vectors)
    return model


def _read(folder: Path, info: dict[str, Any]) -> Vectors:
    files, tables = info["files"], SideTables(info["semantic_dim"])
    if "lemmas.tsv" in files:
        tables.lemmas = {(form, tag): entry for form, tag, entry in _rows(folder / "lemmas.tsv")}
    if "composition.npy" in files:
        tables.composition = np.load(folder / "composition.npy")
    if "morphology.tsv" in files:
        tables.splits = {word: (stem, suffix) for word, stem, suffix in _rows(folder / "morphology.tsv")}
    if "suffixes.tsv" in files:
        names = [suffix for (suffix,) in _rows(folder / "suffixes.tsv")]
        tables.suffixes = dict(zip(names, np.load(folder / "suffixes.npy"), strict=True))
    vectors = np.load(folder / "vectors.npy", mmap_mode="r")
    if "scoring.npy" in files:
        names = [field.name for field in dataclasses.fields(Predictor) if f"{field.name}.npy" in files]
        mapped = {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in names}
        tables.predictor = Predictor(**{"inputs": vectors} | mapped)
    words, counts = zip(*_rows(folder / "vocabulary.tsv"), strict=True)
    tables.counts = known if (known := np.array(counts, np.int64)).any() else None
    return Vectors(list(words), vectors, info, tables)


def store(model: Vectors, out: PathLike) -> None:
    """Store vectors that synsem did not train, with their splits. Where they have no counts, each count is 0."""
    tables = model.tables
    counts = np.zeros(len(model), np.int64) if tables.counts is None else tables.counts
    result = Result(model.words, counts, model.vectors, tables.semantic_dim)
    if tables.splits:
        result.tables["morphology"] = [(word, *parts) for word, parts in sorted(tables.splits.items())]
    save(result, out, cast(ModelInfo, model.info))


def vectors_checksum(model: Vectors) -> str | None:
    """That of a stored model's `vectors.npy`. The earliest models do not record it."""
    file = getattr(model.vectors, "filename", None)
    return model.info.get("sha256", {}).get("vectors.npy") or (file and digest_file(file))


def load(path: PathLike, *, verify: bool = False) -> Vectors:
    """Open a stored model (a folder or its zip) by memory map, or read the vectors of word2vec, GloVe or fastText.

    `hf:OWNER/NAME`, or a downloaded folder, gives a Hugging Face model's input embeddings of whole words.
    A stored model's small files are always checked for damage. `verify` checks the large ones too, which reads them.
    """
    if not isinstance(path, str | os.PathLike):
        raise SynsemError(f"{path!r:.60} is not a path. Name a model's folder or a file of vectors.")
    if str(path).startswith(hub.PREFIX):
        return hub.read_model(str(path))
    path = unzipped(path)
    if not path.exists():
        raise SynsemError(f"{path} does not exist. Name a model's folder, a file of vectors or {hub.PREFIX}OWNER/NAME.")
    if path.is_dir():
        return hub.read_model(path) if hub.holds_model(path) and not is_model(path) else _stored(path, verify)
    from synsem.exchange.fasttext import is_fasttext, read_fasttext
    from synsem.exchange.vector_files import read_vectors  # a stored model opens faster without the readers of text

    return Vectors(*(read_fasttext if is_fasttext(path) else read_vectors)(path), {}, SideTables())
