"""A PAS model's composition function: from the vectors of words to that of their phrase (H14 equation 7)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from synsem.common.norms import unit
from synsem.pas.structures.layout import ADJ_ARG1, NOUN_ARG1, VERB_ARG12

# Per kind of phrase: its category, and the role and tag of each word in the order of speech.
PHRASES = {
    "AN": (ADJ_ARG1, ((0, "JJ"), (1, "NN"))),
    "NN": (NOUN_ARG1, ((0, "NN"), (1, "NN"))),
    "VO": (VERB_ARG12, ((0, "VB"), (2, "NN"))),
    "SVO": (VERB_ARG12, ((1, "NN"), (0, "VB"), (2, "NN"))),
    "SV": (VERB_ARG12, ((1, "NN"), (0, "VB"))),
}
CLAUSES = ("SVO", "SV")  # the kinds that have a subject


def _weighted_by_fit(terms: dict[int, np.ndarray], strength: float) -> dict[int, np.ndarray]:
    """Scale a clause's nouns by how well they suit its verb (role 0). An odd clause then stays near its verb."""
    if 0 not in terms:
        return terms
    verb = unit(terms[0])
    weighted = dict(terms)
    for role, noun in terms.items():
        if role != 0:
            fit = float(unit(noun) @ verb)
            weighted[role] = noun * max(1 + strength * fit, 0)
    return weighted


def composed(
    kind: str, words: Mapping[int, np.ndarray], weights: np.ndarray, settings: Mapping[str, Any]
) -> np.ndarray:
    """The vector of a phrase, from that of the word in each role."""
    category, _ = PHRASES[kind]
    terms = {role: vector * weights[category, role] for role, vector in words.items()}
    if kind in CLAUSES and settings.get("fit_weight"):
        terms = _weighted_by_fit(terms, settings["fit_weight"])
    total = np.sum(list(terms.values()), axis=0)
    is_nonlinear = settings.get("composition", "").endswith("-nl")
    return np.tanh(total) if is_nonlinear else total
