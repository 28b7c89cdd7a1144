"""The nouns that best suit a verb as its subject or object."""

from collections.abc import Sequence

import numpy as np

from synsem.common.errors import SynsemError, unknown
from synsem.pas.plausibility import SLOTS, Predictor
from synsem.vectors.cosines import Ranking, require_one, top


def best_fillers(
    predictor: Predictor, words: Sequence[str], verb: int, slot: str, count: int, min_count: int
) -> Ranking:
    """The best nouns for a slot, among those that filled it `min_count` times."""
    if slot not in SLOTS:
        raise unknown("role", slot, SLOTS)
    require_one(count)
    seen = np.flatnonzero(predictor.slot_counts[:, SLOTS[slot]] >= min_count).tolist()
    if not (nouns := [row for row in seen if words[row].endswith("_NN")]):
        raise SynsemError(f"Training saw no noun {min_count} times as {slot}. Lower min_count.")
    scores = predictor.scores(SLOTS[slot], np.array(nouns), {0: verb})
    return [(words[nouns[place]], float(scores[place])) for place in top(scores, count)]
