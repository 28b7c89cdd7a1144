"""The data that settings may be chosen on. None of it is part of a benchmark that we report."""

import numpy as np
import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation import analogy
from synsem.evaluation.bootstrap import PERCENT, ratio, score
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import PLAIN_COLUMNS, read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.vectors.queries import Vectors


def _score(vectors: Vectors, men: PathLike, simlex999: PathLike, questions: PathLike) -> pd.DataFrame:
    frames = [
        similarity(vectors, [pair for pair in read_pairs(men, PLAIN_COLUMNS) if not pair.noun_verb], "men"),
        similarity(vectors, read_pairs(simlex999, PLAIN_COLUMNS), "simlex999"),
    ]
    held_out = vectors.info.get("held_out")  # a PAS model's own score on its held-out sentences
    if held_out:
        won, contests = held_out["won"], held_out["contests"]
        accuracy = ratio(np.array([100 * won]), contests)
        row = score("structures", accuracy, contests, contests, scale=PERCENT)
        frames.append(pd.DataFrame([row]).assign(method="prediction", space="full"))
    else:
        third = read_questions(questions, vectors.language).query("split == 'development'").reset_index(drop=True)
        summary = analogy.summarise(analogy.answer(vectors, third, methods=()), analogy.main_method(vectors))
        frames.append(summary[summary["metric"].isin(["accuracy", "semantic", "syntactic"])])
    return pd.concat(frames)


_DATA = {"men": "men-dev", "simlex999": "simlex999", "questions": "analogies"}
TASK = Task("development", _score, _DATA, unit="word pairs, which for MEN and SimLex-999 are grouped by a shared word")
