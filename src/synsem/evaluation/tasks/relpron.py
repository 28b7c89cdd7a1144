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
from synsem.io.tables import Layout, read_tables
from synsem.vectors.queries import Vectors


def _clause(cells: list[str]) -> tuple[str, tuple[str, str, str]] | None:
    """A row's term, and the subject, verb and object of its clause."""
    if len(cells) != 6 or cells[0] not in ("SBJ", "OBJ"):
        return None
    term, head, _, first, second = (cell.rsplit("_", 1)[0] for cell in cells[1:])
    return term, (head, first, second) if cells[0] == "SBJ" else (first, second, head)


def _average_precision(cosines: np.ndarray, right: np.ndarray) -> float:
    """The share of right clauses among those that rank at least as high as a right one, averaged over the latter."""
    as_high = cosines >= cosines[right, None]  # a row for each right clause
    return float(np.mean(as_high[:, right].sum(axis=1) / as_high.sum(axis=1)))


def _score(vectors: Vectors, clauses: PathLike) -> pd.DataFrame:
    """A term that the model does not know is left out and counted. In a clause, an unknown word adds nothing."""
    layout = Layout("SBJ or OBJ, a term and a relative clause", lambda cells: _clause(cells) is not None)
    rows = [row for table in read_tables(clauses, layout) for _, row in table.read(_clause)]
    space, vectors = vectors.meaning_space, for_phrases(vectors)
    terms = np.array([term for term, _ in rows])
    phrases = unit(np.array([vectors.compose(words, "SVO", strict=False) for _, words in rows], float))
    known = {term: row for term in np.unique(terms) if (row := vectors.find(term, "NN")) is not None}
    precisions = [_average_precision((phrases @ vectors.vectors[row]).round(9), terms == t) for t, row in known.items()]
    weights, total = item_weights(len(known)), len(set(terms))
    means = ratio(weights @ np.array(precisions), weights.sum(axis=1))
    scores = pd.DataFrame([score("relpron", means, len(known), total, total - len(known), scale=SHARE)])
    return scores.assign(method="compose", space=space)


TASK = Task("relpron", _score, {"clauses": "relpron-dev"}, "terms")
