"""Embeds the texts of a file, or finds their neighbours. The corpus's readers give the texts, as a stream."""

import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError
from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.io.arrays import growing
from synsem.io.files import replacing
from synsem.pas.structures.sentences import file_sentences, holds_parses
from synsem.text.formats import File
from synsem.text.reader import Reader, records
from synsem.text.records import document
from synsem.vectors.embedding import Bag, Embedder
from synsem.vectors.parsed_embedding import ParsedEmbedder
from synsem.vectors.queries import Query, Vectors

_BLOCK = 2048  # queries answered at a time


def _bags(file: File, embedder: Embedder) -> Iterator[Bag]:
    """The text of each record of a file. A model of parsed text takes the trees of a parsed one as they are."""
    if isinstance(embedder, ParsedEmbedder) and holds_parses(file):
        sentences = file_sentences(file, embedder.vectors.language)
        return (Bag(*embedder.sentence_total([sentence])) for sentence in sentences)
    return (embedder.read(text, f"{file.name}, line {line}") for line, text in records(file))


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
        replacing(out, inputs=[source, *inputs], check=_check_rows) as draft,
        growing(draft, np.float32, embedder.matrix.shape[1]) as write,
        Reader(language=embedder.vectors.language, **options) as reader,
        bar("Embedding", unit=" texts") as progress,
    ):

        def bags(file: File) -> Iterator[Bag]:
            for bag in _bags(file, embedder):
                yield bag
                progress.update()

        for block in embedder.blocks(reader.read(source, bags)):
            write(block)
        count = embedder.counts["rows"]
        if count == 0:
            raise reader.empty(source, "holds no text")
    embedder.report()
    return count


def answers(
    vectors: Vectors, path: str, reading: dict[str, Any], count: int, other_stems: bool = False, **options: Any
) -> Iterator[tuple[str, int, str, float]]:
    """The query, rank, word and cosine of each neighbour. Queries that have no answer are counted in a warning."""
    vectors.check_options(options["build"], parser=options["parser"], parser_model=options["parser_model"])
    total, unanswered, first = 0, 0, ""

    def known(reader: Reader) -> Iterator[tuple[str, Query]]:
        nonlocal total, unanswered, first
        for line, text in reader.read(path, records):
            total += 1
            query = " ".join(document(text, False, reader.notes).split())
            try:
                if not query:
                    raise UnknownWordError(query, [])
                vector = vectors.query_vector(query, **options)
            except UnknownWordError as error:
                unanswered += 1
                if not first:
                    first = f"'{error.word}' on line {line}" if query else f"line {line}, which has no text"
            except SynsemError as error:
                raise SynsemError(f"{path}, line {line}: {error}") from None
            else:
                needs_text = other_stems or vectors.query_entry(query)  # to leave out the word itself, or its forms
                yield query, query if needs_text else vector

    with Reader(language=vectors.language, **reading) as reader:
        queries = known(reader)
        while block := list(itertools.islice(queries, _BLOCK)):
            rankings = vectors.neighbours([item for _, item in block], count, other_stems=other_stems, **options)
            for (query, _), found in zip(block, rankings, strict=True):
                yield from ((query, rank, word, cosine) for rank, (word, cosine) in enumerate(found, 1))
        if not total:
            raise reader.empty(path, "holds no queries")
    if unanswered == total:
        raise SynsemError(f"The model knows none of the queries in {path}. The first is {first}.")
    if unanswered:
        log.warning(
            f"{path}: left out {unanswered:,} of {total:,} queries, which are blank, have an unknown word "
            "or have no reading. "
            f"The first is {first}."
        )
