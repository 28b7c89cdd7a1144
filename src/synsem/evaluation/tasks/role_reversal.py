"""Does a model know who does what to whom? Clauses of its own corpus meet their reverses, which exchange the nouns.

`paraphrase` is how often a clause is nearer to itself with the subject's nearest noun as the subject than to its
reverse. `plausible` is how often it is more plausible than its reverse, and `plausible-counting` how often its pairs
are more frequent. A tie counts as half a win.

The clauses have two different nouns, and a verb other than "be", which often reads the same both ways. They come from
the sentences that `held_out` kept from training. If there are none, a sample of clauses is taken out of the counts.
"""

import numpy as np
import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.evaluation.bootstrap import PERCENT, ratio, score, unit_weights
from synsem.evaluation.tasks import Task
from synsem.pas.noun_space import NOUNS
from synsem.pas.phrase_counts import COUNT, WORDS, has_tag, summed
from synsem.pas.plausibility import OBJECT, SUBJECT, VERB, PairCounts, Scorer, pairs_of, wins, wins_over_reverse
from synsem.pas.thematic_fit import ThematicFit
from synsem.vectors.cosines import Index
from synsem.vectors.pas import PasVectors, require_pas
from synsem.vectors.queries import Vectors

MOST_CLAUSES = 3000
_SAMPLED_SHARE = 0.02  # the most of a corpus's clauses that are taken out of its counts
_SAMPLE_NOTE = "clauses held out of the counts only; train with held_out to keep them from the vectors too"


def _is_reversible(model: PasVectors, clauses: np.ndarray) -> np.ndarray:
    verbs, subjects, objects = clauses.T
    is_noun = has_tag(model.words, "NN")
    return is_noun[subjects] & is_noun[objects] & (subjects != objects) & (verbs != model.find("be_VB"))


def _held_out(model: PasVectors, clauses: np.ndarray) -> np.ndarray:
    reversible = clauses[_is_reversible(model, clauses)]
    return np.random.default_rng(0).permutation(reversible)[:MOST_CLAUSES]


def _sampled(model: PasVectors, table: np.ndarray) -> np.ndarray:
    """Clauses drawn from the occurrences that a table of phrases counts, none of them twice."""
    table = table[_is_reversible(model, table[:, WORDS])]
    total = int(table[:, COUNT].sum())
    size = min(MOST_CLAUSES, int(_SAMPLED_SHARE * total))
    occurrences = np.random.default_rng(0).choice(total, size, replace=False)
    return table[np.searchsorted(np.cumsum(table[:, COUNT]), occurrences, "right"), WORDS]


def _without(pairs: PairCounts, clauses: np.ndarray) -> PairCounts:
    table = summed(np.concatenate([pairs.table, pairs_of(clauses, count=-1)]))
    return PairCounts(table[table[:, -1] > 0])


def _paraphrase_wins(model: PasVectors, clauses: np.ndarray) -> np.ndarray:
    if not len(clauses):  # and there may be no nouns to search
        return np.zeros(0)
    nouns = np.flatnonzero(has_tag(model.words, "NN"))[:NOUNS]
    index = Index(model.vectors[nouns])
    results = []
    for first in range(0, len(clauses), index.block):
        block = clauses[first : first + index.block]
        neighbours = index.nearest(model.vectors[block[:, SUBJECT]], 3)  # two may be the clause's own nouns
        for (verb, subject, object_), (places, _) in zip(block.tolist(), neighbours, strict=True):
            substitute = next((row for row in nouns[places].tolist() if row not in (subject, object_)), subject)
            versions = [(subject, object_), (substitute, object_), (object_, subject)]
            composed = [model.composer.compose("SVO", {VERB: verb, SUBJECT: s, OBJECT: o}) for s, o in versions]
            clause, paraphrase, reverse = unit(np.array(composed))
            results.append(wins(clause @ paraphrase, clause @ reverse))
    return np.array(results)


def _score(vectors: Vectors) -> pd.DataFrame:
    model = require_pas(vectors, "role-reversal")
    scorer: Scorer
    if model.held_out_clauses is not None:
        clauses, note = _held_out(model, model.held_out_clauses), ""
        scorer, pairs = model.scorer, model.pairs
    elif model.phrases is not None and model.pairs.are_known:
        clauses, note = _sampled(model, model.phrases.clauses), _SAMPLE_NOTE
        pairs = _without(model.pairs, clauses)
        scorer = ThematicFit(model.words, model.vectors, pairs)
    else:
        raise SynsemError("role-reversal needs clauses of the corpus, and this model has none. Train with held_out 50.")

    results = [
        ("paraphrase", "compose", _paraphrase_wins(model, clauses)),
        ("plausible", "plausibility", wins_over_reverse(scorer, clauses)),
        ("plausible-counting", "counting", wins_over_reverse(pairs, clauses)),
    ]
    verbs = [model.words[verb] for verb in clauses[:, VERB]]
    weights = unit_weights(verbs)
    rows = []
    for metric, method, won in results:
        estimates = 100 * ratio(weights @ won, weights.sum(axis=1))
        row = score(metric, estimates, len(won), len(won), units=len(set(verbs)), scale=PERCENT)
        rows.append(row | {"method": method, "note": note})
    return pd.DataFrame(rows)


TASK = Task("role-reversal", _score, {}, "verbs")
