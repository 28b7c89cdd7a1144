"""Development data: how related a two-word noun phrase is to another, or to a word (Asaadi et al. 2019)."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import for_phrases, read_two_words
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, ratings: PathLike, two_words: PathLike) -> pd.DataFrame:
    """Pairs that share a phrase with Mitchell and Lapata 2010 are left out, since that is a test set."""
    items = [item for rated in read_two_words(two_words).values() for item in rated]
    tested = {" ".join(phrase) for item in items for phrase in (item.first, item.second)}
    pairs = [pair for pair in read_pairs(ratings) if tested.isdisjoint(pair.words)]
    return similarity(for_phrases(vectors), pairs, "bird").assign(method="compose", space=vectors.meaning_space)


TASK = Task("bird", _score, {"ratings": "bird", "two_words": "mitchell-lapata"}, "pairs, grouped by a shared phrase")
