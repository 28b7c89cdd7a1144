"""How related two words are: MEN's ratings (Bruni et al. 2014), outside their development part."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.ratings import PLAIN_COLUMNS, read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, ratings: PathLike, development_ratings: PathLike) -> pd.DataFrame:
    development = {pair.words for pair in read_pairs(development_ratings, PLAIN_COLUMNS)}
    held_out = [pair for pair in read_pairs(ratings, PLAIN_COLUMNS) if pair.words not in development]
    return similarity(vectors, held_out, "men_test")


_DATA = {"ratings": "men", "development_ratings": "men-dev"}
TASK = Task("men", _score, _DATA, unit="word pairs, grouped by a shared word")
