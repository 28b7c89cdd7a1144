"""The workflow's scoring job. It fills a folder with a model's scores on one task, and with facts about the model."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.analogy import main_method
from synsem.evaluation.api import (
    analogy_test,
    is_english_task,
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

SCORES = "scores.json"
FACTS = "facts.json"
ANSWERS = "answers.tsv"  # to each question, for the task `analogy`


@dataclass(frozen=True)
class ModelFacts:
    """What the tables say of a model, which may be deleted before they are made."""

    words: int
    dim: int
    method: str  # by which it answers analogies
    english: bool
    epochs: int | None
    coverage: dict[str, float]  # the percentage of `types` and of `tokens` that its lexicon splits
    losses: list[float]
    commit: str | None  # of a model from the Hugging Face hub


def write_facts(vectors: Vectors, model: PathLike, folder: PathLike) -> None:
    loss_log = Path(model, "loss.tsv")
    facts = ModelFacts(
        words=len(vectors),
        dim=vectors.vectors.shape[1],
        method=main_method(vectors),
        english=seems_english(vectors),
        epochs=vectors.info.get("settings", {}).get("epochs"),
        coverage=vectors.info.get("coverage", {}),
        losses=read_frame(loss_log)["loss"].dropna().tolist() if loss_log.exists() else [],
        commit=vectors.info.get("hub", {}).get("commit"),
    )
    write_json(Path(folder, FACTS), asdict(facts))


def _own_score(vectors: Vectors, label: str, path: PathLike, columns: Mapping[str, str]) -> pd.DataFrame:
    """The main score on a file whose label is analogies:NAME or similarities:NAME. `columns` is by NAME."""
    kind, _, name = label.partition(":")
    if kind == "analogies":
        return require_score(vectors, analogy_test(path, methods=()))[:1].assign(metric=f"analogy_{name}")
    return require_score(vectors, similarity_test(path, columns.get(name))).assign(metric=f"similarity_{name}")


def score_job(
    model: PathLike,
    files: Mapping[str, PathLike],
    folder: PathLike,
    task: str,
    columns: Mapping[str, str] | None = None,
) -> None:
    """The task "own" stands for the user's own benchmarks, whose `columns` the user may have named.

    A built-in task may leave its score blank, so that a corpus in another language can still make its tables.
    """
    vectors = load(model)
    if task == "own":
        scores = pd.concat([_own_score(vectors, label, path, columns or {}) for label, path in files.items()])
    elif task == "analogy":  # Table 1 warns of the language, since it knows whether the questions are the user's
        scores = run_test(vectors, task_test(task, **files, answers=Path(folder, ANSWERS)))
    else:
        if is_english_task(task):
            warn_unless_english(vectors, model)
        scores = run_test(vectors, task_test(task, **files))
    write_scores(scores, Path(folder, SCORES))
    write_facts(vectors, model, folder)
