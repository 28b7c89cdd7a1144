"""Development data: finding the relative clauses that describe a term (Rimell et al. 2016).

"Organization that army install" describes a garrison. It is composed as the phrase "army install organization", and
all such phrases are ranked by their cosine with each term. The score is the mean average precision of those rankings.
"""

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import SHARE, item_weights, ratio, score
from synsem.evaluation.phrases import for_phrases
from synsem.evaluation.tasks import Task
from synsem.io.tables import read_declared
from synsem.vectors.queries import Vectors


def _clause(row: dict[str, str]) -> tuple[str, tuple[str, str, str]]:
    """A row's term, and the subject, verb and object of its clause. Each word loses its tag, as in army_N."""
    term, head, first, second = (row[column].rsplit("_", 1)[0] for column in ("term", "head", "first", "second"))
    if row["role"] == "SBJ":
        return term, (head, first, second)
    return term, (first, second, head)


def _average_precision(cosines: np.ndarray, right: np.ndarray) -> float:
    """The share of right clauses among those that rank at least as high as a right one, averaged over the latter."""
    as_high = cosines >= cosines[right, None]  # a row for each right clause
    return float(np.mean(as_high[:, right].sum(axis=1) / as_high.sum(axis=1)))


def _score(vectors: Vectors, clauses: PathLike) -> pd.DataFrame:
    """An out-of-vocabulary term is left out and counted. In a clause, such a word adds nothing."""
    rows = [_clause(row) for row in read_declared(clauses, "role term head that first second")]
    space = vectors.meaning_space
    vectors = for_phrases(vectors)
    terms = np.array([term for term, _ in rows])
    phrases = unit(np.array([vectors.compose(words, "SVO", strict=False) for _, words in rows], float))
    precisions = []
    for term in np.unique(terms):
        row = vectors.find(term, "NN")
        if row is not None:
            cosines = (phrases @ vectors.vectors[row]).round(9)
            precisions.append(_average_precision(cosines, terms == term))
    used, total = len(precisions), len(set(terms))
    weights = item_weights(used)
    means = ratio(weights @ np.array(precisions), weights.sum(axis=1))
    scores = pd.DataFrame([score("relpron", means, used, total, total - used, scale=SHARE)])
    return scores.assign(method="compose", space=space)


TASK = Task("relpron", _score, {"clauses": "relpron-dev"}, "terms")
