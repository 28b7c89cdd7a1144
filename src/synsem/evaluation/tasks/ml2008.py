"""Development data: which paraphrase of an ambiguous verb suits its subject? (Mitchell and Lapata 2008)"""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import Item, Rating, phrase_similarity, read_by_kind
from synsem.evaluation.tasks import Task
from synsem.io.tables import number
from synsem.vectors.queries import Vectors


def _rating(cells: list[str]) -> Rating | None:
    if len(cells) != 6 or (rating := number(cells[4])) is None:
        return None
    rater, verb, subject, landmark = cells[:4]
    return Item("SV", (subject, verb), (subject, landmark)), rater, rating


def _score(vectors: Vectors, ratings: PathLike) -> pd.DataFrame:
    expected = "participant, verb, subject, landmark, rating, level"
    scores = phrase_similarity(vectors, read_by_kind(ratings, expected, _rating))
    return scores.assign(metric="ml2008-" + scores["metric"])


TASK = Task("ml2008", _score, {"ratings": "ml2008"}, "verb pairs", ("ml2008-SV-SV-averaged", "ml2008-SV-V-averaged"))
