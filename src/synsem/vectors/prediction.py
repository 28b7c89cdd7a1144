"""What a PAS model predicts for the slots of a verb, worked out from its stored weights."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from synsem.structures.layout import VERB_ARG12

SLOTS = {"subject": 1, "object": 2}  # their roles in a verb's structure; the verb has role 0
_PRIOR = 5  # a word's own shares of the two slots are smoothed with this many usual cases

Rows = np.ndarray | int  # of one word, or of many


@dataclass
class Predictor:
    inputs: np.ndarray  # H14's v, a row per word, as training left it
    scoring: np.ndarray  # its v~
    context_weights: np.ndarray  # its h, by category and role
    slot_counts: np.ndarray  # how often each word filled each role of a verb's structure, a row per word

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

    @functools.cached_property
    def _totals(self) -> np.ndarray:
        return self.slot_counts.sum(axis=0)
