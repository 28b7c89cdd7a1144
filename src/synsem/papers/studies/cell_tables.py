"""The table of an experiment, and its caption, which names a winner only beyond noise."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from synsem.papers.groups import Group
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import Table, count_range, fixed, score_text
from synsem.papers.studies.cells import Cell, Metric, Score, metrics_of, setup_of
from synsem.pipeline.variants import label

_ERROR_RATE = 0.05  # of naming a winner among equals


def shown(value: Any) -> str:
    """A varied key's value, as a user would write it. Only `max_words` may be missing, for the whole corpus."""
    if pd.isna(value):
        return "all"
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:g}"


def _name(cell: Cell) -> str:
    values = [f"{key} {shown(value)}" for key, value in cell.point.items()]
    return f"{label(cell.group.model)} with {listed(values)}" if values else label(cell.group.model)


def _winner(metric: Metric) -> Score | None:
    """The trained row that leads every other beyond the noise of items and seeds."""
    rows = [score for score in metric.scores if not score.cell.is_control and not math.isnan(score.effect.value)]
    if len(rows) < 2 or any(score.group.seeds == 1 for score in rows):
        return None
    best = max(rows, key=lambda score: score.effect.value)
    level = 1 - _ERROR_RATE / (len(rows) - 1)  # the best of several is partly the luckiest
    leads = [(best.effect - other.effect).interval(level) for other in rows if other is not best]
    return best if all(low > 0 for low, _ in leads) else None


def _control_finding(metric: Metric) -> str:
    """Say so if no trained model is clearly above the untrained lexicon."""
    controls = [score for score in metric.scores if score.cell.is_control and not math.isnan(score.effect.value)]
    trained = [score for score in metric.scores if not score.cell.is_control]
    if metric.name != "accuracy" or not controls or not trained:
        return ""
    control = max(controls, key=lambda score: score.effect.value)
    if any((score.effect - control.effect).interval()[0] > 0 for score in trained):
        return ""
    return (
        f"No model clearly beats the lexicon alone on {metric.title.lower()}. "
        f"With no training, it scores {fixed(control.effect.value, 1)}%."
    )


def _caption(metrics: Sequence[Metric], cells: Sequence[Cell]) -> str:
    sentences = list(map(_control_finding, metrics))
    won: dict[str, list[str]] = {}
    for metric in metrics:
        winner = _winner(metric)
        if winner:
            won.setdefault(_name(winner.cell), []).append(metric.title)
    trained = [cell for cell in cells if not cell.is_control]
    if won:
        sentences += [f"{name} leads the other trained models on: {'; '.join(titles)}." for name, titles in won.items()]
        if sum(map(len, won.values())) < len(metrics):
            sentences.append("Elsewhere, the lead is within noise.")
    elif len(trained) > 1 and any(cell.group.seeds == 1 for cell in trained):
        sentences.append("With one seed, a lead cannot be told from seed noise.")
    elif len(trained) > 1:
        sentences.append("No row leads the others beyond noise.")
    return " ".join(filter(None, sentences))


def _facts(group: Group) -> dict[str, str]:
    """By the config key that could vary it, or else by its column's heading."""
    setup = setup_of(group)
    return {
        "Recipe": setup["recipe"],
        "dim": f"{group.dim:,}",
        "epochs": str(setup["epochs_trained"]),
        "Seeds": str(group.seeds),
        "corpus": group.corpus,
        "Tokens": f"{group.tokens:,}",
    }


_HEADINGS = {"dim": "Dimensions", "epochs": "Epochs", "corpus": "Corpus"}


def _setup_note(shared: dict[str, str]) -> str:
    parts = [f"{_HEADINGS.get(name, name).lower()}: {value}" for name, value in shared.items()]
    sentence = "; ".join(parts)
    return f"{sentence[:1].upper()}{sentence[1:]}." if parts else ""


def _without_repeated_controls(scores: list[Score]) -> list[Score]:
    """A control is the same model at every value of a setting that it lacks, and then gets one row, at the end."""
    controls: dict[str, Score] = {}
    for score in scores:
        if score.cell.is_control and score is not scores[0]:
            earlier = controls.setdefault(score.group.path, score)
            point = {
                key: value if earlier.cell.point[key] == value else "any" for key, value in score.cell.point.items()
            }
            controls[score.group.path] = earlier._replace(cell=Cell(point, earlier.cell.group))
    return [score for score in scores if not score.cell.is_control or score is scores[0]] + list(controls.values())


def table(title: str, cells: Sequence[Cell]) -> Table:
    """A block of rows for each metric. What all the trained models share is said once, and the rest has columns."""
    metrics = metrics_of(cells)
    keys = list(cells[0].point)
    facts = [_facts(cell.group) for cell in cells if not cell.is_control] or [_facts(cells[0].group)]
    shared = {name: value for name, value in facts[0].items() if all(other[name] == value for other in facts)}
    differing = [name for name in facts[0] if name not in shared and name not in keys]
    body = []
    for metric in metrics:
        estimates = [score.group.estimate(score.stored_as) for score in metric.scores]
        used = count_range(estimate.used for estimate in estimates)
        body.append([f"{metric.title} ({metric.unit}, {used} of {estimates[0].total:,} items)"])
        for score in _without_repeated_controls(metric.scores):
            estimate = score.group.estimate(score.stored_as)
            row = [label(score.group.model), *map(shown, score.cell.point.values())]
            row += [_facts(score.group)[name] for name in differing]
            row.append(score_text(estimate.value, estimate.low, estimate.high, metric.places))
            row.append(score_text(*metric.difference(score), metric.places))
            body.append(row)
    header = ["Model", *keys, *(_HEADINGS.get(name, name) for name in differing), "Score", "Minus the first row"]
    notes = [_setup_note(shared), f"Brackets are {intervals(cells)}. Differences are paired."]
    return Table(title, header, body, _caption(metrics, cells), notes, text_columns=1 + len(keys))


def intervals(cells: Sequence[Cell]) -> str:
    noise = "items and seeds" if all(cell.group.seeds > 1 for cell in cells) else "items alone where there is one seed"
    return f"95% intervals over {noise}"


def tables(title: str, cells: Sequence[Cell]) -> list[Table]:
    """Word models and PAS models get a table each, unless they take the same benchmarks."""
    by_tasks: dict[str, list[Cell]] = {}
    for cell in cells:
        by_tasks.setdefault(next(iter(cell.group.folders[0])), []).append(cell)
    if len(by_tasks) == 1:
        return [table(title, cells)]
    return [table(f"{title}: {task}", own) for task, own in by_tasks.items()]
