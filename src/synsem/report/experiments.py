"""The table and the figure of an experiment: each model's scores at each point, with their intervals."""

from collections.abc import Iterator
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, NullLocator

from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import few_items
from synsem.evaluation.tasks import tasks
from synsem.experiments.papers import BNC_WORDS
from synsem.report import published
from synsem.report.findings import leaders
from synsem.report.layout import Grid, counts, score_text, write_table
from synsem.report.plots import RC, finish, line_style, panels
from synsem.report.published import display
from synsem.report.seed_groups import Group, seeds_note

Cells = list[dict[str, Any]]  # as synsem.pipeline.runs.describe_cells gives them

COLUMNS = ["test", "metric", "value", "ci_low", "ci_high", "seeds", "sd", "used", "total", "trained_on", "tokens"]

# For each panel of `results/scaling`: its test and metric, and its title.
_SCALING_PANELS = {
    ("analogy", "accuracy"): "Analogies correct (%)",
    ("analogy", "semantic"): "Semantic analogies correct (%)",
    ("phrases", "AN"): "Adjective-noun phrases (rho)",
    ("phrases", "VO"): "Verb-object phrases (rho)",
    ("phrases", "SVO-SVO-averaged"): "SVO-SVO, averaged (rho)",
    ("phrases", "SVO-V-averaged"): "SVO-V, averaged (rho)",
}


def _metrics(runs: Group, task: str) -> Iterator[tuple[str, str, str]]:
    """The test and the metric of each score to show, and the name that it is stored under."""
    for name in runs.scores[0].index:
        if task == "own":
            kind, _, test = name.partition("_")
            yield test, "accuracy" if kind == "analogy" else "rho", name
        elif name in tasks()[task].headline or not tasks()[task].headline:
            yield task, name, name


def tidy(cells: Cells) -> pd.DataFrame:
    """One row for each model, point and metric."""
    rows = []
    for cell in cells:
        for task in cell["tests"]:
            runs = Group(cell["runs"], [task])
            for test, metric, name in _metrics(runs, task):
                rows.append(
                    runs.row(name) | cell["point"] | {"test": test, "metric": metric, "trained_on": runs.corpus}
                )
    frame = pd.DataFrame(rows, columns=["model", *cells[0]["point"], *COLUMNS])
    return frame.astype({"max_words": "Int64"}) if "max_words" in frame else frame


def varied_keys(frame: pd.DataFrame) -> list[str]:
    return list(frame.columns[1 : frame.columns.get_loc("test")])


def shown(value: Any) -> str:
    """A varied key's value, as a user would write it. Only `max_words` may be missing, for the whole corpus."""
    if pd.isna(value):
        return "all"
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:g}"


def _cell(row: Any) -> str:
    note = "" if pd.isna(row.used) else few_items(int(row.used), int(row.total))
    return score_text(row.value, row.ci_low, row.ci_high, note=note)


def grids(title: str, frame: pd.DataFrame, cells: Cells) -> list[Grid]:
    """A table for each test, with a column for each of its metrics."""
    keys, result = varied_keys(frame), []
    note = seeds_note([Group(cell["runs"], cell["tests"][:1]) for cell in cells])
    for test, rows in frame.groupby("test", sort=False):
        metrics, lines = list(rows["metric"].unique()), []
        values: dict[str, dict[str, float]] = {metric: {} for metric in metrics}
        for _, own in rows.groupby(["model", *keys, "tokens"], sort=False, dropna=False):
            first, scores = own.iloc[0], own.drop_duplicates("metric").set_index("metric").reindex(metrics)
            numbers = list(map(_cell, scores.itertuples()))
            lines.append([display(first["model"]), *map(shown, first[keys]), f"{first['tokens']:,}", *numbers])
            label = " with ".join([display(first["model"]), *(f"{key} {shown(first[key])}" for key in keys)])
            for metric, value in scores["value"].items():
                values[metric][label] = value
        lines.append(["Items", *[""] * (len(keys) + 1), *(counts(rows["used"][rows["metric"] == m]) for m in metrics)])
        header = ["Model", *keys, "Tokens", *metrics]
        heading = f"{title}: {test}, trained on {', '.join(rows['trained_on'].unique())}"
        result.append(Grid(heading, header, lines, [note], labels=1 + len(keys), caption=leaders(values)))
    return result


