"""The phrases of a corpus with their counts: adjectives and nouns with the noun that they modify, and clauses.

A table of them has a row for each distinct phrase: its category, predicate, arg1 and arg2, and then its count. Words
are rows of the vocabulary. Every argument is a noun, so a clause whose subject is a pronoun has only its object.
"""

import functools
from collections.abc import Iterable, Sequence

import numpy as np

from synsem.pas.structures.layout import ABSENT, ARG1, ARG2, CATEGORY, PREDICATE, PREP_ARG12, VERB_ARG12

COUNT = 4  # the last column
WORDS = slice(PREDICATE, COUNT)  # the columns of roles 0, 1 and 2


def has_tag(words: Sequence[str], tag: str) -> np.ndarray:
    """Whether each word has this tag. One more entry follows, which is False, so that ABSENT can be looked up too."""
    ending = f"_{tag}"
    return np.array([*(word.endswith(ending) and " " not in word for word in words), False])


def summed(table: np.ndarray) -> np.ndarray:
    """The distinct rows of a table in order, each with the sum of its last column, which holds counts."""
    if not len(table):
        return table
    table = table[np.lexsort(table[:, :-1].T[::-1])]
    differs = (table[1:, :-1] != table[:-1, :-1]).any(axis=1)
    firsts = np.flatnonzero(np.concatenate([[True], differs]))
    distinct = table[firsts]
    distinct[:, -1] = np.add.reduceat(table[:, -1], firsts)
    return distinct


def summed_blocks(blocks: Iterable[np.ndarray], earlier: np.ndarray) -> np.ndarray:
    """`summed`, for all the blocks and an `earlier` table together. Memory follows the number of distinct rows."""
    parts = [earlier]
    for block in blocks:
        parts.append(block)
        if sum(map(len, parts[1:])) > len(parts[0]):
            parts = [summed(np.concatenate(parts, dtype=np.int32))]
    return summed(np.concatenate(parts, dtype=np.int32))


def _phrases_among(structures: np.ndarray, is_noun: np.ndarray) -> np.ndarray:
    table = structures[(structures[:, CATEGORY] != PREP_ARG12) & (structures[:, PREDICATE] != ABSENT)]
    arguments = table[:, [ARG1, ARG2]]
    nouns = is_noun[arguments]
    table[:, [ARG1, ARG2]] = np.where(nouns, arguments, ABSENT)
    return table[nouns.any(axis=1)]


def count_phrases(structures: Iterable[np.ndarray], words: Sequence[str], earlier: np.ndarray) -> np.ndarray:
    """The table of phrases, from blocks of structures with a category and three words in each row.

    `earlier` has such rows with counts, from other texts. The table is in order of category and predicate. Each
    predicate's most frequent phrases come first, and among equals those whose words are more frequent.
    """
    is_noun = has_tag(words, "NN")
    counted_once = (np.pad(block, ((0, 0), (0, 1)), constant_values=1) for block in structures)
    blocks = (_phrases_among(block, is_noun) for block in counted_once)
    table = summed_blocks(blocks, _phrases_among(earlier, is_noun))
    rarest_word = np.maximum(table[:, ARG1], table[:, ARG2])
    return table[np.lexsort([rarest_word, -table[:, COUNT], table[:, PREDICATE], table[:, CATEGORY]])]


class PhraseCounts:
    """Looks phrases up in a table that `count_phrases` made."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = np.asarray(table)

    def __reduce__(self) -> tuple[type, tuple[np.ndarray]]:
        """A pickle holds the table once, without the views of it."""
        return type(self), (self.table,)

    @functools.cached_property
    def _categories(self) -> list[np.ndarray]:
        return np.split(self.table, np.searchsorted(self.table[:, CATEGORY], range(1, PREP_ARG12)))

    @functools.cached_property
    def _predicates(self) -> list[np.ndarray]:
        return [np.array(rows[:, PREDICATE]) for rows in self._categories]

    @property
    def clauses(self) -> np.ndarray:
        return self._categories[VERB_ARG12]

    def of_predicate(self, category: int, predicate: int) -> np.ndarray:
        """The rows of one predicate, most frequent first."""
        first, last = np.searchsorted(self._predicates[category], np.array([predicate, predicate + 1], np.int32))
        return self._categories[category][first:last]

    def with_roles(self, category: int, roles: Sequence[int]) -> np.ndarray:
        """The distinct phrases that fill these roles, as rows of their words and a count. Other roles are ignored."""
        rows = self._categories[category][:, [*(PREDICATE + role for role in roles), COUNT]]
        rows = rows[(rows != ABSENT).all(axis=1)]
        ignores_a_role = category == VERB_ARG12 and len(roles) < 3
        return summed(rows) if ignores_a_role else rows
