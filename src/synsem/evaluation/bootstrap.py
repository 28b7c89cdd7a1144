"""Scores with their bootstrap replicates.

A task resamples its *units*: the items, or the groups of items, that are independent of each other. It does so in the
same way for every model, so replicates are paired: subtracting one model's from another's gives the replicates of
their difference.
"""

import json
import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from synsem.common.files import PathLike, read_json, write_text

REPLICATES = 1000


def item_weights(items: int, seed: int = 0) -> np.ndarray:
    """How often each replicate takes each item. Row 0 takes each once, and so gives the score itself."""
    if not items:
        return np.zeros((REPLICATES + 1, 0))
    draws = np.random.default_rng(seed).multinomial(items, np.full(items, 1 / items), REPLICATES)
    return np.vstack([np.ones(items), draws])


def unit_weights(units: Sequence[str], seed: int = 0) -> np.ndarray:
    """As `item_weights`, given the name of each item's unit. The items of one unit are taken together."""
    distinct, codes = np.unique(units, return_inverse=True)
    return item_weights(len(distinct), seed)[:, codes]


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each value's mid-rank less the mean rank, in each replicate."""
    order = np.argsort(values)
    below = np.pad(np.cumsum(weights[:, order], axis=1), ((0, 0), (1, 0)))
    left, right = (np.searchsorted(values[order], values, side) for side in ("left", "right"))  # type: ignore[call-overload]
    return (below[:, left] + below[:, right] - below[:, -1:]) / 2


def spearman(predicted: np.ndarray, ratings: Sequence[Sequence[float]], draws: np.ndarray) -> np.ndarray:
    """Spearman's rho under each row of weights, each rating paired with its item's prediction. NaN is left out."""
    known = np.flatnonzero(~np.isnan(predicted)).tolist()
    owners = np.array([item for item in known for _ in ratings[item]], np.int64)
    given = np.array([rating for item in known for rating in ratings[item]], np.float64)
    estimates = []
    for block in np.array_split(draws, 10):  # a block at a time, to save memory
        weights = block[:, owners]
        x, y = _centred_ranks(predicted[owners], weights), _centred_ranks(given, weights)
        spread = np.sqrt((weights * x * x).sum(axis=1) * (weights * y * y).sum(axis=1))
        estimates.append(ratio((weights * x * y).sum(axis=1), spread))
    return np.concatenate(estimates)


def score(
    metric: str, estimates: np.ndarray, used: int, total: int, unknown: int = 0, units: int | None = None
) -> dict[str, Any]:
    """One row of a frame of scores: `used` of `total` items count, and `unknown` words had no vector.

    `units` is the number of independent units among the used items. By default, each item is one.
    """
    counts = {"used": int(used), "total": int(total), "unknown": int(unknown), "units": int(units or used)}
    return {"metric": metric, "value": float(estimates[0]), **counts, "replicates": estimates[1:]}


def student(count: int, level: float) -> float:
    """Student's t: how many standard errors an interval reaches on each side of the mean of `count` values."""
    from scipy.special import stdtrit  # slow to import, and a job that only scores has no use for it

    return float(stdtrit(count - 1, (1 + level) / 2))


def interval(replicates: np.ndarray, units: int, level: float = 0.95) -> tuple[float, float]:
    """The interval of a score over test items. It is NaN with fewer than two units.

    The central 95% of the replicates is too narrow where the units are few, and there are too few replicates to read
    off a higher level. So that range is stretched about its median, to the width that Student's t gives.
    """
    finite = replicates[np.isfinite(replicates)]
    if units < 2 or not len(finite):
        return math.nan, math.nan
    low, middle, high = np.percentile(finite, [2.5, 50, 97.5])
    stretch = math.sqrt(units / (units - 1)) * student(units, level) / NormalDist().inv_cdf(0.975)
    return float(middle - stretch * (middle - low)), float(middle + stretch * (high - middle))


def write_scores(scores: pd.DataFrame, path: PathLike) -> None:
    rows = [row | {"replicates": np.round(row["replicates"], 5).tolist()} for row in scores.to_dict("records")]
    write_text(path, json.dumps(rows))


def read_scores(paths: Iterable[PathLike]) -> pd.DataFrame:
    rows = [row | {"replicates": np.array(row["replicates"])} for path in paths for row in read_json(path)]
    return pd.DataFrame(rows).set_index("metric")
