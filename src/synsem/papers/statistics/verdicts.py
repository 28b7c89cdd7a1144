"""The rule that turns measured effects into verdicts. See docs/findings.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from synsem.papers.statistics.effects import Effect

HOLDS = "holds"
WEAKER = "weaker than published"
ABSENT = "not found"
FAILS = "fails"
NOISE = "within noise"
ONE_SEED = "needs more seeds"
DEPENDS = "depends on"
UNTESTED = "not tested on this corpus"
MEANINGS = {
    HOLDS: "Our whole interval is in the claimed range.",
    WEAKER: "It is in the claimed range, but falls short of the paper's effect.",
    ABSENT: "It is partly in the claimed range, and rules out an effect as large as the paper's.",
    FAILS: "It is wholly outside the claimed range.",
    NOISE: "It is partly in the claimed range, so this run cannot tell.",
    ONE_SEED: "A model was trained only once. Set seeds to 3 or more.",
    DEPENDS: "Another value of a hyperparameter flips the verdict. That is, it changes the effect by more than seed "
    "noise, and moves the verdict between for (holds, weaker than published), against (fails, not found) and within "
    "noise.",
}
SUPPORT = {HOLDS: "for", WEAKER: "for", ABSENT: "against", FAILS: "against"}  # of each definite verdict
ERROR_RATE = 0.05  # the share of a paper's definite verdicts that may be wrong, on average

# The units of effects, each with the decimal places that tables give it.
PLACES = {
    "points": 1,
    "percent": 1,
    "coefficient": 2,
    "norm": 2,
    "rho": 3,
    "share": 3,
    "mean cosine": 3,
    "absolute cosine": 3,
}


@dataclass(frozen=True)
class Measurement:
    description: str  # such as "CBOM minus CBOW"
    unit: str  # one of PLACES
    effect: Effect | None  # None if it cannot be measured in this run
    published_effect: float = math.nan  # the same effect, worked out from the paper's figures
    elsewhere: Effect | None = None  # the effect on other benchmarks of the same kind, if we have any
    rivals: int = 1  # if the effect is a lead over the best of several models, their number
    scores: Sequence[float] = ()  # the two scores that the effect compares, or the one that it is
    published_scores: Sequence[float] = ()

    def in_words(self, scores: Sequence[float]) -> str:
        """As in "50.8% against 14.0%". The scores behind a regression's coefficient are accuracies."""
        if any(map(math.isnan, scores)):
            return ""
        is_percentage = self.unit in ("points", "percent", "coefficient")
        return " against ".join(f"{score:.1f}%" if is_percentage else f"{score:z.2f}" for score in scores)


class Control(NamedTuple):
    """Something else that may explain an effect."""

    name: str
    effect: Effect


class Alternative(NamedTuple):
    """The same measurement, with the models trained in another way than the paper states."""

    name: str  # as in "with negatives by role"
    measured: Measurement


@dataclass(frozen=True)
class Judgement:
    """A claim with its verdict. The fields are columns of claims.tsv and robustness.tsv."""

    claim: str
    headline: str
    verdict: str
    ours: float
    level: float
    adjusted_low: float
    adjusted_high: float
    published_effect: float
    published_inside: bool | None
    measure: str
    unit: str
    holds_if: str
    above: float
    below: float
    seeds: str
    items: int | None
    note: str
    scores: str
    published_scores: str

    @property
    def places(self) -> int:
        return PLACES[self.unit]


