"""The effects that H14's claims are about: differences between mean values of Spearman's rho."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from synsem.papers.groups import Group
from synsem.papers.published import phrase_score
from synsem.papers.statistics.effects import Effect, mean
from synsem.papers.statistics.verdicts import Claim, Measurement

SAME = 0.05  # what the paper's "comparable" and "no great improvement" are taken to mean
# Earlier systems, as resources/published.tsv names them.
BLACOE = "Blacoe and Lapata 2012 (BNC)"
KARTSAKLIS = "Kartsaklis and Sadrzadeh 2013 (ukWaC)"


class Rho(NamedTuple):
    ours: Effect
    published: float
    elsewhere: Effect | None  # on the other benchmarks of verbs, if this is a score on SVO and the runs have them


def mean_rho(groups: list[Group], tasks: Sequence[str], models: Sequence[str] = (), ending: str = "") -> Rho:
    """The mean over tasks, and over the named models or all. `ending` picks the paper's rows in Table 5 or 6."""
    cells = [(group, task) for group in groups if not models or group.model in models for task in tasks]
    ours = mean([group.effect(task) for group, task in cells])
    published = statistics.fmean(phrase_score(group.model + ending, task) for group, task in cells)
    others = [
        (group, metric) for group, task in cells for metric in (f"ks2013-{task}", f"ml2008-{task.replace('SVO', 'SV')}")
    ]
    if not all(metric in group for group, metric in others):
        return Rho(ours, published, None)
    return Rho(ours, published, mean([group.effect(metric) for group, metric in others]))


def lead(description: str, first: Rho, second: Rho) -> Measurement:
    elsewhere = first.elsewhere - second.elsewhere if first.elsewhere and second.elsewhere else None
    return Measurement(
        description,
        "rho",
        effect=first.ours - second.ours,
        published_effect=first.published - second.published,
        elsewhere=elsewhere,
        scores=(first.ours.value, second.ours.value),
        published_scores=(first.published, second.published),
    )


def beats_earlier(text: str, rho: Rho, earlier: float, groups: list[Group], section: str) -> Claim:
    """A claim to beat an earlier system. Its score is known only as a figure, so this needs the paper's corpus."""
    effect = rho.ours if groups[0].paper == "BNC" else None
    measured = Measurement("needs the BNC", "rho", effect, rho.published)
    return Claim(text, measured, section, published=f"{rho.published:.2f} against {earlier:.2f}", above=earlier)
