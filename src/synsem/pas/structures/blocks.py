"""Words and their structures: one sentence as lists, or a block of many as arrays."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from synsem.pas.structures.layout import COLUMNS
from synsem.pas.structures.linking import Structure
from synsem.pas.trees.words import Word, WordNumbers


class Sentence(NamedTuple):
    words: list[Word]  # without punctuation
    structures: list[Structure]


class Block(NamedTuple):
    words: np.ndarray  # their numbers among some `WordNumbers`, for all the sentences end to end
    structures: np.ndarray
    sizes: np.ndarray  # how many words and how many structures each sentence has


def packed(sentences: Sequence[Sentence], numbers: WordNumbers) -> Block:
    return Block(
        np.array([numbers[word] for words, _ in sentences for word in words], np.int64),
        np.array([row for _, rows in sentences for row in rows], np.int32).reshape(-1, COLUMNS),
        np.array([(len(words), len(rows)) for words, rows in sentences]),
    )


def unpacked(block: Block, numbers: WordNumbers) -> Iterator[Sentence]:
    words = map(numbers.words.__getitem__, block.words.tolist())
    rows = map(tuple, block.structures.tolist())
    for size, count in block.sizes.tolist():
        yield Sentence(list(itertools.islice(words, size)), list(itertools.islice(rows, count)))
