"""The similarity of rare words (Luong et al. 2013), outside the development third.

Pairs without a vector count too, so a model gains nothing by lacking hard words.
"""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.questions import is_development
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    held_out = [pair for pair in read_pairs(ratings) if not is_development(*pair.words)]
    return similarity(vectors, held_out, "rare_words", all_pairs=True)


TASK = Task("rare-words", _score, {"ratings": "rare-words"}, "word pairs, grouped by a shared word", builds=True)
