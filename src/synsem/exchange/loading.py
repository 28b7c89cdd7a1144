"""Opening a stored model, a Hugging Face model, or a file of vectors from another tool."""

import hashlib
import io
import os
from pathlib import Path
from typing import cast

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.exchange import hub
from synsem.io.files import is_model
from synsem.morphology.segmentation import Splits
from synsem.storage import integrity
from synsem.storage.model_files import ModelFiles
from synsem.storage.stored import LEXICON, ModelInfo, Result, save
from synsem.storage.zipped import unpacked
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.pas import PasVectors
from synsem.vectors.queries import Vectors


def _read(files: ModelFiles) -> Vectors:
    for kind in (PasVectors, ParsedVectors, MorphologicalVectors):  # a subclass comes before its base
        if kind.is_stored_in(files):
            return kind.read(files)
    return Vectors.read(files)


def _stored(folder: Path, name: Path, verify: bool) -> Vectors:
    """The model in a folder. Messages call it `name`, which differs if the folder is an unpacked zip."""
    manifest = integrity.checked_manifest(folder, name)
    integrity.check_files(folder, name, manifest, verify)
    try:
        model = _read(ModelFiles(folder, manifest))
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
    counts = np.zeros(len(model), np.int64) if model.counts is None else model.counts
    result = Result(model.words, counts, model.vectors, model.semantic_dim)
    if isinstance(model, MorphologicalVectors) and model.splits:
        result.tables["morphology"] = [(word, *parts) for word, parts in sorted(model.splits.items())]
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
    return Vectors(words, vectors)
