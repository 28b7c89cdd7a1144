"""The similarity of sentences: the test part of the STS benchmark (Cer et al. 2017), with TF-IDF beside it."""

import numpy as np
import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.ratings import PLAIN_COLUMNS, Pair, read_pairs
from synsem.evaluation.similarity import rho, similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _tf_idf(pairs: list[Pair]) -> pd.DataFrame:
    """The baseline needs no model. Its weights are fitted on the benchmark's own sentences."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow to import, and every task's module is loaded

    rows = TfidfVectorizer().fit_transform([sentence for pair in pairs for sentence in pair.words])
    cosines = np.ravel(rows[::2].multiply(rows[1::2]).sum(axis=1))
    return rho("tfidf", cosines, pairs).assign(method="tfidf")


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    pairs = read_pairs(ratings, PLAIN_COLUMNS)
    return pd.concat([similarity(vectors, pairs, "sts", all_pairs=True), _tf_idf(pairs)])


TASK = Task("sts", _score, {"ratings": "stsb"}, "sentence pairs, grouped by a shared sentence")
