"""Similarity between a noun and a verb (MS15 Figure 5), which tests the semantic subspace."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, noun_verb_ratings: PathLike) -> pd.DataFrame:
    """Score the noun-verb pairs of a tagged file such as MEN, or all the pairs of an untagged one."""
    pairs = [pair for pair in read_pairs(noun_verb_ratings) if pair.noun_verb or not any(pair.tags)]
    return similarity(vectors, pairs, "noun_verb")


TASK = Task("noun-verb", _score, {"noun_verb_ratings": "men"}, unit="word pairs, grouped by a shared word")
