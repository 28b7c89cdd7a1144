"""Development data: which paraphrase of an ambiguous verb suits its subject? (Mitchell and Lapata 2008)"""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import phrase_similarity, read_clauses
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    scores = phrase_similarity(vectors, read_clauses(ratings, "rater verb subject landmark rating level"))
    return scores.assign(metric="ml2008-" + scores["metric"])


TASK = Task("ml2008", _score, {"ratings": "ml2008"}, "verb pairs", ("ml2008-SV-SV-averaged", "ml2008-SV-V-averaged"))
