"""`results/experiments/NAME`: the table and the figure of each entry under the config's `experiments`."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from synsem.apps.figures import add_legend_and_note, figure_style, line_style, panels, save_figure
from synsem.common.errors import SynsemError
from synsem.models.model import models
from synsem.papers.artefact import TABLE_AND_FIGURE, Artefact
from synsem.papers.groups import Group
from synsem.papers.planner import Planner
from synsem.papers.render.tables import write_tables
from synsem.papers.studies.cell_tables import intervals, shown, tables
from synsem.papers.studies.cells import Cell, Metric, metrics_of, tidy, usual_tasks
from synsem.pipeline.own_experiment import DATA_KEYS, OwnExperiment
from synsem.pipeline.plan import OWN, Changes
from synsem.pipeline.schema import Config
from synsem.pipeline.variants import CONTROLS, Variant, label, named

LONGEST_LEVEL_LABELS = 24  # characters along an axis; more are slanted
_WITH_ANALOGIES = ("analogy", "development")
_SHAPE_OF_CONTROL = (
    *DATA_KEYS,
    "dim",
    "syntactic_dim",
    "min_count",
    "max_vocabulary",
)  # all that an untrained model has


class Needs(NamedTuple):
    name: str
    cells: list[Cell]


def _tasks(experiment: OwnExperiment, variant: Variant, config: Config) -> list[str]:
    tasks = list(experiment.tests or usual_tasks(variant.parsed))
    return [*tasks, OWN] if config.has_own_benchmarks else tasks


def _controls(experiment: OwnExperiment, variants: list[Variant], config: Config) -> list[Variant]:
    """The untrained lexicon, if a model that has one is scored on analogies and the user has not named it."""
    with_lexicon = [variant for variant in variants if models()[variant.model].needs_lexicon]
    if not with_lexicon or any(variant.name in CONTROLS for variant in variants):
        return []
    if not config.analogies and not set(_tasks(experiment, with_lexicon[0], config)) & set(_WITH_ANALOGIES):
        return []
    return named(*("lexicon-only-best" if variant.recipe == "best" else "lexicon-only" for variant in with_lexicon))


def _cells(experiment: OwnExperiment, planner: Planner) -> list[Cell]:
    config = planner.config
    variants = experiment.checked_variants()
    seeds = experiment.seeds or config.seeds

    def trained(variant: Variant, changes: Changes) -> Group:
        corpus = planner.pas_corpus if variant.parsed else planner.main_corpus
        tasks = _tasks(experiment, variant, config)
        (group,) = planner.train([variant], corpus, seeds, tasks, changes, exact_seeds=bool(experiment.seeds))
        return group

    cells = []
    for point in experiment.points(seeds):
        changes = experiment.shared() | point
        shape = {key: value for key, value in changes.items() if key in _SHAPE_OF_CONTROL}
        cells += [Cell(point, trained(variant, changes)) for variant in variants]
        cells += [Cell(point, trained(control, shape)) for control in _controls(experiment, variants, config)]
    return cells


def needs(name: str, planner: Planner) -> Needs:
    try:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise SynsemError("Its name becomes a file's name, so use only letters, digits, _, - and full stops.")
        return Needs(name, _cells(planner.config.experiments[name], planner))
    except SynsemError as error:
        raise SynsemError(f"Config key experiments.{name}: {error}") from None


def _lay_out_axis(axes: Axes, values: pd.Series) -> dict[str, float]:
    """Numbers stand at their values unless their labels would collide. Returns each value's place by its label."""
    distinct = list(values.drop_duplicates())
    places: list[float] = list(range(len(distinct)))
    if pd.api.types.is_any_real_numeric_dtype(values) and values.notna().all():
        distinct.sort()
        if distinct[0] > 0 and distinct[-1] >= 10 * distinct[0]:
            axes.set_xscale("log")
            axes.xaxis.set_minor_locator(NullLocator())
            places = distinct
        elif len(distinct) > 1 and np.diff(distinct).min() > np.ptp(distinct) / 8:
            places = distinct
    labels = list(map(shown, distinct))
    if sum(map(len, labels)) > LONGEST_LEVEL_LABELS:
        axes.set_xticks(places, labels, rotation=30, ha="right")
    else:
        axes.set_xticks(places, labels)
    return dict(zip(labels, places, strict=True))


def _draw_panel(axes: Axes, rows: pd.DataFrame, lines: list[str], keys: list[str]) -> None:
    """The first varied key runs along the axis, and each model has a line for each value of the other keys."""
    along = rows[keys[0]] if keys else rows["model"].map(label)
    places = _lay_out_axis(axes, along)
    rows = rows.assign(place=[places[shown(value)] for value in along])
    for line, own in rows.groupby("line", sort=False):
        own = own.sort_values("place")
        style = line_style(own["model"].iloc[0], lines.index(line), alone=len(keys) < 2)
        axes.plot(own["place"], own["value"], label=line, **style)
        axes.vlines(own["place"], own["ci_low"], own["ci_high"], color=style["color"], alpha=0.45, linewidth=1.5)
    axes.set_xlabel(keys[0] if keys else "Model")


@figure_style
def _draw(needs: Needs, metrics: list[Metric], frame: pd.DataFrame, stem: Path) -> None:
    keys = list(needs.cells[0].point)
    lines = [
        ", ".join([label(row["model"]), *(f"{key} {shown(row[key])}" for key in keys[1:])])
        for _, row in frame.iterrows()
    ]
    by_metric = frame.assign(line=lines).groupby(["test", "metric"])
    figure, all_axes = panels([metric.title for metric in metrics])
    for axes, metric in zip(all_axes, metrics, strict=True):
        _draw_panel(axes, by_metric.get_group((metric.benchmark, metric.name)), list(dict.fromkeys(lines)), keys)
        axes.set_ylabel(metric.unit[0].upper() + metric.unit[1:])
    corpora = ", ".join(frame["trained_on"].unique())
    note = f"Trained on {corpora}. Points are means over seeds, and bars are {intervals(needs.cells)}."
    add_legend_and_note(figure, note)
    save_figure(figure, stem)


def build(needs: Needs, stem: Path) -> None:
    metrics = metrics_of(needs.cells)
    frame = tidy(metrics)
    write_tables(frame, tables(f"Experiment {needs.name}", needs.cells), stem)
    _draw(needs, metrics, frame, stem)


def artefacts(config: Config) -> list[Artefact]:
    return [
        Artefact(f"experiments/{name}", "An experiment of your own", partial(needs, name), build, TABLE_AND_FIGURE)
        for name in config.experiments
    ]
