"""How well a noun suits a verb as its subject or object: by counting, and by H14's prediction weights.

thematic_fit.py has a third way, which the best recipe uses.
"""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from synsem.pas.phrase_counts import summed_blocks
from synsem.pas.structures.layout import VERB_ARG12

VERB, SUBJECT, OBJECT = range(3)  # the roles of a verb's structure
SLOTS = {"subject": SUBJECT, "object": OBJECT}
_PRIOR = 5  # a word's own shares of the two slots are smoothed with this many usual cases

Rows = np.ndarray | int  # of one word, or of many


class Scorer(Protocol):
    def scores(self, role: int, words: Rows, context: Mapping[int, Rows]) -> np.ndarray:
        """How well some words suit a role of a verb's structure, given the words in its other roles."""


def clause_scores(scorer: Scorer, words: Mapping[int, Rows]) -> np.ndarray:
    """The mean score of each clause's nouns, each given the rest of the clause. `words` are by role."""
    scores = []
    for role in sorted(words.keys() - {VERB}):
        context = {other: rows for other, rows in words.items() if other != role}
        scores.append(scorer.scores(role, words[role], context))
    return np.mean(scores, axis=0)


def wins(true: np.ndarray, rival: np.ndarray) -> np.ndarray:
    """1 where the true score is higher than its rival, 0 where it is lower, and a half for a tie."""
    return (np.sign(true - rival) + 1) / 2


def wins_over_reverse(scorer: Scorer, clauses: np.ndarray) -> np.ndarray:
    """The `wins` of each clause over itself with subject and object exchanged. A row has a word for each role."""
    verbs, subjects, objects = clauses.T
    both_ways = {VERB: verbs, SUBJECT: np.stack([subjects, objects]), OBJECT: np.stack([objects, subjects])}
    right, reverse = clause_scores(scorer, both_ways)
    return wins(right, reverse)


def slot_pairs(clauses: np.ndarray, role: int) -> tuple[np.ndarray, np.ndarray]:
    """The verb and the noun of each clause that fills this role. A row has a verb, a subject and an object, or -1."""
    filled = clauses[clauses[:, role] >= 0]
    return filled[:, VERB], filled[:, role]


def pairs_of(clauses: np.ndarray, count: int = 1) -> np.ndarray:
    """A row of verb, role, noun and this count, for each subject and object of the clauses."""
    blocks = []
    for role in SLOTS.values():
        verbs, nouns = slot_pairs(clauses, role)
        blocks.append(np.stack([verbs, np.full_like(verbs, role), nouns, np.full_like(verbs, count)], axis=1))
    return np.concatenate(blocks)


def count_pairs(clauses: Iterable[np.ndarray], earlier: np.ndarray | None = None) -> np.ndarray:
    """The distinct `pairs_of` some blocks of clauses, in order, with their counts.

    `earlier` has such counts from before. If it is empty they are not known, and so neither are the sums.
    """
    if earlier is None:
        earlier = np.zeros((0, 4), np.int32)
    elif not len(earlier):
        return earlier
    return summed_blocks(map(pairs_of, clauses), earlier)


def _keys(verbs: Rows, roles: Rows, nouns: Rows) -> np.ndarray:
    """One number for each pair, which sorts as its verb, role and noun do."""
    return (np.asarray(verbs, np.int64) << 34) | (np.asarray(roles, np.int64) << 32) | nouns


class PairCounts:
    """Looks pairs up in a table that `count_pairs` made. As a `Scorer`, it is the counting baseline."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = np.asarray(table)
        self.verbs, self.roles, self.nouns, self.counts = self.table.T
        self._keys = _keys(self.verbs, self.roles, self.nouns)
        self._counts_before = np.concatenate([[0], np.cumsum(self.counts, dtype=np.int64)])

    @property
    def are_known(self) -> bool:
        """They are not for the earliest models, nor for any that were trained on from those."""
        return len(self.table) > 0

    def fillers(self, verb: int, role: int) -> tuple[np.ndarray, np.ndarray]:
        """The words that were seen in this role of the verb, and their counts."""
        first, last = np.searchsorted(self._keys, _keys(verb, np.array([role, role + 1]), 0))
        return self.nouns[first:last], self.counts[first:last]

    def noun_totals(self, role: int, size: int) -> np.ndarray:
        """How often each word of a vocabulary of this size had the role, with any verb."""
        own = self.roles == role
        return np.bincount(self.nouns[own], self.counts[own], size)

    def scores(self, role: int, words: Rows, context: Mapping[int, Rows]) -> np.ndarray:
        """log(1 + how often each word had this role with its verb)."""
        keys = _keys(context[VERB], role, words)
        first, last = np.searchsorted(self._keys, keys), np.searchsorted(self._keys, keys, "right")
        return np.log1p(self._counts_before[last] - self._counts_before[first])


@dataclass
class Predictor:
    inputs: np.ndarray  # H14's v, a row per word, as training left it
    scoring: np.ndarray  # its v~
    context_weights: np.ndarray  # its h, by category and role
    slot_counts: np.ndarray  # how often each word filled each role of a verb's structure, a row per word
    pair_counts: np.ndarray = field(default_factory=lambda: count_pairs([]))  # empty if they are not known

    def scores(self, role: int, words: Rows, context: Mapping[int, Rows]) -> np.ndarray:
        """How well some words w suit a role of a verb's structure, given the words w_i in its other roles i:

            v~(w) . tanh(sum_i h_i * v(w_i))  +  0.75 * log(P(role | w) / P(role))

        The first term is the score of H14's equations 1 and 4. It is the same for a subject and an object, so alone it
        would have books write authors. The second says how much w prefers this role to the other, with any verb. Its
        factor is the power by which training drew its negative samples.
        """
        weights, counts = self.context_weights[VERB_ARG12], self.slot_counts[words]
        predicted = np.tanh(sum(weights[other] * self.inputs[rows] for other, rows in context.items()))
        usual = (self._totals[role] + 1) / (self._totals[1:].sum() + 2)
        own = (counts[..., role] + _PRIOR * usual) / (counts[..., 1:].sum(axis=-1) + _PRIOR)
        return (self.scoring[words] * predicted).sum(axis=-1) + 0.75 * np.log(own / usual)

    @functools.cached_property
    def _totals(self) -> np.ndarray:
        return self.slot_counts.sum(axis=0)
