"""The word vectors of fastText's own `.bin` models, read by gensim."""

import struct
import unicodedata
from pathlib import Path

import numpy as np

from synsem.common.errors import SynsemError

_MAGIC = b"\xba\x16O/"


def is_fasttext(path: Path) -> bool:
    """A pipe is not looked into, since that would use it up."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def read_fasttext(path: Path) -> tuple[list[str], np.ndarray]:
    """Each word's vector includes its letter n-grams, as in fastText's `.vec` file."""
    remedy = "Name the .vec file that came with it."
    try:
        from gensim.models.fasttext import load_facebook_vectors
    except ImportError:
        raise SynsemError(f"{path} is a fastText model, and gensim is not there to read it. {remedy}") from None
    try:
        keyed = load_facebook_vectors(str(path.absolute()))
    except NotImplementedError:
        raise SynsemError(
            f"{path} is a supervised or quantised fastText model, which gensim cannot read. {remedy}"
        ) from None
    except (EOFError, AssertionError, ValueError, struct.error):
        raise SynsemError(f"{path} is a fastText model that is cut short or damaged. Copy it again.") from None
    return [unicodedata.normalize("NFC", word) for word in keyed.index_to_key], keyed.vectors
