"""Answers a file of queries for neighbours, a block at a time."""

import itertools
from collections.abc import Iterator
from typing import Any

from synsem.common.errors import SynsemError, UnknownWordError
from synsem.common.files import PathLike
from synsem.common.progress import log
from synsem.text.streams import read_lines
from synsem.vectors.queries import Query, Vectors

_BLOCK = 2048  # queries


def answers(vectors: Vectors, path: PathLike, count: int, **options: Any) -> Iterator[tuple[str, int, str, float]]:
    """The query, rank, word and cosine of each neighbour. A query with an unknown word is left out, and counted."""
    answered, unknown, first = 0, 0, ""

    def known() -> Iterator[tuple[str, Query]]:
        nonlocal unknown, first
        for name, number, line in read_lines(path):
            if query := " ".join(line.split()):
                try:
                    vector = vectors.query_vector(query, **options)
                except UnknownWordError as error:
                    unknown, first = unknown + 1, first or f"'{error.word}' on line {number}"
                except SynsemError as error:
                    raise SynsemError(f"{name}, line {number}: {error}") from None
                else:
                    yield query, query if query in vectors else vector  # a word is no neighbour of itself

    queries = known()
    while block := list(itertools.islice(queries, _BLOCK)):
        answered += len(block)
        rankings = vectors.neighbours([item for _, item in block], count, **options)
        for (query, _), found in zip(block, rankings, strict=True):
            yield from ((query, rank, word, cosine) for rank, (word, cosine) in enumerate(found, 1))
    if not answered:
        cause = f"The model knows none of the queries in {path}, such as {first}" if unknown else f"{path} is empty"
        raise SynsemError(f"{cause}. Give a word, phrase or sentence on each line.")
    if unknown:
        total = f"{answered + unknown:,}"
        log.warning(
            "%s: left out %s of %s queries for an unknown word. The first is %s.", path, f"{unknown:,}", total, first
        )
