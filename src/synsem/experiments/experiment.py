"""An experiment trains some variants at each of some points, several times over."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from synsem.common.options import Count
from synsem.experiments.variants import Variant
from synsem.models.model import Settings

DATA_KEYS: dict[str, Any] = {"corpus": str, "max_words": Count, "lexicon": str}  # what a point may set besides settings


class Experiment(NamedTuple):
    variants: Sequence[Variant]
    seeds: int
    # One of MS15's corpora: the first (`usual`), the largest, or the nearest in size to H14's. Or every one of them;
    # or H14's, which is parsed. PAS models always take H14's.
    corpus: Literal["usual", "largest", "nearest", "every", "parsed"]
    points: Sequence[Settings] = ({},)  # at each point, a variant takes those of the settings that it has
    kept: bool = True  # false if its models may be discarded once they are scored
    shared: Settings = {}  # these hold at every point
    tests: Sequence[str] = ()  # the tasks of its own table, if not the usual ones
    exact_seeds: bool = False  # true if no corpus may lower their number
