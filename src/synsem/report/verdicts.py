"""The rule that turns measured effects into verdicts. See docs/reproducing.md."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from synsem.report.effects import Effect, Share

HOLDS, WEAKER, FAILS = "holds", "weaker than published", "fails"
NOISE, UNTESTED = "within noise", "not tested on this corpus"
MEANINGS = {
    HOLDS: "The whole interval is in the claimed range, and the effect is not clearly weaker than the paper's.",
    WEAKER: "The whole interval is in the claimed range, but it falls short of the paper's effect.",
    FAILS: "The whole interval is outside the claimed range.",
    NOISE: "The interval is partly in the claimed range, so this run cannot tell.",
    UNTESTED: "This run cannot measure the effect.",
}
DEFINITE = (HOLDS, WEAKER, FAILS)
ERROR_RATE = 0.05  # the share of a paper's definite verdicts that may be wrong, on average


class Topic(NamedTuple):
    """A broad claim of a paper. In a list of claims, it heads those that follow it."""

    title: str
    caption: str


class Claim(NamedTuple):
    section: str
    text: str
    published: str  # what the paper shows, in words or figures
    measure: str  # what the effect is
    effect: Effect | Share | None  # None if it cannot be measured here
    above: float = 0.0
    below: float = math.inf
    published_effect: float = math.nan  # the same effect, worked out from the paper's figures
    rivals: int = 1  # if the effect is a lead over the best of several models, their number
    headline: str = ""  # for a paper's main claims: the claim as a sentence that needs no other knowledge

    @property
    def value(self) -> float:
        return self.effect.value if self.effect else math.nan

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The best of several rivals is partly the luckiest, so the chance of error is shared out among them."""
        return self.effect.interval(1 - (1 - level) / self.rivals) if self.effect else (math.nan, math.nan)

    @property
    def note(self) -> str:
        return "under half of the test's items" if self.effect and self.effect.few_items else ""

    @property
    def wanted(self) -> str:
        if self.above == -math.inf:
            return f"below {self.below:g}"
        return f"above {self.above:g}" if self.below == math.inf else f"from {self.above:g} to {self.below:g}"

    def published_inside(self, level: float) -> bool | None:
        """Whether the paper's effect lies in our interval. None if either is missing."""
        low, high = self.interval(level)
        return None if math.isnan(low + self.published_effect) else low <= self.published_effect <= high

    def verdict(self, level: float) -> str:
        low, high = self.interval(level)
        if math.isnan(low):
            return UNTESTED
        if high < self.above or self.below < low:
            return FAILS
        if low <= self.above or self.below <= high:
            return NOISE
        # A claim whose range includes zero says that two things are alike, and so has no size to fall short of.
        short = (self.above >= 0 and high < self.published_effect) or (self.below <= 0 and self.published_effect < low)
        return WEAKER if short else HOLDS


def adjusted_level(claims: Sequence[Claim]) -> float:
    """The level at which to judge some claims together, by Benjamini and Hochberg's rule.

    Of m comparisons, it finds the largest k such that k are definite at the level 1 - ERROR_RATE * k / m.
    """
    tested = [claim for claim in claims if claim.verdict(1 - ERROR_RATE) != UNTESTED]
    level = 1 - ERROR_RATE
    for count in range(len(tested), 0, -1):
        level = 1 - ERROR_RATE * count / len(tested)
        if sum(claim.verdict(level) in DEFINITE for claim in tested) >= count:
            break
    return level
