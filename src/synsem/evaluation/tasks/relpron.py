"""Development data: finding the relative clauses that describe a term (Rimell et al. 2016).

"Organization that army install" describes a garrison. All such phrases are ranked by their cosine with each term, and
the score is the mean average precision of those rankings. A PAS model is told which noun the clause describes.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import SHARE, item_weights, ratio, score
from synsem.evaluation.phrases import for_phrases
from synsem.evaluation.tasks import Task
from synsem.io.tables import read_declared
from synsem.vectors.pas import PasVectors
from synsem.vectors.queries import Vectors


class Item(NamedTuple):
    term: str
    clause: tuple[str, str, str]  # subject, verb and object
    head: str  # the role of the noun that the clause describes


def _item(row: dict[str, str]) -> Item:
    """Each word loses its tag, as in army_N."""
    term, head, first, second = (row[column].rsplit("_", 1)[0] for column in ("term", "head", "first", "second"))
    if row["role"] == "SBJ":
        return Item(term, (head, first, second), "subject")
    return Item(term, (first, second, head), "object")


def _vector(vectors: Vectors, item: Item) -> np.ndarray:
    if isinstance(vectors, PasVectors):
        return vectors.compose_relative(*item.clause, item.head, strict=False)
    return vectors.compose(item.clause, "SVO", strict=False)


def _average_precision(cosines: np.ndarray, right: np.ndarray) -> float:
    """The share of right clauses among those that rank at least as high as a right one, averaged over the latter."""
    as_high = cosines >= cosines[right, None]  # a row for each right clause
    return float(np.mean(as_high[:, right].sum(axis=1) / as_high.sum(axis=1)))


def _score(vectors: Vectors, clauses: PathLike) -> pd.DataFrame:
    """An out-of-vocabulary term is left out and counted. In a clause, such a word adds nothing."""
    items = [_item(row) for row in read_declared(clauses, "role term head that first second")]
    space = vectors.meaning_space
    vectors = for_phrases(vectors)
    terms = np.array([item.term for item in items])
    phrases = unit(np.array([_vector(vectors, item) for item in items], float))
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
