"""The table of an experiment: each model's scores at each point, with their intervals."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import few_items
from synsem.evaluation.tasks import tasks
from synsem.papers.groups import Group, seeds_note
from synsem.papers.render.sentences import leaders
from synsem.papers.render.tables import Table, count_range, score_text
from synsem.pipeline.plan import OWN
from synsem.pipeline.variants import label

COLUMNS = ["test", "metric", "value", "ci_low", "ci_high", "seeds", "sd", "used", "total", "trained_on", "tokens"]


class Cell(NamedTuple):
    """One model at one point of an experiment."""

    point: dict[str, Any]  # the value of each key that the experiment varies
    group: Group


def usual_tasks(on_parsed_corpus: bool) -> list[str]:
    return ["phrases"] if on_parsed_corpus else ["analogy"]


def _shown_metrics(group: Group, task: str) -> Iterator[tuple[str, str, str]]:
    """The benchmark and the metric of each score to show, and the name that it is stored under."""
    for name in group.metrics:
        if task == OWN:
            kind, _, benchmark = name.partition("_")
            yield benchmark, "accuracy" if kind == "analogy" else "rho", name
        elif name in tasks()[task].headline or not tasks()[task].headline:
            yield task, name, name


def tidy(cells: Sequence[Cell]) -> pd.DataFrame:
    """One row for each model, point and metric."""
    rows = []
    for point, group in cells:
        for task, scored in group.by_task().items():
            for benchmark, metric, name in _shown_metrics(scored, task):
                about = {"test": benchmark, "metric": metric, "trained_on": group.corpus}
                rows.append(scored.row(name) | point | about)
    frame = pd.DataFrame(rows, columns=["model", *cells[0].point, *COLUMNS])
    return frame.astype({"max_words": "Int64"}) if "max_words" in frame else frame


def shown(value: Any) -> str:
    """A varied key's value, as a user would write it. Only `max_words` may be missing, for the whole corpus."""
    if pd.isna(value):
        return "all"
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:g}"


def _score(row: Any) -> str:
    note = "" if pd.isna(row.used) else few_items(int(row.used), int(row.total))
    return score_text(row.value, row.ci_low, row.ci_high, note=note)


def _table(title: str, rows: pd.DataFrame, keys: list[str], note: str) -> Table:
    """A line for each model at each point, and a column for each metric."""
    metrics = list(rows["metric"].unique())
    body = []
    values: dict[str, dict[str, float]] = {metric: {} for metric in metrics}
    for _, own in rows.groupby(["model", *keys, "tokens"], sort=False, dropna=False):
        first = own.iloc[0]
        scores = own.drop_duplicates("metric").set_index("metric").reindex(metrics)
        model = label(first["model"])
        body.append([model, *map(shown, first[keys]), f"{first['tokens']:,}", *map(_score, scores.itertuples())])
        name = " with ".join([model, *(f"{key} {shown(first[key])}" for key in keys)])
        for metric, value in scores["value"].items():
            values[metric][name] = value
    items = [count_range(rows.loc[rows["metric"] == metric, "used"]) for metric in metrics]
    body.append(["Items", *[""] * (len(keys) + 1), *items])
    heading = f"{title}, trained on {', '.join(rows['trained_on'].unique())}"
    return Table(heading, ["Model", *keys, "Tokens", *metrics], body, leaders(values), [note], 1 + len(keys))


def tables(title: str, frame: pd.DataFrame, cells: Sequence[Cell]) -> list[Table]:
    """A table for each benchmark."""
    keys = list(cells[0].point)
    note = seeds_note([cell.group for cell in cells])
    return [_table(f"{title}: {name}", rows, keys, note) for name, rows in frame.groupby("test", sort=False)]
