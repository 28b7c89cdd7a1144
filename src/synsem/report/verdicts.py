"""The rule that turns measured effects into verdicts. See docs/reproducing.md."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from synsem.report.effects import Effect

HOLDS, WEAKER, ABSENT, FAILS = "holds", "weaker than published", "not found", "fails"
NOISE, ONE_SEED, UNTESTED, DEPENDS = "within noise", "needs more seeds", "not tested on this corpus", "depends on"
MEANINGS = {
    HOLDS: "Our whole interval is in the claimed range.",
    WEAKER: "It is in the claimed range, but falls short of the paper's effect.",
    ABSENT: "It is partly in the claimed range, and rules out an effect as large as the paper's.",
    FAILS: "It is wholly outside the claimed range.",
    NOISE: "It is partly in the claimed range, so this run cannot tell.",
    ONE_SEED: "A model was trained only once. Set seeds to 3 or more.",
    DEPENDS: "A choice that the paper leaves open turns the verdict. That is, it moves the verdict between for, "
    "against and within noise, and the effect by more than seed noise.",
}
SUPPORT = {HOLDS: 1, WEAKER: 1, ABSENT: -1, FAILS: -1}  # the definite verdicts, for the claim or against it
ERROR_RATE = 0.05  # the share of a paper's definite verdicts that may be wrong, on average

Judged = dict[str, Any]  # a claim with its verdict, as a row of a TSV file


class Claim(NamedTuple):
    section: str
    text: str
    published: str  # what the paper shows, in words or figures
    measure: str  # what the effect is and, after a comma, its unit
    effect: Effect | None  # None if it cannot be measured here
    above: float = 0.0
    below: float = math.inf
    published_effect: float = math.nan  # the same effect, worked out from the paper's figures
    rivals: int = 1  # if the effect is a lead over the best of several models, their number
    headline: str = ""  # for a paper's main claims: the claim as a sentence that needs no other knowledge
    control: tuple[str, Effect] | None = None  # the name of a control that may explain the effect, and its own effect
    elsewhere: Effect | None = None  # the effect on other tests of the same kind, if we have any

    def reproduced(self) -> "Claim":
        """The claim about the paper's own test items, for which seeds are the only noise."""
        return self._replace(effect=self.effect and self.effect.on_these_items)

    def carried_over(self) -> "Claim":
        """The claim about other items. The paper gives no figure for those."""
        effect = self.elsewhere or self.effect
        has_items = effect and effect.replicates is not None
        return self._replace(effect=effect if has_items else None, published_effect=math.nan)

    @property
    def value(self) -> float:
        return self.effect.value if self.effect else math.nan

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The best of several rivals is partly the luckiest, so the chance of error is shared out among them."""
        if not self.effect or 1 in self.effect.seeds:
            return math.nan, math.nan
        return self.effect.interval(1 - (1 - level) / self.rivals)

    @property
    def wanted(self) -> str:
        if self.above == -math.inf:
            return f"below {self.below:g}"
        return f"above {self.above:g}" if self.below == math.inf else f"from {self.above:g} to {self.below:g}"

    def verdict(self, level: float) -> str:
        low, high = self.interval(level)
        if self.effect and 1 in self.effect.seeds and not math.isnan(self.value):
            return ONE_SEED
        if math.isnan(low):
            return UNTESTED
        if high < self.above or self.below < low:
            return FAILS
        # A claim whose range includes zero says that two things are alike, and so has no size to fall short of.
        short = (self.above >= 0 and high < self.published_effect) or (self.below <= 0 and self.published_effect < low)
        if low <= self.above or self.below <= high:
            return ABSENT if short else NOISE
        return WEAKER if short else HOLDS

    def judged(self, level: float) -> Judged:
        (low, high), effect = self.interval(level), self.effect
        inside = None if math.isnan(low + self.published_effect) else low <= self.published_effect <= high
        return (
            {"claim": self.text, "headline": self.headline, "verdict": self.verdict(level), "ours": self.value}
            | {"level": level, "adjusted_low": low, "adjusted_high": high}
            | {"published_effect": self.published_effect, "published_inside": inside}
            | {"measure": self.measure, "holds_if": self.wanted, "above": self.above, "below": self.below}
            | {"seeds": " and ".join(map(str, effect.seeds)) if effect else "", "items": effect and effect.items}
            | {"note": "under half of the test's items" if effect and effect.few_items else ""}
        )


def adjusted_level(claims: Sequence[Claim]) -> float:
    """The level at which to judge some claims together, by Benjamini and Hochberg's rule.

    Of m comparisons, it finds the largest k such that k are definite at the level 1 - ERROR_RATE * k / m.
    """
    tested = [claim for claim in claims if not math.isnan(claim.interval()[0])]
    level = 1 - ERROR_RATE
    for count in range(len(tested), 0, -1):
        level = 1 - ERROR_RATE * count / len(tested)
        if sum(claim.verdict(level) in SUPPORT for claim in tested) >= count:
            break
    return level


def turns(usual: Claim, other: Claim, level: float) -> bool:
    """Whether a claim has another verdict under another choice, and its effect has changed by more than seed noise."""
    if not (usual.effect and other.effect):
        return False
    before, after = (SUPPORT.get(claim.verdict(level), 0) for claim in (usual, other))
    low, high = (other.effect - usual.effect).on_these_items.interval(level)
    return before != after and (low > 0 or high < 0)
