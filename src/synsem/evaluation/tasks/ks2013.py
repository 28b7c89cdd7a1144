"""Development data: which paraphrase of an ambiguous verb suits its subject and object? (Kartsaklis et al. 2013)"""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import Item, Rating, phrase_similarity, read_by_kind
from synsem.evaluation.tasks import Task
from synsem.io.tables import number
from synsem.vectors.queries import Vectors


def _rating(cells: list[str]) -> Rating | None:
    """The adjectives are left out. The header swaps two names: its `landmark` is the ambiguous verb."""
    if len(cells) != 9 or (rating := number(cells[8])) is None:
        return None
    _, rater, _, subject, verb, landmark, _, thing, _ = cells
    return Item("SVO", (subject, verb, thing), (subject, landmark, thing)), rater, rating


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    expected = "sentence, rater, adjective, subject, two verbs, adjective, object, rating"
    scores = phrase_similarity(vectors, read_by_kind(ratings, expected, _rating))
    return scores.assign(metric="ks2013-" + scores["metric"])


TASK = Task("ks2013", _score, {"ratings": "ks2013"}, "verb pairs", ("ks2013-SVO-SVO-averaged", "ks2013-SVO-V-averaged"))
