"""The effects that MS15's claims are about. Most are one model's score minus another's."""

from synsem.papers.groups import Group
from synsem.papers.ms15.rows import CONTROL, WITH_LEXICON
from synsem.papers.statistics.effects import Effect, mean
from synsem.papers.statistics.verdicts import Control, Measurement
from synsem.pipeline.variants import label

# What the paper's "similar" and "no clear impact" are taken to mean.
SAME_COSINE = 0.05
SAME_RHO = 0.05
SAME_POINTS = 2.0


def mean_score(groups: list[Group], model: str, metric: str) -> Effect:
    """A model's mean score over all the sizes at which the groups have it."""
    return mean([group.effect(metric) for group in groups if group.model == model])


def gap(groups: list[Group], metric: str, first: str, second: str, unit: str) -> Measurement:
    one, other = mean_score(groups, first, metric), mean_score(groups, second, metric)
    return Measurement(f"{label(first)} minus {label(second)}", unit, one - other, scores=(one.value, other.value))


def lexicon_alone(groups: list[Group], metric: str) -> Control:
    return Control("lexicon alone", mean_score(groups, CONTROL, metric))


def lexicon_control(groups: list[Group], metric: str, first: str, second: str) -> Control | None:
    """If just one of two models has a lexicon, the same gap with the untrained lexicon in that model's place."""
    if (first in WITH_LEXICON) == (second in WITH_LEXICON) or all(group.model != CONTROL for group in groups):
        return None
    first, second = (CONTROL if model in WITH_LEXICON else model for model in (first, second))
    return Control("lexicon alone", mean_score(groups, first, metric) - mean_score(groups, second, metric))
