"""Opening a stored model, a Hugging Face model, or a file of vectors from another tool."""

import dataclasses
import hashlib
import io
import os
from pathlib import Path
from typing import cast

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.exchange import hub
from synsem.io.arrays import map_array
from synsem.io.files import is_model
from synsem.morphology.segmentation import Splits
from synsem.pas.plausibility import Predictor
from synsem.storage import integrity
from synsem.storage.manifest import Manifest
from synsem.storage.side_tables import SideTables
from synsem.storage.stored import LEXICON, ModelInfo, Result, save
from synsem.storage.zipped import unpacked
from synsem.vectors.queries import Vectors


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_bytes().decode().split("\n")[:-1]
    return [line.split("\t") for line in lines]


def _read_predictor(folder: Path, manifest: Manifest, vectors: np.ndarray) -> Predictor:
    arrays = {"inputs": vectors}  # unless they are stored apart
    for field in dataclasses.fields(Predictor):
        if f"{field.name}.npy" in manifest["files"]:
            arrays[field.name] = map_array(folder / f"{field.name}.npy")
    return Predictor(**arrays)


def _read(folder: Path, manifest: Manifest) -> Vectors:
    files = manifest["files"]
    vectors = map_array(folder / "vectors.npy")
    words, count_cells = zip(*_rows(folder / "vocabulary.tsv"), strict=True)
    counts = np.array(count_cells, np.int64)
    tables = SideTables(manifest["semantic_dim"], counts=counts if counts.any() else None)
    if "lemmas.tsv" in files:
        tables.lemmas = {(form, tag): entry for form, tag, entry in _rows(folder / "lemmas.tsv")}
    if "composition.npy" in files:
        tables.composition = np.load(folder / "composition.npy")
    if "morphology.tsv" in files:
        tables.splits = {word: (stem, suffix) for word, stem, suffix in _rows(folder / "morphology.tsv")}
    if "suffixes.tsv" in files:
        names = [suffix for (suffix,) in _rows(folder / "suffixes.tsv")]
        tables.suffixes = dict(zip(names, np.load(folder / "suffixes.npy"), strict=True))
    if "scoring.npy" in files:
        tables.predictor = _read_predictor(folder, manifest, vectors)
    return Vectors(list(words), vectors, manifest, tables)


def _stored(folder: Path, name: Path, verify: bool) -> Vectors:
    """The model in a folder. Messages call it `name`, which differs if the folder is an unpacked zip."""
    manifest = integrity.checked_manifest(folder, name)
    integrity.check_files(folder, name, manifest, verify)
    try:
        model = _read(folder, manifest)
    except (ValueError, KeyError, EOFError) as error:
        raise integrity.damaged(name, f"its files cannot be read ({error})") from None
    integrity.check_semantic_dim(name, manifest, model.vectors.shape[1])
    if verify and "sha256" not in manifest:
        integrity.check_rows(name / "vectors.npy", model.vectors)
    return model


def store(model: Vectors, out: PathLike, lexicon: Splits | None = None) -> None:
    """Store vectors that synsem did not train, with their splits. Where they have no counts, each count is 0.

    `lexicon` has the splits of out-of-vocabulary words too.
    """
    tables = model.tables
    counts = np.zeros(len(model), np.int64) if tables.counts is None else tables.counts
    result = Result(model.words, counts, model.vectors, tables.semantic_dim)
    if tables.splits:
        result.tables["morphology"] = [(word, *parts) for word, parts in sorted(tables.splits.items())]
    if lexicon:
        result.tables[LEXICON] = [(word, *parts) for word, parts in sorted(lexicon.items())]
    save(result, out, cast(ModelInfo, model.info))


def vectors_checksum(model: Vectors) -> str | None:
    """That of a stored model's `vectors.npy`. Any other model has none."""
    if "sha256" in model.info:
        return str(model.info["sha256"]["vectors.npy"])
    if "files" not in model.info:
        return None
    file = io.BytesIO()  # the earliest models do not record it
    np.save(file, model.vectors)
    return hashlib.sha256(file.getbuffer()).hexdigest()


def load(path: PathLike, *, verify: bool = False) -> Vectors:
    """Open a stored model (a folder or its zip) by memory map, or read the vectors of word2vec, GloVe or fastText.

    `hf:OWNER/NAME`, or a downloaded folder, gives a Hugging Face model's input embeddings of whole words.
    A stored model's small files are always checked for damage. `verify` checks the large ones too, which reads them.
    """
    if not isinstance(path, str | os.PathLike):
        raise SynsemError(f"{path!r:.60} is not a path. Name a model's folder or a file of vectors.")
    if str(path).startswith(hub.PREFIX):
        return hub.read_model(str(path))
    path = Path(path).expanduser()
    if not path.exists():
        raise SynsemError(f"{path} does not exist. Name a model's folder, a file of vectors or {hub.PREFIX}OWNER/NAME.")
    if path.is_dir() and hub.holds_model(path) and not is_model(path):
        return hub.read_model(path)
    with unpacked(path) as folder:  # a memory map outlives the name of its file
        if folder.is_dir():
            return _stored(folder, path, verify)
    from synsem.exchange.fasttext import is_fasttext, read_fasttext
    from synsem.exchange.vector_files import read_vectors  # a stored model opens faster without the readers of text

    words, vectors = read_fasttext(path) if is_fasttext(path) else read_vectors(path)
    return Vectors(words, vectors, {}, SideTables())
