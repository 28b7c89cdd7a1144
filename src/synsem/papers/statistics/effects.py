"""Scores and their differences, with intervals that allow for seeds and items. See docs/findings.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from synsem.evaluation.bootstrap import UNBOUNDED, Scale, interval, student


@dataclass(frozen=True)
class Effect:
    """A weighted sum of scores, each of them a mean over seeds. Effects can be added, subtracted and divided."""

    # For each number of seeds, the sum of the scores that have that many, seed by seed. Adding them up before taking
    # their spread allows for scores that move together, such as those of one model on two tasks.
    by_seed: dict[int, np.ndarray]
    replicates: np.ndarray | None = None  # over items; None if the items are taken as fixed
    units: int = 0  # the fewest resampling clusters behind any of the scores
    scale: Scale = UNBOUNDED
    few_items: bool = False  # whether any of the scores uses under half of its benchmark
    items: int = 0  # the fewest that any of the scores uses

    def __add__(self, other: "Effect") -> "Effect":
        sums = {count: values + other.by_seed.get(count, 0) for count, values in self.by_seed.items()}
        return Effect(
            other.by_seed | sums,
            None if self.replicates is None or other.replicates is None else self.replicates + other.replicates,
            min(self.units, other.units),
            (self.scale[0] + other.scale[0], self.scale[1] + other.scale[1]),
            self.few_items or other.few_items,
            min(self.items, other.items),
        )

    def __truediv__(self, divisor: float) -> "Effect":
        by_seed = {count: values / divisor for count, values in self.by_seed.items()}
        replicates = None if self.replicates is None else self.replicates / divisor
        lowest, highest = sorted(end / divisor for end in self.scale)
        return replace(self, by_seed=by_seed, replicates=replicates, scale=(lowest, highest))

    def __sub__(self, other: "Effect") -> "Effect":
        return self + other / -1

    @property
    def value(self) -> float:
        return float(sum(values.mean() for values in self.by_seed.values()))

    @property
    def seeds(self) -> list[int]:
        return sorted(self.by_seed)

    @property
    def on_these_items(self) -> "Effect":
        """The same effect, with seeds as its only noise."""
        return replace(self, replicates=None)

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The interval over seeds and any items, within the scale. A score with one seed adds no seed noise.

        Each source of noise keeps its own Student's t, as in Banerjee's interval. Welch's single t for the sum would be
        narrower, but two or three seeds often agree by chance, and it then takes their noise to be known and small.
        """
        repeated = [values for count, values in self.by_seed.items() if count > 1]
        reach = math.hypot(*(student(len(own), level) * own.std(ddof=1) / math.sqrt(len(own)) for own in repeated))
        if self.replicates is not None:
            return interval(self.value, self.replicates, self.units, self.scale, level, reach)
        if 1 in self.by_seed:
            return math.nan, math.nan
        return max(self.value - reach, self.scale[0]), min(self.value + reach, self.scale[1])


def mean(effects: Sequence[Effect]) -> Effect:
    return sum(effects[1:], effects[0]) / len(effects)
