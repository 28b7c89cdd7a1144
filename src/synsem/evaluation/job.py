"""The job of every scoring rule: scores a model on one task, and keeps what the tables need to know of the model."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.analogy import main_method
from synsem.evaluation.api import (
    analogy_test,
    require_score,
    run_test,
    seems_english,
    similarity_test,
    task_test,
    warn_unless_english,
)
from synsem.evaluation.bootstrap import write_scores
from synsem.exchange.loading import load
from synsem.io.files import write_json
from synsem.io.tsv import read_frame
from synsem.vectors.queries import Vectors


def _own_score(vectors: Vectors, label: str, path: PathLike, columns: Mapping[str, str | None]) -> pd.DataFrame:
    """The main score on a file whose label is analogies:NAME or similarities:NAME. `columns` is by NAME."""
    kind, _, name = label.partition(":")
    if kind == "analogies":
        return require_score(vectors, analogy_test(path, all_methods=False))[:1].assign(metric=f"analogy_{name}")
    return require_score(vectors, similarity_test(path, columns.get(name))).assign(metric=f"similarity_{name}")


def _write_summary(vectors: Vectors, model: PathLike, path: PathLike) -> None:
    """The model may be discarded before the tables and the report are made."""
    log = Path(model, "loss.tsv")
    losses = read_frame(log)["loss"].dropna().tolist() if log.exists() else []
    shape = {"words": len(vectors), "dim": vectors.vectors.shape[1], "method": main_method(vectors)}
    write_json(path, vectors.info | shape | {"loss": losses, "english": seems_english(vectors)})


def score_job(
    task: str,
    model: PathLike,
    files: Mapping[str, PathLike],
    columns: Mapping[str, str | None],
    scores: PathLike,
    facts: PathLike | None = None,
    **outputs: PathLike,
) -> None:
    """Write a model's `scores`. The task "own" stands for the user's own tests. Further `outputs` go to the task.

    A built-in task may leave its score blank, so that a corpus in another language can still make its tables.
    """
    vectors = load(model)
    if task == "own":
        write_scores(pd.concat([_own_score(vectors, label, path, columns) for label, path in files.items()]), scores)
    else:
        if task != "analogy":  # Table 1 warns of that one, since it knows whether the questions are the user's
            warn_unless_english(vectors, model)
        write_scores(run_test(vectors, task_test(task, **files, **outputs)), scores)
    if facts:
        _write_summary(vectors, model, facts)
