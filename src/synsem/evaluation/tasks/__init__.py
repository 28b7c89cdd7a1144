"""The built-in benchmarks. Each module here declares one as `TASK`."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from synsem.common.registry import discover


@dataclass(frozen=True)
class Task:
    name: str
    # Takes the vectors, and a path for each key of `data`. Returns a frame of `bootstrap.score` rows.
    score: Callable[..., pd.DataFrame]
    # Each file, as the name of a resource or a path. A config key of the same name may give another file.
    data: dict[str, str]
    unit: str  # the resampling cluster of the task's intervals, such as "word pairs"
    headline: tuple[str, ...] = ()  # the metrics that an experiment shows, if not all of them
    builds: bool = False  # whether CBOM and CBSOWM make out-of-vocabulary vectors without being asked


@functools.cache
def tasks() -> dict[str, Task]:
    return discover(__name__, "TASK")
