"""The plainest table: a row for each model, and a column for each metric."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from synsem.papers.groups import Group
from synsem.papers.render.sentences import leaders
from synsem.papers.render.tables import Table, count_range


class Column(NamedTuple):
    metric: str
    heading: str
    places: int = 2


def numbers(groups: list[Group], columns: Sequence[Column]) -> pd.DataFrame:
    return pd.DataFrame(group.row(column.metric) for group in groups for column in columns)


def side_by_side(
    title: str,
    groups: list[Group],
    columns: Sequence[Column],
    notes: Sequence[str],
    first_heading: str = "Model",
    intervals: bool = True,
) -> Table:
    body = [
        [group.label, *(group.estimate(column.metric).text(column.places, intervals) for column in columns)]
        for group in groups
    ]
    items = [count_range(group.estimate(column.metric).used for group in groups) for column in columns]
    scores = {column.heading: {group.label: group.value(column.metric) for group in groups} for column in columns}
    return Table(title, [first_heading, *scores], [*body, ["Items", *items]], leaders(scores), notes)
