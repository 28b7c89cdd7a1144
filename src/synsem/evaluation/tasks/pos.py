"""Clustering words into parts of speech (MS15 Figure 6), which tests the syntactic subspace."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation import pos
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, treebank: PathLike) -> pd.DataFrame:
    return pos.pos_induction(vectors, pos.read_treebank(treebank), vectors.info.get("settings", {}).get("seed", 0))


TASK = Task("pos", _score, {"treebank": "treebank"}, unit="word types")
