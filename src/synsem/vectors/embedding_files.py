"""Embeds the texts of a file into a .npy file, a few thousand at a time."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.arrays import growing
from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, replacing
from synsem.common.progress import bar
from synsem.structures.sentences import file_sentences, holds_parses
from synsem.text.formats import File
from synsem.text.reader import Reader, records
from synsem.vectors.embedding import Embedder
from synsem.vectors.parsed_embedding import ParsedEmbedder


def _rows(file: File, embedder: Embedder) -> Iterator[np.ndarray]:
    """A vector for each record of a file. A model of parsed text takes the trees of a parsed one as they are."""
    if isinstance(embedder, ParsedEmbedder) and holds_parses(file):
        sentences = file_sentences(file, embedder.vectors.language)
        return (embedder.mean(*embedder.sentence_total([sentence])) for sentence in sentences)
    return (embedder.embed(text) for _, text in records(file))


def _check_rows(path: Path) -> None:
    """Only an empty file, or a matrix such as `embed_file` writes, may be replaced."""
    try:
        earlier = np.lib.format.open_memmap(path, "r")
        ours = earlier.ndim == 2 and earlier.dtype == np.float32
    except (ValueError, OSError):
        ours = path.is_file() and not path.stat().st_size
    if not ours:
        raise SynsemError(f"{path} exists and holds no rows of vectors, so it is left as it is. Name another file.")


def embed_file(embedder: Embedder, source: str, out: PathLike, inputs: Iterable[PathLike], **options: Any) -> int:
    """Write a row to `out` for each text of `source`, which is read with these options. Returns their number."""
    if Path(out).suffix != ".npy":
        raise SynsemError(f"{out}: end the name in .npy, which is NumPy's format.")
    if os.path.isdir(source):
        raise SynsemError(f"{source} is a folder. Name one file, with a text on each line.")
    with (
        Reader(language=embedder.vectors.language, **options) as reader,
        replacing(out, inputs=[source, *inputs], check=_check_rows) as draft,
        growing(draft, np.float32, embedder.matrix.shape[1]) as write,
        bar("Embedding", unit=" texts") as progress,
    ):
        for block in embedder.blocks(reader.read(source, lambda file: _rows(file, embedder))):
            write(block)
            progress.update(len(block))
        if not (count := embedder.counts["texts"]):
            raise reader.empty(source, "holds no text")
    embedder.report()
    return count
