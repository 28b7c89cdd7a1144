"""The word vectors of fastText's own `.bin` models, read by gensim."""

import mmap
import struct
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.io.compression import DAMAGED, opener

# A model starts with a magic number and a version, then its hyperparameters, vocabulary and input matrix.
# The oldest models lack the first two, the index of pruned n-grams and the flag for quantisation.
_MAGIC = b"\xba\x16O/"
_PREAMBLE_SIZE = 8
_HEADER = struct.Struct("<i20x3i20x3i8x")  # only the fields of `_Header`
_PRUNED_COUNT = struct.Struct("<q")
_PRUNED_ENTRY_SIZE = 8
_ENTRY_TAIL_SIZE = 10  # after each word: a zero byte, its count and its type
_QUANTISED_FLAG_SIZE = 1
_MATRIX_SHAPE = struct.Struct("<2q")
_FLOAT_SIZE = 4
_OLD_CHOICES = (1, 2, 3)  # old models have one of three losses, and one of three architectures
_USE_THE_VEC_FILE = "Name the .vec file that came with it."


class _Header(NamedTuple):
    dim: int
    loss: int
    architecture: int
    buckets: int  # rows for character n-grams
    entries: int  # words and labels
    words: int
    labels: int


def _starts_model(start: bytes) -> bool:
    if start.startswith(_MAGIC):
        return True
    if len(start) < _HEADER.size:
        return False
    header = _Header(*_HEADER.unpack_from(start))
    known_choices = header.loss in _OLD_CHOICES and header.architecture in _OLD_CHOICES
    return known_choices and header.dim > 0 and header.entries == header.words + header.labels


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER.size)


def is_fasttext(path: Path) -> bool:
    """Whether a file is a fastText model, compressed or not. A pipe is not looked into, since that would use it up."""
    if not path.is_file():
        return False
    start = _start(path)
    open_compressed = opener(start)
    if not open_compressed:
        return _starts_model(start)
    try:
        with open_compressed(path) as file:
            return _starts_model(file.read(_HEADER.size))
    except DAMAGED:  # the reader of other vector files reports this
        return False


def _is_whole(data: mmap.mmap) -> bool:
    """Whether a model has all its vocabulary and input matrix. gensim reads on for ever if a word has no end."""
    has_magic = data[: len(_MAGIC)] == _MAGIC
    position = _PREAMBLE_SIZE if has_magic else 0
    header = _Header(*_HEADER.unpack_from(data, position))
    if header.labels > 0:
        raise NotImplementedError  # as gensim does for a supervised model
    position += _HEADER.size
    after_vocabulary = 0
    if has_magic:
        (pruned,) = _PRUNED_COUNT.unpack_from(data, position)  # -1 if the model is not pruned
        position += _PRUNED_COUNT.size
        after_vocabulary = max(pruned, 0) * _PRUNED_ENTRY_SIZE + _QUANTISED_FLAG_SIZE
    for _ in range(header.entries):
        word_end = data.find(b"\0", position)
        if word_end < 0:
            return False
        position = word_end + _ENTRY_TAIL_SIZE
    position += after_vocabulary
    rows, dim = _MATRIX_SHAPE.unpack_from(data, position)
    matrix_end = position + _MATRIX_SHAPE.size + rows * dim * _FLOAT_SIZE
    return dim == header.dim and rows == header.words + header.buckets and matrix_end <= len(data)


def read_fasttext(path: Path) -> tuple[list[str], np.ndarray]:
    """Each word's vector includes its character n-grams, as in fastText's `.vec` file."""
    if opener(_start(path)):
        raise SynsemError(f"{path} is a compressed fastText model. Decompress it first, for example with gunzip.")
    try:
        from gensim.models.fasttext import load_facebook_vectors
    except ImportError:
        raise SynsemError(
            f"{path} is a fastText model, and gensim is not there to read it. {_USE_THE_VEC_FILE}"
        ) from None
    damaged = SynsemError(f"{path} is a fastText model that is cut short or damaged. Copy it again.")
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if not _is_whole(data):
                raise damaged
        keyed = load_facebook_vectors(str(path.absolute()))
    except NotImplementedError:
        raise SynsemError(
            f"{path} is a supervised or quantised fastText model, which gensim cannot read. {_USE_THE_VEC_FILE}"
        ) from None
    except (EOFError, AssertionError, ValueError, OverflowError, struct.error):
        raise damaged from None
    if not np.isfinite(keyed.vectors).all():
        raise damaged
    return [unicodedata.normalize("NFC", word) for word in keyed.index_to_key], keyed.vectors
