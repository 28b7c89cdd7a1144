"""Scores and their differences, with intervals that allow for test items and seeds. See docs/reproducing.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from synsem.evaluation.bootstrap import UNBOUNDED, Scale, interval, student


@dataclass(frozen=True)
class Effect:
    """A weighted sum of scores, each of them a mean over seeds. Effects can be added, subtracted and divided."""

    # For each number of seeds, the sum of the scores that have that many, seed by seed. Adding them up before taking
    # their spread allows for scores that move together, such as those of one model on two tasks.
    by_seed: dict[int, np.ndarray]
    replicates: np.ndarray | None = None  # over test items; None if no test items are involved
    units: int = 0  # the fewest independent units behind any of the scores
    scale: Scale = UNBOUNDED
    few_items: bool = False  # whether any of the scores uses under half of its test

    def __add__(self, other: "Effect | float") -> "Effect":
        assert self.replicates is not None
        if not isinstance(other, Effect):
            count = max(self.by_seed)
            other = Effect(
                {count: np.full(count, other)}, np.full_like(self.replicates, other), self.units, (other, other)
            )
        sums = {count: values + other.by_seed.get(count, 0) for count, values in self.by_seed.items()}
        scale = self.scale[0] + other.scale[0], self.scale[1] + other.scale[1]
        units, few_items = min(self.units, other.units), self.few_items or other.few_items
        return Effect(other.by_seed | sums, self.replicates + other.replicates, units, scale, few_items)

    def __truediv__(self, divisor: float) -> "Effect":
        assert self.replicates is not None
        by_seed = {count: values / divisor for count, values in self.by_seed.items()}
        lowest, highest = sorted(end / divisor for end in self.scale)
        return Effect(by_seed, self.replicates / divisor, self.units, (lowest, highest), self.few_items)

    def __sub__(self, other: "Effect | float") -> "Effect":
        return self + other / -1

    @property
    def value(self) -> float:
        return float(sum(values.mean() for values in self.by_seed.values()))

    @property
    def seeds(self) -> list[int]:
        return sorted(self.by_seed)

    def _seed_reach(self, level: float) -> float:
        """Half the width of the interval that seed noise alone would give. It is zero if that is not measured."""
        spreads = {
            count: student(count, level) * values.std(ddof=1) for count, values in self.by_seed.items() if count > 1
        }
        if 1 in self.by_seed:  # a single run is taken to vary as much as the runs that it is compared with
            spreads[1] = max(spreads.values(), default=0)
        return math.hypot(*(spread / math.sqrt(count) for count, spread in spreads.items()))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The interval over items and seeds, within the scale.

        Each source of noise keeps its own Student's t, as in Banerjee's interval. Welch's single t for the sum would be
        narrower, but two or three seeds often agree by chance, and it then takes their noise to be known and small.
        """
        value, seed_reach = self.value, self._seed_reach(level)
        if self.replicates is not None:
            return interval(value, self.replicates, self.units, self.scale, level, seed_reach)
        return (math.nan, math.nan) if self.seeds == [1] else (value - seed_reach, value + seed_reach)


def mean(effects: Sequence[Effect]) -> Effect:
    return sum(effects[1:], effects[0]) / len(effects)


@dataclass(frozen=True)
class Share:
    """How many of a handful of cases hold in one run. That is too few to resample, so the interval is the exact one."""

    count: int
    total: int
    few_items = False

    @property
    def value(self) -> float:
        return self.count / self.total

    @property
    def seeds(self) -> list[int]:
        return [1]

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        def lowest(count: int) -> float:
            return float(betaincinv(count, self.total - count + 1, (1 - level) / 2)) if count else 0.0

        return lowest(self.count), 1 - lowest(self.total - self.count)
