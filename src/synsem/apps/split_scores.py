"""The job behind `results/modern.tsv`: scores one model before and after `decompose`, and its lexicon-free controls."""

from pathlib import Path

import numpy as np
import pandas as pd

from synsem.apps.decomposing import decomposed
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.evaluation import analogy
from synsem.evaluation.api import task_test
from synsem.evaluation.bootstrap import write_scores
from synsem.evaluation.job import SCORES, write_facts
from synsem.evaluation.orthogonality import with_control
from synsem.evaluation.pos import pos_induction, read_treebank
from synsem.evaluation.questions import read_questions
from synsem.exchange.loading import load
from synsem.morphology.segmentation import read_splits
from synsem.vectors.queries import Vectors

DROPPED = 16  # principal components, in one control
STARTS = 5  # of k-means, whose score moves by a point or two from one start to the next


def controls(model: Vectors) -> dict[str, Vectors]:
    """The usual ways to improve vectors with no lexicon: drop their top principal components, or whiten them."""
    points = unit(model.vectors)
    points -= points.mean(axis=0, dtype=float)
    variances, axes = np.linalg.eigh((points.T @ points).astype(float))
    maps = {
        "dropped": axes[:, : max(len(axes) - DROPPED, len(axes) // 2)],
        "whitened": axes / np.sqrt(variances + 1e-6 * variances.mean()),
    }
    return {name: Vectors(model.words, points @ to.astype(np.float32), model.info) for name, to in maps.items()}


def _pos(vectors: Vectors, treebank: pd.DataFrame) -> pd.DataFrame:
    rows = pd.concat(pos_induction(vectors, treebank, seed)[:1] for seed in range(STARTS))
    return rows[:1].assign(value=rows["value"].mean(), replicates=[np.mean(rows["replicates"].tolist(), axis=0)])


def _analogies(vectors: Vectors, questions: pd.DataFrame) -> pd.DataFrame:
    answers = analogy.answer(vectors, questions)
    summary = analogy.summarise(answers).query("metric in ('offsets', 'equation12', 'cosine', 'cosine_size')")
    return pd.concat([summary, with_control(answers)])


def split_job(
    model: PathLike,
    splits: PathLike,
    questions: PathLike,
    noun_verb_ratings: PathLike,
    treebank: PathLike,
    folder: PathLike,
) -> None:
    """Each metric is named after its vectors, as in `whole:pos`. A model with two subspaces is only `split`."""
    own = load(model)
    versions = {"split": own}
    if "semantic" not in own.spaces:
        versions = {"whole": own, **controls(own), "split": decomposed(own, read_splits(splits))}
    asked = read_questions(questions, own.language)
    tags = read_treebank(treebank)
    similarity = task_test("noun-verb", noun_verb_ratings=noun_verb_ratings)
    frames = []
    for name, vectors in versions.items():
        rows = [_analogies(vectors, asked)] if name in ("whole", "split") else []
        frame = pd.concat([*rows, similarity.score(vectors), _pos(vectors, tags)])
        frames.append(frame.assign(metric=f"{name}:" + frame["metric"]))
    write_scores(pd.concat(frames), Path(folder, SCORES))
    write_facts(own, model, folder)
