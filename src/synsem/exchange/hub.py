"""The input embeddings of a Hugging Face model, as vectors of whole words. Weights are read only from safetensors."""

import importlib
import re
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.exchange.hub_files import CONFIG, MODULES, PREFIX, FolderFiles, HubFiles, ModelFiles, check_name
from synsem.exchange.hub_words import read_tokeniser, whole_words
from synsem.io.files import read_json
from synsem.vectors.queries import Vectors

__all__ = ["PREFIX", "check_name", "holds_model", "read_model"]

_WEIGHTS = "model.safetensors"
_SHARD_INDEX = "model.safetensors.index.json"
_LIBRARIES = ("huggingface_hub", "ml_dtypes", "safetensors", "tokenizers")  # ml_dtypes teaches NumPy bfloat16
_FLOATS = ("F16", "BF16", "F32", "F64")
# The usual names of the input embeddings, of the output embeddings, and of tensors that are neither.
_INPUT = re.compile(r"(^|\.)(shared|wte|embed_in|embed_tokens|(word|tok|token)_embed(dings?)?|embeddings?)(\.weight)?$")
_OUTPUT = re.compile(r"lm_head|predictions|vocab_projector|embed_out|proj_out|output")
_OTHER = re.compile(r"\.\d+\.|pos(ition)?s?[_.]|wpe|type|segment|bias|norm")
# model2vec may store, for each token, which row of the table it shares and the factor that scales that row.
_TOKEN_ROWS = "mapping"
_TOKEN_WEIGHTS = "weights"


def holds_model(folder: Path) -> bool:
    return any((folder / file).is_file() for file in (CONFIG, MODULES, _WEIGHTS, _SHARD_INDEX))


class _Tensors:
    """A model's tensors by name. A shard is fetched only when one of its tensors is looked at."""

    def __init__(self, files: ModelFiles) -> None:
        from safetensors import safe_open

        self._files = files
        found = files.find(_WEIGHTS, _SHARD_INDEX)
        if not found:
            raise SynsemError(
                f"{files.name} has no {_WEIGHTS}. Other files of weights, such as pytorch_model.bin, are pickles, "
                "which can run any code, so synsem does not open them. Name a copy of the model in safetensors."
            )
        if found.name == _SHARD_INDEX:
            self._shards = read_json(found)["weight_map"]
        else:
            self._shards = dict.fromkeys(safe_open(found, "numpy").keys(), _WEIGHTS)
        self.names: list[str] = list(self._shards)

    def _open_shard(self, name: str) -> Any:
        from safetensors import safe_open

        shard = self._files.find(self._shards[name])
        if not shard:
            raise SynsemError(f"{self._files.name} lacks the file {self._shards[name]}. Download the model again.")
        return safe_open(shard, "numpy")

    def is_table(self, name: str, min_rows: int) -> bool:
        shape = self._open_shard(name).get_slice(name).get_shape()
        return len(shape) == 2 and shape[0] >= min_rows

    def dtype(self, name: str) -> str:
        return self._open_shard(name).get_slice(name).get_dtype()

    def read(self, name: str) -> np.ndarray:
        return self._open_shard(name).get_tensor(name)


def _ties_embeddings(files: ModelFiles) -> bool:
    config = files.find(CONFIG)
    return config is not None and read_json(config).get("tie_word_embeddings", True)


def _input_table(files: ModelFiles, tensors: _Tensors, min_rows: int) -> str:
    """The name of the table of input embeddings.

    It is known by its usual names, or else as the only table that is long enough. Where input and output embeddings
    are tied, a model may hold them under the output's name alone.
    """
    candidates = [name for name in tensors.names if not _OTHER.search(name)]
    candidates.sort(key=lambda name: ("decoder" in name, len(name), name))
    for name in candidates:
        if _INPUT.search(name) and tensors.is_table(name, min_rows):
            return name
    tables = [name for name in candidates if not _OUTPUT.search(name) and tensors.is_table(name, min_rows)]
    if not tables and _ties_embeddings(files):
        tables = [name for name in candidates if tensors.is_table(name, min_rows)]
    if len(tables) == 1:
        return tables[0]
    fault = f"any of {', '.join(tables)} could be" if tables else f"no table of {min_rows:,} rows or more seems to be"
    raise SynsemError(
        f"{files.name}: {fault} its input embeddings. Write that table as a .vec file, and name the file."
    )


def _embeddings(files: ModelFiles, token_ids: np.ndarray) -> tuple[str, np.ndarray]:
    """The name of the table of input embeddings, and the vectors of these tokens."""
    tensors = _Tensors(files)
    rows = token_ids
    if _TOKEN_ROWS in tensors.names:
        rows = tensors.read(_TOKEN_ROWS)[token_ids]
    table = _input_table(files, tensors, min_rows=int(rows.max()) + 1)
    dtype = tensors.dtype(table)
    if dtype not in _FLOATS:
        raise SynsemError(f"{files.name} is quantised: {table} has numbers of type {dtype}. Name the original model.")
    vectors = tensors.read(table)[rows].astype(np.float32, copy=False)
    if _TOKEN_WEIGHTS in tensors.names and table != _TOKEN_WEIGHTS:
        weights = tensors.read(_TOKEN_WEIGHTS)[token_ids]
        vectors *= weights.astype(np.float32)[:, None]
    if not np.isfinite(vectors).all():
        raise SynsemError(f"{files.name} is damaged: {table} is not finite. Download the model again.")
    return table, vectors


def read_model(source: str | Path) -> Vectors:
    """The vectors of a model on the hub, given as a string, or in a folder, given as a path."""
    name = str(source)
    try:
        for library in _LIBRARIES:
            importlib.import_module(library)
    except ImportError as error:
        raise SynsemError(f"{name} needs the extra hub ({error}). Run pip install '.[hub]' in the checkout.") from None
    try:
        files = FolderFiles(source) if isinstance(source, Path) else HubFiles(source)
        token_ids = whole_words(read_tokeniser(files))
        if not token_ids:
            raise SynsemError(f"{name} has no token that is a whole word. Name a model with a larger vocabulary.")
        table, vectors = _embeddings(files, np.array(list(token_ids.values())))
    except SynsemError:
        raise
    except Exception as error:  # tokenizers raises nothing more particular
        raise SynsemError(f"{name} cannot be read ({error!s:.200}). Download the model again.") from None
    origin = {"name": name}
    if files.commit:
        origin["commit"] = files.commit
    origin["table"] = table
    return Vectors(list(token_ids), vectors, {"hub": origin})