@dataclass(frozen=True)
class Claim:
    """A paper's statement that an effect lies between `above` and `below`."""

    text: str
    measured: Measurement
    section: str  # of the paper
    published: str  # what the paper shows, in words or figures
    above: float = 0.0
    below: float = math.inf
    headline: str = ""  # for a paper's main claims: the claim as a sentence that needs no other knowledge
    control: Control | None = None
    alternative: Alternative | None = None
    corpus: str = ""  # the name of that which it is measured on, unless this is the paper's first

    @property
    def effect(self) -> Effect | None:
        return self.measured.effect

    @property
    def value(self) -> float:
        return self.effect.value if self.effect else math.nan

    def with_effect(self, effect: Effect | None) -> "Claim":
        return replace(self, measured=replace(self.measured, effect=effect))

    def reproduced(self) -> "Claim":
        """The claim about the paper's own items, for which seeds are the only noise."""
        return self.with_effect(self.effect.on_these_items if self.effect else None)

    def generalised(self) -> "Claim":
        """The claim about other items. The paper gives no figure for those."""
        effect = self.measured.elsewhere or self.effect
        if effect and effect.replicates is None:
            effect = None
        return replace(self, measured=replace(self.measured, effect=effect, published_effect=math.nan))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The best of several rivals is partly the luckiest, so the chance of error is shared out among them."""
        if not self.effect or 1 in self.effect.seeds:
            return math.nan, math.nan
        return self.effect.interval(1 - (1 - level) / self.measured.rivals)

    def verdict(self, level: float) -> str:
        if self.effect and 1 in self.effect.seeds and not math.isnan(self.value):
            return ONE_SEED
        low, high = self.interval(level)
        if math.isnan(low):
            return UNTESTED
        if high < self.above or self.below < low:
            return FAILS
        # A claim whose range includes zero says that two things are alike, and so has no size to fall short of.
        published = self.measured.published_effect
        falls_short = (self.above >= 0 and high < published) or (self.below <= 0 and published < low)
        if self.above < low and high < self.below:
            return WEAKER if falls_short else HOLDS
        return ABSENT if falls_short else NOISE

    def _range_in_words(self) -> str:
        if self.above == -math.inf:
            return f"below {self.below:g}"
        if self.below == math.inf:
            return f"above {self.above:g}"
        return f"from {self.above:g} to {self.below:g}"

    def judged(self, level: float) -> Judgement:
        low, high = self.interval(level)
        effect = self.effect
        published = self.measured.published_effect
        return Judgement(
            claim=self.text,
            headline=self.headline,
            verdict=self.verdict(level),
            ours=self.value,
            level=level,
            adjusted_low=low,
            adjusted_high=high,
            published_effect=published,
            published_inside=None if math.isnan(low) or math.isnan(published) else low <= published <= high,
            measure=f"{self.measured.description}, {self.measured.unit}",
            unit=self.measured.unit,
            holds_if=self._range_in_words(),
            above=self.above,
            below=self.below,
            seeds=" and ".join(map(str, effect.seeds)) if effect else "",
            items=effect.items if effect else None,
            note="under half of the benchmark's items" if effect and effect.few_items else "",
            scores=self.measured.in_words(self.measured.scores) if effect else "",
            published_scores=self.measured.in_words(self.measured.published_scores),
        )


def adjusted_level(claims: Sequence[Claim]) -> float:
    """The level at which to judge some claims together, by Benjamini and Hochberg's rule.

    Of m comparisons, it finds the largest k such that k are definite at the level 1 - ERROR_RATE * k / m.
    """
    tested = [claim for claim in claims if not math.isnan(claim.interval()[0])]
    level = 1 - ERROR_RATE
    for count in range(len(tested), 0, -1):
        level = 1 - ERROR_RATE * count / len(tested)
        definite = [claim for claim in tested if claim.verdict(level) in SUPPORT]
        if len(definite) >= count:
            break
    return level


def flips(usual: Claim, other: Claim, level: float) -> bool:
    """Whether a claim has another verdict under another setting, and its effect differs by more than seed noise."""
    if not (usual.effect and other.effect):
        return False
    if SUPPORT.get(usual.verdict(level)) == SUPPORT.get(other.verdict(level)):
        return False
    low, high = (other.effect - usual.effect).on_these_items.interval(level)
    return low > 0 or high < 0
