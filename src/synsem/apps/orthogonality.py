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
from synsem.evaluation.bootstrap import few_items
from synsem.evaluation.orthogonality import with_control
from synsem.evaluation.questions import read_questions
from synsem.exchange.loading import load
from synsem.io.downloads import packaged
from synsem.vectors.queries import Vectors

_COLUMNS = ["model", "metric", "value", "ci_low", "ci_high", "p", "used", "total", "note"]
# The finding, its control and their size. Only the absolute cosine falls as an angle nears 90 degrees from either side.
HEADLINE = ("slope_size", "slope_size_controlled", "auc_control", "auc_added", "cosine_size")
_TITLES = ["Accuracy by orthogonality", "Accuracy by similarity (control)", "Distribution of the cosines"]


def _answers(model: PathLike | Vectors, name: str, analogies: PathLike | None) -> pd.DataFrame:
    vectors = model if isinstance(model, Vectors) else load(model, verify=True)
    if analogies is None:
        warn_unless_english(vectors, name)
    path = packaged("analogies") if analogies is None else os.path.expanduser(analogies)
    answers = answer(vectors, read_questions(path, vectors.language), methods=())
    if answers["cosine"].isna().all():
        raise SynsemError(
            f"{name} has four different vectors for none of the {len(answers):,} questions. "
            "Check that the analogies and the model have the same language and spelling."
        )
    return answers


def _scores(answers: pd.DataFrame) -> pd.DataFrame:
    """One model's rows, with the headline first. `total` counts the questions that the model could not use too."""
    cosines = summarise(answers).query("metric in ('cosine', 'cosine_size')")
    scores = pd.concat([cosines, with_control(answers)], ignore_index=True)
    shown = with_intervals(scores).assign(p=scores["p"], total=len(answers)).set_index("metric")
    for kind in ("semantic", "syntactic"):
        shown.loc[f"slope_{kind}", "total"] = (answers["kind"] == kind).sum()
    shown["note"] = [few_items(used, total) for used, total in zip(shown["used"], shown["total"], strict=True)]
    headline_first = [*HEADLINE, *shown.index.drop(list(HEADLINE))]
    return shown.loc[headline_first].query("total > 0").reset_index()


def _finding(rows: pd.DataFrame) -> str:
    slope, controlled = rows.loc["slope_size"], rows.loc["slope_size_controlled"]
    if pd.isna(slope["ci_low"]):
        return "has too few right or wrong answers to tell whether orthogonality helps"
    if slope["ci_low"] > 0:
        return "is right less often where the offsets are nearer to orthogonal, against MS15"
    if slope["ci_high"] >= 0:
        return "shows no clear link between orthogonality and right answers"
    trend = "is right more often where the offsets are nearer to orthogonal"
    if controlled["ci_high"] < 0:
        added, control = rows.loc[["auc_added", "auc_control"], "value"]
        size = f"and orthogonality adds {added:.3f} to the control's AUC of {control:.3f}"
        return f"{trend}, even with the similarity of c and d held fixed, {size}"
    if controlled["ci_low"] > 0:
        return f"{trend}, but this reverses once the similarity of c and d is held fixed"
    return f"{trend}, but not clearly so once the similarity of c and d is held fixed"


def conclusions(scores: pd.DataFrame) -> list[str]:
    """A sentence for each model in what `orthogonality` returned. It rests on the slopes' intervals."""
    sentences = []
    for model, own in scores.groupby("model", sort=False):
        rows = own.set_index("metric")
        used, total = rows.loc["slope_size", ["used", "total"]]
        sentences.append(f"On {used:,} of {total:,} questions, {model} {_finding(rows)}.")
    return sentences


@figure_style
def _draw(answers: dict[str, pd.DataFrame], out: PathLike, inputs: list[PathLike]) -> None:
    def curves(curve: Callable[..., pd.DataFrame], *column: str) -> pd.DataFrame:
        return pd.concat(curve([own], *column).assign(model=name, label=name) for name, own in answers.items())

    figure, (by_cosine, by_control, distribution) = panels(_TITLES, height=3)
    note = draw_accuracy(by_cosine, curves(accuracy_by_cosine))
    draw_accuracy(by_control, curves(accuracy_by_cosine, "plain_cosine"), "cosine between c and d")
    draw_distribution(distribution, curves(cosine_distribution))
    by_cosine.set_ylim(0, 1.02)
    by_control.set_ylim(0, 1.02)
    add_legend_and_note(figure, f"In the analogy a : b :: c : d, d is the answer. Left panel: {note}")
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
    frames = [_scores(own).assign(model=name) for name, own in answers.items()]
    if plot is not None:
        _draw(answers, plot, [path for path in (*models, analogies) if isinstance(path, str | os.PathLike)])
    return pd.concat(frames, ignore_index=True)[_COLUMNS]
