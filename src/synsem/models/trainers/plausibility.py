"""A test of plausibility: does a verb's true subject or object, in a held-out sentence, beat a rival noun?"""

from collections.abc import Sequence

import numpy as np

from synsem.pas.phrase_counts import has_tag
from synsem.pas.plausibility import SLOTS, VERB, PairCounts, Scorer, slot_pairs, wins, wins_over_reverse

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


def _percent(won: np.ndarray) -> float | None:
    return round(100 * float(won.mean()), 2) if len(won) else None


def slot_contests(
    scorer: Scorer, pairs: PairCounts, clauses: np.ndarray, words: Sequence[str]
) -> dict[str, float | None]:
    """For each slot, the number of contests, and the percentages that the model and a baseline win.

    The baseline prefers the noun that training saw more often with the verb. "unseen" marks the contests whose true
    noun was never seen with the verb in that slot. In a "swapped" contest, a whole clause meets itself with its subject
    and object exchanged. `clauses` has a verb, a subject and an object in each row.
    """
    is_noun = has_tag(words, "NN")
    generator = np.random.default_rng(0)
    scores: dict[str, float | None] = {}
    for slot, role in SLOTS.items():
        counts = np.where(is_noun[:-1], pairs.noun_totals(role, len(words)), 0)
        if np.count_nonzero(counts) < 2:
            continue
        verbs, true = slot_pairs(clauses, role)
        verbs, true = verbs[counts[true] > 0], true[counts[true] > 0]
        nouns = np.stack([true, _rivals(true, counts, generator)])
        by_model = scorer.scores(role, nouns, {VERB: verbs})
        by_counts = pairs.scores(role, nouns, {VERB: verbs})
        for name, chosen in ((slot, np.ones(len(true), bool)), (f"{slot}_unseen", by_counts[0] == 0)):
            scores[f"{name}_contests"] = int(chosen.sum())
            scores[f"{name}_model"] = _percent(wins(*by_model[:, chosen]))
            scores[f"{name}_counts"] = _percent(wins(*by_counts[:, chosen]))

    with_two_nouns = clauses[is_noun[clauses[:, 1:]].all(axis=1)]
    won = wins_over_reverse(scorer, with_two_nouns)
    return scores | {"swapped_contests": len(won), "swapped_model": _percent(won)}
