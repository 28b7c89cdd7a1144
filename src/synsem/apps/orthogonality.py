"""`synsem orthogonality`: MS15's section 5.1 for any vectors, with its Figures 3 and 4."""

import os
from collections.abc import Callable

import pandas as pd

from synsem.apps.cosine_curves import accuracy_by_cosine, cosine_distribution, draw_accuracy, draw_distribution
from synsem.apps.figures import add_legend_and_note, figure_style, panels
from synsem.apps.pictures import check_picture, save_picture
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.evaluation.analogy import answer, summarise
from synsem.evaluation.api import warn_unless_english, with_intervals
from synsem.evaluation.orthogonality import with_control
from synsem.evaluation.questions import read_questions
from synsem.exchange.loading import load
from synsem.io.downloads import packaged
from synsem.vectors.queries import Vectors

_COLUMNS = ["model", "metric", "value", "ci_low", "ci_high", "p", "used", "total", "note"]


def _answers(model: PathLike | Vectors, name: str, analogies: PathLike | None) -> pd.DataFrame:
    vectors = model if isinstance(model, Vectors) else load(model, verify=True)
    if analogies is None:
        warn_unless_english(vectors, name)
    path = packaged("analogies") if analogies is None else os.path.expanduser(analogies)
    answers = answer(vectors, read_questions(path, vectors.language), all_methods=False)
    if answers["cosine"].isna().all():
        raise SynsemError(
            f"{name} has four different vectors for none of the {len(answers):,} questions. "
            "Check that the analogies and the model have the same language and spelling."
        )
    return answers


@figure_style
def _draw(answers: dict[str, pd.DataFrame], out: PathLike, inputs: list[PathLike]) -> None:
    def curves(curve: Callable[..., pd.DataFrame], *column: str) -> pd.DataFrame:
        return pd.concat(curve([own], *column).assign(model=name, label=name) for name, own in answers.items())

    figure, (by_cosine, by_control, distribution) = panels(
        ["MS15's Figure 3", "The control", "MS15's Figure 4"], height=3
    )
    note = draw_accuracy(by_cosine, curves(accuracy_by_cosine))
    draw_accuracy(by_control, curves(accuracy_by_cosine, "plain_cosine"), "cosine between c and d")
    draw_distribution(distribution, curves(cosine_distribution))
    by_cosine.set_ylim(0, 1.02)
    by_control.set_ylim(0, 1.02)
    add_legend_and_note(figure, f"Figure 3: {note}")
    save_picture(figure, out, inputs)


def orthogonality(
    *models: PathLike | Vectors, analogies: PathLike | None = None, plot: PathLike | None = None
) -> pd.DataFrame:
    """Ask whether analogies are answered better where d - b and d - c are nearer to a right angle (MS15 section 5.1).

    Each model is a path, `hf:OWNER/NAME` or loaded vectors. The questions are Google's, or those in `analogies`.
    `plot` names a picture to draw. Returns a row for each model and metric, as docs/evaluating.md describes them.
    """
    if not models:
        raise SynsemError("Name one model or more.")
    if plot is not None:
        check_picture(plot)
    named = {
        f"model {number}" if isinstance(model, Vectors) else str(model): model for number, model in enumerate(models, 1)
    }
    answers = {name: _answers(model, name, analogies) for name, model in named.items()}
    frames = []
    for name, own in answers.items():
        cosines = summarise(own).query("metric in ('cosine', 'cosine_size')")
        scores = pd.concat([cosines, with_control(own)], ignore_index=True)
        frames.append(with_intervals(scores).assign(model=name, p=scores["p"]).query("total > 0"))
    if plot is not None:
        _draw(answers, plot, [path for path in (*models, analogies) if isinstance(path, str | os.PathLike)])
    return pd.concat(frames, ignore_index=True)[_COLUMNS]
