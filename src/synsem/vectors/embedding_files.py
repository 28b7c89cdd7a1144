"""Embeds the texts of a file into a .npy file, a few thousand at a time."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.arrays import growing
from synsem.common.errors import SynsemError
from synsem.common.files import PathLike
from synsem.common.progress import bar
from synsem.structures.sentences import file_sentences, holds_parses
from synsem.text.formats import File, formats
from synsem.text.reader import Reader
from synsem.text.streams import split_lines
from synsem.vectors.embedding import Embedder
from synsem.vectors.parsed_embedding import ParsedEmbedder
from synsem.vectors.stored import check_outside_model


def _rows(file: File, embedder: Embedder, field: str, is_table: bool) -> Iterator[np.ndarray]:
    """A vector for each sentence of a parsed file, each record of a table, or each line of any other file."""
    if isinstance(embedder, ParsedEmbedder) and holds_parses(file):
        sentences = file_sentences(file, embedder.vectors.language)
        return (embedder.mean(*embedder.sentence_total([sentence])) for sentence in sentences)
    if records := file.format.records or (is_table and formats()["csv"].records):
        return (embedder.embed("\n".join(texts)) for _, texts in records(file.name, file.pieces, field))
    is_parse = file.format.name in ("conllu", "enju")
    return map(embedder.embed, file.paragraphs() if is_parse else split_lines(file.name, file.pieces))


def embed_file(embedder: Embedder, source: PathLike, out: PathLike, **options: Any) -> int:
    """Write a row to `out` for each text of `source`, which is read with these options. Returns their number."""
    if Path(out).suffix != ".npy":
        raise SynsemError(f"{out}: end the name in .npy, which is NumPy's format.")
    check_outside_model(out)
    if os.path.isdir(source):
        raise SynsemError(f"{source} is a folder. Name one file, with a text on each line.")
    with Reader(**options) as reader, growing(out, np.float32, embedder.matrix.shape[1]) as write:
        rows = reader.read(source, lambda file: _rows(file, embedder, reader.reading.field, "field" in options))
        with bar("Embedding", unit=" texts") as progress:
            for block in embedder.blocks(rows):
                write(block)
                progress.update(len(block))
        if not (count := embedder.counts["texts"]):
            raise reader.empty(source, "holds no text")
    embedder.report()
    return count
