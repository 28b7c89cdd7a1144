"""Google's word analogies (MS15 Table 1), with WordSim-353 beside them."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation import analogy
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import PLAIN_COLUMNS, read_pairs
from synsem.evaluation.similarity import similarity
from synsem.evaluation.tasks import Task
from synsem.io.tsv import write_frame
from synsem.vectors.queries import Vectors


def _score(
    vectors: Vectors, questions: PathLike, wordsim353: PathLike, answers: PathLike | None = None
) -> pd.DataFrame:
    """If `answers` is given, the result for each question is written there."""
    answered = analogy.answer(vectors, read_questions(questions, vectors.language))
    if answers:
        write_frame(answered, answers)
    summary = analogy.summarise(answered, analogy.main_method(vectors))
    return pd.concat([summary, similarity(vectors, read_pairs(wordsim353, PLAIN_COLUMNS), "wordsim353")])


_DATA = {"questions": "analogies", "wordsim353": "wordsim353"}
_UNIT = "word pairs, which for WordSim-353 are grouped by a shared word"
TASK = Task("analogy", _score, _DATA, _UNIT, headline=("accuracy", "semantic", "syntactic", "wordsim353"))
