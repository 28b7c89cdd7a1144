"""Development data: which paraphrase of an ambiguous verb suits its subject and object? (Kartsaklis et al. 2013)"""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import phrase_similarity, read_clauses
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors

# The file's header swaps two names: what it calls `landmark` is the ambiguous verb. The adjectives are not used.
_COLUMNS = "sentence rater subject_adjective subject verb landmark object_adjective object rating"


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    scores = phrase_similarity(vectors, read_clauses(ratings, _COLUMNS))
    return scores.assign(metric="ks2013-" + scores["metric"])


TASK = Task("ks2013", _score, {"ratings": "ks2013"}, "verb pairs", ("ks2013-SVO-SVO-averaged", "ks2013-SVO-V-averaged"))
