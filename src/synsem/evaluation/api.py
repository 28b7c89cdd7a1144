"""Scoring outside the workflow."""

from collections.abc import Callable
from functools import partial
from os.path import expanduser
from pathlib import Path

import pandas as pd

from synsem.common.catalogue import resources, user_downloads
from synsem.common.downloads import fetch
from synsem.common.errors import SynsemError, unknown
from synsem.common.files import PathLike
from synsem.evaluation import analogy
from synsem.evaluation.bootstrap import few_items, interval
from synsem.evaluation.own import require_score, warn_unless_english
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity as score_similarity
from synsem.evaluation.tasks import tasks
from synsem.vectors.loading import load
from synsem.vectors.queries import Vectors


def _find(name: str) -> Path:
    return fetch(name, user_downloads()) if name in resources() else Path(name)


def with_intervals(scores: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (row.metric, row.value, *interval(row.value, row.replicates, row.units, row.scale), row.used, row.total)
        for row in scores.itertuples()
    ]
    frame = pd.DataFrame(rows, columns=["metric", "value", "ci_low", "ci_high", "used", "total"])
    return frame.assign(note=list(map(few_items, frame["used"], frame["total"])))


class _Asked(Vectors):
    """A model that notes each word that it is asked for and lacks."""

    def __init__(self, model: Vectors) -> None:
        self.__dict__.update(model.__dict__)
        self.lacking: list[str] = []

    def find(self, word: str, tag: str | None = None) -> int | None:
        if (row := super().find(word, tag)) is None:
            self.lacking.append(word)
        return row


def score_with_built(model: Vectors, score: Callable[[Vectors], pd.DataFrame]) -> tuple[pd.DataFrame, int]:
    """Score a model after building the test's words that it lacks. Returns the scores, and how many were built."""
    model.check_options(build=True)
    scores = score(asked := _Asked(model))  # this first try shows which words the test needs
    extended = model.with_built(asked.lacking)
    return scores if extended is model else score(extended), len(extended) - len(model)


def score_task(model: Vectors, task: str) -> pd.DataFrame:
    if task not in tasks():
        raise unknown("task", task, tasks())
    chosen = tasks()[task]
    return chosen.score(model, **{key: _find(name) for key, name in chosen.data.items()})


def score_analogies(model: Vectors, questions: pd.DataFrame) -> pd.DataFrame:
    return analogy.summarise(analogy.answer(model, questions)).query("total > 0")


def evaluate(
    model: Vectors | PathLike,
    task: str | None = None,
    *,
    analogies: PathLike | None = None,
    similarity: PathLike | None = None,
    similarity_columns: str | None = None,
    build: bool = False,
) -> pd.DataFrame:
    """Score a model on one test: a built-in `task`, or your own file of `analogies` or of `similarity` ratings.

    `synsem evaluate --help` lists the tasks, whose data is downloaded if need be. `similarity_columns` names the
    columns of a file of ratings in order, as in "word1,word2,-,score".

    Returns a row per metric: its `value`, a 95% interval, and how many items were `used` out of the `total`.
    Where that is under half, `note` says so. The model may be given as a path.
    With `build`, CBOM and CBSOWM make the test's unknown words from stems and suffixes, and `built` counts these.
    """
    if len(given := [test for test in (task, analogies, similarity) if test is not None]) != 1:
        raise SynsemError("Give one test: a task, analogies or similarity.")
    if similarity_columns is not None and similarity is None:
        raise SynsemError("similarity_columns names the columns of a file of ratings. Give one, or leave it out.")
    model = model if isinstance(model, Vectors) else load(model, verify=True)
    if analogies is not None:
        score = partial(score_analogies, questions=read_questions(expanduser(analogies), model.language))
    elif similarity is not None:
        score = partial(score_similarity, pairs=read_pairs(expanduser(similarity), similarity_columns), metric="rho")
    else:
        warn_unless_english(model, "The model")
        score = partial(score_task, task=str(task))
    if not build:
        return with_intervals(require_score(score(model), given[0]))
    scores, built = score_with_built(model, score)
    return with_intervals(require_score(scores, given[0])).assign(built=built)
