"""Answers a file of queries for neighbours, a block at a time."""

import itertools
from collections.abc import Iterator
from typing import Any

from synsem.common.errors import SynsemError, UnknownWordError
from synsem.common.progress import log
from synsem.text.reader import Reader, records
from synsem.text.records import document
from synsem.vectors.queries import Query, Vectors

_BLOCK = 2048  # queries


def answers(
    vectors: Vectors, path: str, reading: dict[str, Any], count: int, **options: Any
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
                first = first or (f"'{error.word}' on line {line}" if query else f"line {line}, which has no text")
            except SynsemError as error:
                raise SynsemError(f"{path}, line {line}: {error}") from None
            else:
                yield query, query if vectors.query_entry(query) else vector  # a word is no neighbour of itself

    with Reader(language=vectors.language, **reading) as reader:
        queries = known(reader)
        while block := list(itertools.islice(queries, _BLOCK)):
            rankings = vectors.neighbours([item for _, item in block], count, **options)
            for (query, _), found in zip(block, rankings, strict=True):
                yield from ((query, rank, word, cosine) for rank, (word, cosine) in enumerate(found, 1))
        if not total:
            raise reader.empty(path, "holds no queries")
    if unanswered == total:
        raise SynsemError(f"The model knows none of the queries in {path}. The first is {first}.")
    if unanswered:
        log.warning(
            f"{path}: left out {unanswered:,} of {total:,} queries, which are blank or have an unknown word. "
            f"The first is {first}."
        )
