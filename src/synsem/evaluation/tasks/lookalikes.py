"""Whether meaning counts for more than spelling, on the queries outside the development third."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation import lookalikes
from synsem.evaluation.questions import is_development
from synsem.evaluation.tasks import Task
from synsem.morphology.synsets import WordNet
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, wordnet: PathLike) -> pd.DataFrame:
    items = lookalikes.make_items(lookalikes.frequent_words(vectors), WordNet(wordnet))
    return lookalikes.score_items(vectors, [item for item in items if not is_development(item.query, "")])


TASK = Task("lookalikes", _score, {"wordnet": "wordnet"}, unit="query words", headline=("lookalikes",))
