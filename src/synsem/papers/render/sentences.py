"""Pieces of the sentences that say what a run found."""

import math
from collections.abc import Iterable, Mapping


def listed(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    items = list(items)
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def leaders(scores: Mapping[str, Mapping[str, float]], subject: str = "The highest scores") -> str:
    """Who has the highest score in each column. `scores` has, for each column, every row's."""
    led: dict[str, list[str]] = {}
    for column, by_row in scores.items():
        known = {row: value for row, value in by_row.items() if not math.isnan(value)}
        if known:
            led.setdefault(max(known, key=lambda row: known[row]), []).append(column)
    parts = [f"{row} on {listed(columns)}" for row, columns in led.items()]
    return f"{subject} are those of {'; '.join(parts)}." if parts else ""
