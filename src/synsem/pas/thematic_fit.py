"""How well a noun suits a role of a verb, from the corpus's counts, smoothed over similar nouns and similar verbs.

With u a word's whitened vector, and p(m) the share of noun m among the verb's fillers in that role:

    fit(n) = log(sum_m p(m) * exp((u_n . u_m - 1) / BANDWIDTH))     the density of the fillers around n
           + PROTOTYPE_WEIGHT * cos(u_n, sum_m p(m) * u_m)          the likeness of n to their mean
           + VERB_WEIGHT * u_n . u_verb
           + ROLE_WEIGHT * log(P(role | n))                         over all verbs
           + COUNT_WEIGHT * log(1 + count)                          how often n itself had this role with the verb

The constants were chosen on the development half of SP-10K and on held-out clauses.
"""

import functools
from collections.abc import Mapping, Sequence

import numpy as np

from synsem.common.norms import unit
from synsem.pas.noun_space import noun_space
from synsem.pas.phrase_counts import has_tag
from synsem.pas.plausibility import VERB, PairCounts, Rows

BANDWIDTH = 0.15
PROTOTYPE_WEIGHT = 4.5
VERB_WEIGHT = 2.0
ROLE_WEIGHT = 0.4
COUNT_WEIGHT = 0.5
COUNT_POWER = 0.75  # a pair's count is damped by this power
SIMILAR_VERBS = 20  # a verb borrows the fillers of so many others
BORROWED = 150.0  # what those fillers count for together, so they matter most to a rare verb
_VERB_BANDWIDTH = 0.2
_VERB_PRIOR = 30.0  # a similar verb with this many fillers lends half as much as a very frequent one
_MOST_BORROWED = 2000  # distinct nouns, which bounds the time
_ROLE_PRIOR = 2.5  # added to a noun's count in each role
_BLOCK = 1 << 22  # cosines held at a time


class ThematicFit:
    def __init__(self, words: Sequence[str], vectors: np.ndarray, pairs: PairCounts) -> None:
        self.vectors = np.asarray(vectors)
        self.is_noun = has_tag(words, "NN")
        self.pairs = PairCounts(pairs.table[self.is_noun[pairs.nouns]])
        self.space = noun_space(self.vectors, self.is_noun)
        self.verbs = np.unique(self.pairs.verbs)
        self.verb_vectors = self._whitened(self.verbs)

    def _whitened(self, rows: Rows) -> np.ndarray:
        return self.space.whitened(self.vectors[rows])

    @functools.cached_property
    def _role_shares(self) -> dict[int, np.ndarray]:
        counts = {role: self.pairs.noun_totals(role, len(self.vectors)) + _ROLE_PRIOR for role in (1, 2)}
        return {role: own / (counts[1] + counts[2]) for role, own in counts.items()}

    def _own_fillers(self, verb: int, role: int) -> np.ndarray:
        """The damped count of each word of the vocabulary in this role of the verb."""
        nouns, counts = self.pairs.fillers(verb, role)
        damped = np.zeros(len(self.vectors), np.float32)
        damped[nouns] = counts**COUNT_POWER
        return damped

    def _borrowed_fillers(self, verb: int, role: int) -> np.ndarray:
        """Each word's share of this role among the most similar verbs."""
        cosines = self.verb_vectors @ self._whitened(verb)
        nearest = np.argsort(-cosines, kind="stable")
        nearest = nearest[self.verbs[nearest] != verb][:SIMILAR_VERBS]
        shares = np.zeros(len(self.vectors), np.float32)
        for other, cosine in zip(self.verbs[nearest], cosines[nearest], strict=True):
            nouns, counts = self.pairs.fillers(other, role)
            damped = counts**COUNT_POWER
            shares[nouns] += np.exp(cosine / _VERB_BANDWIDTH) * damped / (damped.sum() + _VERB_PRIOR)
        lent = np.flatnonzero(shares)
        shares[lent[np.argsort(-shares[lent], kind="stable")[_MOST_BORROWED:]]] = 0
        return shares / (shares.sum() or 1)

    def _of_verb(self, verb: int, role: int, nouns: np.ndarray) -> np.ndarray:
        weights = self._own_fillers(verb, role) + BORROWED * self._borrowed_fillers(verb, role)
        fillers = np.flatnonzero(weights)
        shares = weights[fillers] / weights.sum()
        filler_vectors, noun_vectors = self._whitened(fillers), self._whitened(nouns)

        blocks = np.array_split(noun_vectors, 1 + len(nouns) * len(fillers) // _BLOCK)
        density = np.concatenate([np.exp((block @ filler_vectors.T - 1) / BANDWIDTH) @ shares for block in blocks])
        least_density = np.exp(-2 / BANDWIDTH)  # at a cosine of -1. It stands in where there are no fillers at all.
        return (
            np.log(np.maximum(density, least_density))
            + PROTOTYPE_WEIGHT * (noun_vectors @ unit(shares @ filler_vectors))
            + VERB_WEIGHT * (noun_vectors @ self._whitened(verb))
            + ROLE_WEIGHT * np.log(self._role_shares[role][nouns])
            + COUNT_WEIGHT * self.pairs.scores(role, nouns, {VERB: verb})
        )

    def scores(self, role: int, words: Rows, context: Mapping[int, Rows]) -> np.ndarray:
        """The fit of each word to this role of its verb, which is role 0 of the `context`."""
        nouns, verbs = np.broadcast_arrays(words, context[VERB])
        scores = np.zeros(nouns.shape)
        for verb in np.unique(verbs):
            own = verbs == verb
            scores[own] = self._of_verb(verb, role, nouns[own])
        return scores