def _places(axes: Axes, values: pd.Series) -> dict[str, float]:
    """Lay out the horizontal axis, and return the place of each value by its label."""
    distinct = list(values.drop_duplicates())
    places: list[float] = list(range(len(distinct)))
    if pd.api.types.is_any_real_numeric_dtype(values) and values.notna().all():
        distinct.sort()
        if distinct[0] > 0 and distinct[-1] >= 10 * distinct[0]:
            axes.set_xscale("log")
            axes.xaxis.set_minor_locator(NullLocator())
            places = distinct
        elif len(distinct) > 1 and np.diff(distinct).min() > np.ptp(distinct) / 8:  # else the labels would collide
            places = distinct
    labels = list(map(shown, distinct))
    slanted = sum(map(len, labels)) > 24
    axes.set_xticks(places, labels, rotation=30 * slanted, ha="right" if slanted else "center")
    return dict(zip(labels, places, strict=True))


def _panel(axes: Axes, rows: pd.DataFrame, lines: list[tuple[str, ...]], keys: list[str]) -> None:
    """The first varied key runs along the axis, and each model has a line for each value of the other keys."""
    along = rows[keys[0]] if keys else rows["model"].map(display)
    places = _places(axes, along)
    for index, line in enumerate(lines):
        own = rows[[name == line for name in rows["line"]]]
        x = np.array([places[shown(value)] for value in along[own.index]])
        own, x = own.iloc[np.argsort(x)], np.sort(x)
        style = line_style(line[0], index, len(keys) < 2)
        label = ", ".join([display(line[0]), *line[1:]])
        axes.plot(x, own["value"], label=label, **style)
        axes.vlines(x, own["ci_low"], own["ci_high"], color=style["color"], alpha=0.45, linewidth=1.5)
    axes.set_xlabel(keys[0] if keys else "")


def experiment(name: str, cells: Cells, pdf: PathLike, png: PathLike, **tables: PathLike) -> None:
    frame = tidy(cells)
    made, keys = grids(f"Experiment {name}", frame, cells), varied_keys(frame)
    write_table(frame, made, **tables)
    frame["line"] = [(row["model"], *(f"{key} {shown(row[key])}" for key in keys[1:])) for _, row in frame.iterrows()]
    metrics = dict(list(frame.groupby(["test", "metric"], sort=False)))
    with matplotlib.rc_context(RC):
        figure, axes = panels([": ".join(dict.fromkeys(names)) for names in metrics])
        for own, rows in zip(axes, metrics.values(), strict=True):
            _panel(own, rows, list(dict.fromkeys(frame["line"])), keys)
        corpora = ", ".join(frame["trained_on"].unique())
        finish(figure, f"Experiment {name}, trained on {corpora}. Bars are intervals. {made[0].notes[0]}", pdf, png)


def _published(model: str, metric: str) -> Iterator[tuple[float, float]]:
    """The paper's own points for a model: the size of the corpus, and the score."""
    if metric == "accuracy":
        yield from ((words, published.figure("table1", model, size)) for size, words in published.SIZES.items())
    for table in ("table3", "table4"):
        if (model, metric) in published.quoted(table):
            yield BNC_WORDS, published.figure(table, model, metric)


def _size_panel(axes: Axes, rows: pd.DataFrame, models: list[str]) -> None:
    for model, own in rows.groupby("model", sort=False):
        style = line_style(model, models.index(model))
        axes.plot(own["tokens"], own["value"], label=display(model), **style)
        axes.fill_between(own["tokens"], own["ci_low"], own["ci_high"], color=style["color"], alpha=0.1, linewidth=0)
        if points := list(_published(model, own["metric"].iloc[0])):
            style.update(linestyle="", fillstyle="none", markersize=7)
            axes.plot(*zip(*points, strict=True), **style)
    axes.set(xscale="log", xlabel="Millions of words of training text")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter(lambda words, _: f"{words / 1e6:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())


def scaling(cells: Cells, pdf: PathLike, png: PathLike, **tables: PathLike) -> None:
    """The built-in experiment: how the main results of both papers change with the size of the corpus."""
    frame = tidy(cells)
    write_table(frame, grids("Scaling", frame, cells), **tables)
    metrics = frame.groupby(["test", "metric"])
    with matplotlib.rc_context(RC):
        figure, axes = panels(list(_SCALING_PANELS.values()))
        for own, key in zip(axes, _SCALING_PANELS, strict=True):
            _size_panel(own, metrics.get_group(key), list(frame["model"].unique()))
        note = (
            f"Lines are our models, trained on the start of {', '.join(frame['trained_on'].unique())}, with 95% "
            "intervals. Hollow markers are the papers' own results, on their own corpora."
        )
        finish(figure, note, pdf, png)
