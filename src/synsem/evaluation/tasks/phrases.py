"""Similarity between short phrases (H14 Tables 3 to 6), with WordSim-353 beside it."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation import phrases
from synsem.evaluation.ratings import PLAIN_COLUMNS, read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, two_words: PathLike, three_words: PathLike, wordsim353: PathLike) -> pd.DataFrame:
    rho = phrases.phrase_similarity(vectors, phrases.read_ratings(two_words, three_words))
    return pd.concat([rho, similarity(vectors, read_pairs(wordsim353, PLAIN_COLUMNS), "wordsim353")])


_DATA = {"two_words": "mitchell-lapata", "three_words": "grefenstette-sadrzadeh", "wordsim353": "wordsim353"}
_HEADLINE = ("AN", "NN", "VO", "SVO-SVO-averaged", "SVO-V-averaged", "wordsim353")
_UNIT = "phrase pairs (AN, NN and VO), verb pairs (SVO), and word pairs grouped by a shared word (WordSim-353)"
TASK = Task("phrases", _score, _DATA, _UNIT, _HEADLINE)
