"""How well a noun suits a verb as its subject or object, worked out from a PAS model's weights."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from synsem.common.errors import SynsemError
from synsem.pas.structures.layout import VERB_ARG12

SLOTS = {"subject": 1, "object": 2}  # their roles in a verb's structure; the verb has role 0
_PRIOR = 5  # a word's own shares of the two slots are smoothed with this many usual cases

Rows = np.ndarray | int  # of one word, or of many


def slot_pairs(clauses: np.ndarray, role: int) -> tuple[np.ndarray, np.ndarray]:
    """The verb and the noun of each clause that fills this role. A row has a verb, a subject and an object, or -1."""
    filled = clauses[clauses[:, role] >= 0]
    return filled[:, 0], filled[:, role]


def count_pairs(clauses: Iterable[np.ndarray], earlier: np.ndarray | None = None) -> np.ndarray:
    """Rows of verb, role, noun and count, from blocks with a verb, subject and object in each row, or -1 for none.

    `earlier` has such counts from before. If it is empty they are not known, and so neither are the sums.
    """
    if earlier is not None and not len(earlier):
        return earlier
    parts = [np.zeros((0, 4), np.int64) if earlier is None else earlier]
    for block in clauses:
        for role in SLOTS.values():
            verbs, nouns = slot_pairs(block, role)
            parts.append(np.stack([verbs, np.full_like(verbs, role), nouns, np.ones_like(verbs)], axis=1))
        if sum(map(len, parts[1:])) > len(parts[0]):  # so memory follows the number of distinct pairs
            parts = [_summed(parts)]
    return _summed(parts).astype(np.int32)


def _summed(parts: list[np.ndarray]) -> np.ndarray:
    rows = np.concatenate(parts, dtype=np.int64)
    verbs, roles, nouns = rows[:, 0], rows[:, 1], rows[:, 2]
    keys = (verbs << 34) | (roles << 32) | nouns
    _, first, places = np.unique(keys, return_index=True, return_inverse=True)
    return np.column_stack([rows[first, :3], np.bincount(places, rows[:, 3]).astype(np.int64)])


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
        factor is the power by which training drew its negative samples for each role.
        """
        weights, counts = self.context_weights[VERB_ARG12], self.slot_counts[words]
        predicted = np.tanh(sum(weights[other] * self.inputs[rows] for other, rows in context.items()))
        usual = (self._totals[role] + 1) / (self._totals[1:].sum() + 2)
        own = (counts[..., role] + _PRIOR * usual) / (counts[..., 1:].sum(axis=-1) + _PRIOR)
        return (self.scoring[words] * predicted).sum(axis=-1) + 0.75 * np.log(own / usual)

    def plausibility(self, verb: int, nouns: Mapping[str, int]) -> float:
        """The mean score of the noun in each slot, given the verb and any other noun."""
        if not nouns:
            raise SynsemError("Give a subject, an object or both, as in plausibility('eat', object='pizza').")
        rows = {0: verb} | {SLOTS[slot]: row for slot, row in nouns.items()}
        scores = []
        for slot, noun in nouns.items():
            context = {role: row for role, row in rows.items() if role != SLOTS[slot]}
            scores.append(self.scores(SLOTS[slot], noun, context))
        return float(np.mean(scores))

    def seen_with(self, verb: int, slot: str) -> dict[int, int]:
        """How often training saw each noun in this slot of the verb."""
        own = self.pair_counts[(self.pair_counts[:, 0] == verb) & (self.pair_counts[:, 1] == SLOTS[slot])]
        return dict(own[:, 2:].tolist())

    @functools.cached_property
    def _totals(self) -> np.ndarray:
        return self.slot_counts.sum(axis=0)
