"""`results/tasks/NAME`: the models of Table 1 on any one task."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from synsem.evaluation.tasks import tasks
from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group, seeds_note
from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.papers.render.tables import write_tables
from synsem.papers.studies.side_by_side import Column, numbers, side_by_side


class Needs(NamedTuple):
    task: str
    groups: list[Group]


def needs(task: str, planner: Planner) -> Needs:
    return Needs(task, table1.scored_on(planner, [task]))


def build(needs: Needs, stem: Path) -> None:
    task, groups = needs
    metrics = [metric for metric in groups[0].metrics if all(metric in group for group in groups)]
    columns = [Column(metric, metric) for metric in metrics]
    notes = [f"The intervals resample {tasks()[task].unit}.", seeds_note(groups)]
    table = side_by_side(f"The task {task}, trained on {groups[0].where}", groups, columns, notes)
    methods = pd.concat(
        (group.scores[0].loc[metrics, ["note", "method", "space"]] for group in groups), ignore_index=True
    )
    write_tables(numbers(groups, columns).join(methods), [table], stem)


def artefacts() -> list[Artefact]:
    return [Artefact(f"tasks/{task}", f"Table 1's models on {task}", partial(needs, task), build) for task in tasks()]
