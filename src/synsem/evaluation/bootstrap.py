"""Scores with their bootstrap replicates.

A task resamples *clusters*: the items, or the groups of items, that are independent of each other. A score's `units`
is their number. Every model gets the same draws, so replicates are paired: subtracting one model's from another's gives
the replicates of their difference.
"""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.files import read_json, write_text

REPLICATES = 1000
FEWEST_UNITS = 5  # with fewer, the replicates say too little to give an interval
_Z = 1.959964  # standard errors on each side of the central 95% of a normal distribution

Scale = tuple[float, float]  # the lowest and the highest value that a score can take
PERCENT: Scale = (0, 100)
SHARE: Scale = (0, 1)
CORRELATION: Scale = (-1, 1)
UNBOUNDED: Scale = (-math.inf, math.inf)


def item_weights(items: int, seed: int = 0) -> np.ndarray:
    """How often each replicate takes each item. Row 0 takes each once, and so gives the score itself."""
    if not items:
        return np.zeros((REPLICATES + 1, 0))
    draws = np.random.default_rng(seed).multinomial(items, np.full(items, 1 / items), REPLICATES)
    return np.vstack([np.ones(items), draws])


def unit_weights(units: Sequence[str], seed: int = 0) -> np.ndarray:
    """As `item_weights`, given the name of each item's cluster. The items of one cluster are taken together."""
    distinct, codes = np.unique(units, return_inverse=True)
    return item_weights(len(distinct), seed)[:, codes]


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each value's mid-rank less the mean rank, in each replicate."""
    order = np.argsort(values)
    below = np.pad(np.cumsum(weights[:, order], axis=1), ((0, 0), (1, 0)))
    left = np.searchsorted(values[order], values, "left")
    right = np.searchsorted(values[order], values, "right")
    return (below[:, left] + below[:, right] - below[:, -1:]) / 2


def spearman(predicted: np.ndarray, ratings: Sequence[Sequence[float]], draws: np.ndarray) -> np.ndarray:
    """Spearman's rho under each row of weights, each rating paired with its item's prediction. NaN is left out."""
    known = np.flatnonzero(~np.isnan(predicted)).tolist()
    owners = np.array([item for item in known for _ in ratings[item]], np.int64)
    given = np.array([rating for item in known for rating in ratings[item]], np.float64)
    estimates = []
    for block in np.array_split(draws, 10):  # a block at a time, to save memory
        weights = block[:, owners]
        x = _centred_ranks(predicted[owners], weights)
        y = _centred_ranks(given, weights)
        norms = np.sqrt((weights * x * x).sum(axis=1) * (weights * y * y).sum(axis=1))
        estimates.append(ratio((weights * x * y).sum(axis=1), norms))
    return np.concatenate(estimates)


def score(
    metric: str,
    estimates: np.ndarray,
    used: int,
    total: int,
    unknown: int = 0,
    units: int | None = None,
    scale: Scale = UNBOUNDED,
) -> dict[str, Any]:
    """One row of a frame of scores: `used` of `total` items count, and `unknown` words had no vector.

    `units` is the number of resampling clusters among the used items. By default, each item is one. A task may
    set the row's `method` and `space`, to say how it was scored, and give it another `note`.
    """
    return {
        "metric": metric,
        "value": float(estimates[0]),
        "used": int(used),
        "total": int(total),
        "unknown": int(unknown),
        "units": int(units or used),
        "scale": scale,
        "replicates": estimates[1:],
        "note": few_items(used, total),
        "method": "",
        "space": "",
    }


def few_items(used: int, total: int) -> str:
    """What stands beside the score of a benchmark that uses under half of its items."""
    return f"only {used:,} of {total:,} items" if 0 < 2 * used < total else ""


def student(count: int, level: float) -> float:
    """Student's t: how many standard errors an interval reaches on each side of the mean of `count` values."""
    from scipy.special import stdtrit  # slow to import, and a job that only scores has no use for it

    return float(stdtrit(count - 1, (1 + level) / 2))


def _wilson(share: float, looseness: float) -> tuple[float, float]:
    """The shares p for which (share - p)² is at most `looseness` times p (1 - p)."""
    reach = math.sqrt(looseness * share * (1 - share) + looseness**2 / 4)
    low, high = ((share + looseness / 2 + side) / (1 + looseness) for side in (-reach, reach))
    return min(max(low, 0), share), max(min(high, 1), share)  # rounding could pass these


def interval(
    value: float, replicates: np.ndarray, units: int, scale: Scale, level: float = 0.95, seed_reach: float = 0
) -> tuple[float, float]:
    """The interval of a score, or NaN where the clusters are too few. `seed_reach` is what seed noise alone would give.

    Test items give a reach of Student's t standard errors, and the two reaches add as squares. A score varies less near
    the ends of its scale, so there the interval is Wilson's, for the number of items that would give that reach
    (Kott and Carr 1997). If all the clusters agree, as with 0 right of 10, it allows for the share that could differ.
    """
    finite = replicates[np.isfinite(replicates)]
    if units < FEWEST_UNITS or not len(finite) or math.isnan(value):
        return math.nan, math.nan
    stretch = math.sqrt(units / (units - 1)) * student(units, level)
    lowest, width = scale[0], scale[1] - scale[0]
    if math.isinf(width):  # a few replicates of a regression's slope may be wild, so their percentiles are used
        low, middle, high = np.percentile(finite, [2.5, 50, 97.5])
        sides = np.array([value - middle, middle - value]) + stretch / _Z * np.array([middle - low, high - middle])
        down, up = np.hypot(np.maximum(sides, 0), seed_reach).tolist()
        return value - down, value + up
    share = min(max((value - lowest) / width, 0), 1)
    item_reach = stretch * float(finite.std()) / width
    variance = share * (1 - share)
    squared_reach = item_reach**2 + (seed_reach / width) ** 2
    low, high = _wilson(share, squared_reach / variance if variance else 0)
    if item_reach < 1e-9 or not variance:
        unseen = _wilson(0, student(units, level) ** 2 / units)[1]
        low, high = min(low, share * (1 - unseen)), max(high, share + (1 - share) * unseen)
    return lowest + width * low, lowest + width * high


def write_scores(scores: pd.DataFrame, path: PathLike) -> None:
    rows = [row | {"replicates": np.round(row["replicates"], 5).tolist()} for row in scores.to_dict("records")]
    write_text(path, json.dumps(rows))


def read_scores(paths: Iterable[PathLike]) -> pd.DataFrame:
    rows = [row | {"replicates": np.array(row["replicates"])} for path in paths for row in read_json(path)]
    return pd.DataFrame(rows).set_index("metric")
