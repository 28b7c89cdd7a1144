"""The similarity ratings of SimLex-999."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    return similarity(vectors, read_pairs(ratings), "rho")


TASK = Task("simlex", _score, data={"ratings": "simlex999"}, unit="word pairs, grouped by a shared word")
