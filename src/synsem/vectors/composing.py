"""A PAS model's composition function: from the words of a phrase to its vector.

It is H14's equation 7, with three additions that the best PAS-CLBLM switches on: `fit_weight`, `typical_weight` and
`role_weight`. docs/phrases.md has the equations.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from synsem.common.norms import unit
from synsem.pas.noun_space import noun_space
from synsem.pas.phrase_counts import COUNT, PhraseCounts, has_tag
from synsem.pas.plausibility import OBJECT, SUBJECT, VERB
from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, PREDICATE, VERB_ARG12

# Per kind of phrase: its category, and the role and tag of each word in the order of speech.
PHRASES = {
    "AN": (ADJ_ARG1, ((0, "JJ"), (1, "NN"))),
    "NN": (NOUN_ARG1, ((0, "NN"), (1, "NN"))),
    "VO": (VERB_ARG12, ((0, "VB"), (2, "NN"))),
    "SVO": (VERB_ARG12, ((1, "NN"), (0, "VB"), (2, "NN"))),
    "SV": (VERB_ARG12, ((1, "NN"), (0, "VB"))),
}
CLAUSES = ("SVO", "SV")  # the kinds that have a subject

# The role part is a difference: the subject less the object, or the modifier less its head. These are the signs.
ROLE_SIGNS = {ADJ_ARG1: (1, -1, 0), NOUN_ARG1: (1, -1, 0), VERB_ARG12: (0, 1, -1)}
ROLE_AXES = 32  # the dimensions of the role part
TWO_WORD_SHARE = 0.5  # of `role_weight`, for a phrase of two words. "Boat house" is still about boats and houses.
MOST_CLAUSES = 1000  # of a verb's clauses, only so many of the most frequent give its typical arguments
BANDWIDTH = 0.2  # the lower, the more those come from the clauses that are most like the phrase
GAP_WEIGHT = 0.7  # of each guess at the noun that a relative clause describes

RoleRows = Mapping[int, int]  # the row of the word in each role. An unknown word is left out.


class Composer:
    def __init__(
        self,
        words: Sequence[str],
        vectors: np.ndarray,
        weights: np.ndarray,
        settings: Mapping[str, Any],
        phrases: PhraseCounts | None,
    ) -> None:
        """`weights` are H14's m. `settings` are the stored ones, so an earlier model lacks some."""
        self.words = words
        self.vectors = np.asarray(vectors)
        self.weights = weights
        self.phrases = phrases
        self.is_nonlinear = settings.get("composition", "").endswith("-nl")
        self.fit_weight = settings.get("fit_weight", 0)
        self.role_weight = settings.get("role_weight", 0)
        # A model without phrases has any typical arguments in its verbs' stored vectors.
        self.typical_weight = settings.get("typical_weight", 0) if phrases else 0

    def compose(self, kind: str, rows: RoleRows) -> np.ndarray:
        category, _ = PHRASES[kind]
        terms = {role: self.vectors[row] * self.weights[category, role] for role, row in rows.items()}
        if category == VERB_ARG12 and VERB in terms:
            if kind in CLAUSES and self.fit_weight:
                terms |= self._weighted_by_fit(terms)
            if self.typical_weight:
                typical = sum(self._typical_arguments(rows).values())
                terms[VERB] = terms[VERB] + self.typical_weight * np.linalg.norm(terms[VERB]) * typical
        content = np.sum(list(terms.values()), axis=0)
        if self.is_nonlinear:
            content = np.tanh(content)
        if not self.role_weight:
            return content
        return content + self.role_length(kind) * np.linalg.norm(content) * self._role_part(category, rows)

    def compose_relative(self, rows: RoleRows, head: int) -> np.ndarray:
        """The noun in the role `head`, described by the rest of its clause. It means a noun, so it has no role part."""
        total = self.vectors[list(rows.values())].sum(axis=0)
        if VERB in rows and head in rows:
            total += GAP_WEIGHT * self._typical_arguments(rows)[head]
        other = SUBJECT if head == OBJECT else OBJECT
        if other in rows:
            total += GAP_WEIGHT * self._typical_partner(rows[other], other, head)
        return total

    def _weighted_by_fit(self, terms: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
        """A clause's nouns, scaled by their cosines with its verb. An odd clause then stays near its verb."""
        verb = unit(terms[VERB])
        nouns = {role: term for role, term in terms.items() if role != VERB}
        return {role: noun * max(1 + self.fit_weight * float(unit(noun) @ verb), 0) for role, noun in nouns.items()}

    @functools.cached_property
    def scales(self) -> np.ndarray:
        """The factor that gives each word's vector the length 1. The last entry, for ABSENT, is 0."""
        lengths = np.sqrt(np.einsum("wd,wd->w", self.vectors, self.vectors))
        return np.pad(1 / np.where(lengths > 0, lengths, 1), (0, 1))

    def _typical_arguments(self, rows: RoleRows) -> dict[int, np.ndarray]:
        """For each of the phrase's nouns, the mean noun in that role of the verb's clauses, at length 1.

        A clause counts for more the more its nouns are like the phrase's. So "run" takes on firms and shops beside
        "company", and marathons beside "race".
        """
        assert self.phrases is not None
        clauses = self.phrases.of_predicate(VERB_ARG12, rows[VERB])[:MOST_CLAUSES]
        fillers = {role: clauses[:, PREDICATE + role] for role in rows if role != VERB}
        vectors = {role: self.vectors[nouns] for role, nouns in fillers.items()}
        likeness = np.zeros(len(clauses), np.float32)
        for role, nouns in fillers.items():
            likeness += (vectors[role] @ unit(self.vectors[rows[role]])) * self.scales[nouns]
        weights = np.sqrt(clauses[:, COUNT], dtype=np.float32) * np.exp(likeness / BANDWIDTH)
        return {role: unit((weights * self.scales[nouns]) @ vectors[role]) for role, nouns in fillers.items()}

    def _typical_partner(self, noun: int, role: int, partner_role: int) -> np.ndarray:
        """The mean of the nouns that share a clause with this one, whatever the verb, at length 1."""
        assert self.phrases is not None
        clauses = self.phrases.clauses
        partners = clauses[clauses[:, PREDICATE + role] == noun, PREDICATE + partner_role]
        partners, clause_counts = np.unique(partners[partners != ABSENT], return_counts=True)
        return unit(np.sqrt(clause_counts, dtype=np.float32) @ self.vectors[partners])

    def role_length(self, kind: str) -> float:
        """The length of the role part, as a share of that of the rest."""
        return self.role_weight if kind == "SVO" else TWO_WORD_SHARE * self.role_weight

    @functools.cached_property
    def role_map(self) -> np.ndarray:
        """Moves the axes on which nouns differ most onto those that they hardly use, where the role part has room."""
        axes = noun_space(self.vectors, has_tag(self.words, "NN")).axes
        count = min(ROLE_AXES, len(axes) // 2)
        least_used, most_used = axes[:, :count], axes[:, ::-1][:, :count]
        return most_used @ least_used.T

    def _role_part(self, category: int, rows: RoleRows) -> np.ndarray:
        signed = [ROLE_SIGNS[category][role] * unit(self.vectors[row]) for role, row in rows.items()]
        return unit(np.sum(signed, axis=0) @ self.role_map)
