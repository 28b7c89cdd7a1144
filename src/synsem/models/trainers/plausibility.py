"""A test of plausibility: does a verb's true subject or object, in a held-out sentence, beat a rival word?"""

import numpy as np

from synsem.pas.plausibility import SLOTS, Predictor, slot_pairs

_REACH = 10  # a rival stands within this many places of the true word, among the slot's words in order of frequency


def _rivals(words: np.ndarray, counts: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """For each word, another that fills the slot about as often. It is as likely to be rarer as to be commoner."""
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    places = np.zeros(len(counts), np.int64)
    places[order] = np.arange(len(order))
    reach = np.clip(np.minimum(places[words], len(order) - 1 - places[words]), 1, _REACH)
    offsets = generator.integers(1, reach + 1) * generator.choice([-1, 1], len(words))
    beyond = (places[words] + offsets < 0) | (places[words] + offsets >= len(order))
    return order[places[words] + np.where(beyond, -offsets, offsets)]


def _percent_won(true: np.ndarray, rival: np.ndarray) -> float | None:
    """A tie counts as half a win."""
    return round(50 * float(np.mean(np.sign(true - rival) + 1)), 2) if len(true) else None


def slot_contests(trained: np.ndarray, tested: np.ndarray, predictor: Predictor) -> dict[str, float | None]:
    """For each slot, the number of contests, and the percentages that the model and a baseline win.

    The baseline prefers the word that training saw more often with the verb. "unseen" marks the contests whose true
    word was never seen with the verb in that slot. In a "swapped" contest, a whole clause meets itself with its subject
    and object exchanged. `trained` and `tested` have a verb, a subject and an object in each row.
    """
    size = len(predictor.scoring)
    generator = np.random.default_rng(0)
    scores: dict[str, float | None] = {}
    for slot, role in SLOTS.items():
        seen = trained[trained[:, role] >= 0]
        counts = np.bincount(seen[:, role], minlength=size)
        verbs, true = slot_pairs(tested, role)
        verbs, true = verbs[counts[true] > 0], true[counts[true] > 0]
        if np.count_nonzero(counts) < 2:
            continue
        words = np.stack([true, _rivals(true, counts, generator)])
        by_model = predictor.scores(role, words, {0: verbs})
        pairs, asked = np.sort(seen[:, 0] * size + seen[:, role]), verbs * size + words
        by_counts = np.searchsorted(pairs, asked, "right") - np.searchsorted(pairs, asked)
        for name, chosen in ((slot, np.ones(len(true), bool)), (f"{slot}_unseen", by_counts[0] == 0)):
            scores[f"{name}_contests"] = int(chosen.sum())
            scores[f"{name}_model"] = _percent_won(*by_model[:, chosen])
            scores[f"{name}_counts"] = _percent_won(*by_counts[:, chosen])

    verbs, subjects, objects = tested[(tested >= 0).all(axis=1)].T

    def clause_scores(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return predictor.scores(1, first, {0: verbs, 2: second}) + predictor.scores(2, second, {0: verbs, 1: first})

    right, swapped = clause_scores(subjects, objects), clause_scores(objects, subjects)
    return scores | {"swapped_contests": len(verbs), "swapped_model": _percent_won(right, swapped)}
