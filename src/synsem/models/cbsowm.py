"""CBSOWM (MS15 section 3.4) is CBSOW with a bag vector per stem, and sequence vectors tied to their suffixes.

`learn_example` in kernels/cbow.py computes its equations 7 and 11, and their update.
"""

from typing import Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings, SplitSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, WIDE_BAG, window_model


class CbsowmSettings(SplitSettings, SequenceSettings):
    model = "cbsowm"

    tie: float = Field(0.1, ge=0, description="Lambda of equation 11: the pull between a word and its suffix.")
    suffix_weight: float = Field(
        0.0, ge=0, description="Add to each word's syntactic vector that of its suffix, at this share of its length."
    )
    smooth: bool = Field(
        False,
        description="Give each word a semantic vector of its own, smoothed towards its stem's as far as the corpus "
        "uses them alike. Without it, a stem's words share one vector.",
    )

    @model_validator(mode="after")
    def _does_not_overshoot(self) -> Self:
        if self.tie * self.rate >= 1:
            raise SynsemError("With tie * rate at 1 or more, a word jumps past its suffix. Lower tie or rate.")
        return self


_step = CbsowmSettings.model_construct
_BEST = {
    "positions: the two true neighbours": _step(sequence_window=1, sequence_skips=False),
    "negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING,
    "a mean over a wide bag, at a higher learning rate": _step(**WIDE_BAG.named(), tie=0.1),
    "more negatives, and a larger initialisation scale": _step(negatives=11, reuse=16, bag_spread=4.0),
    "subspaces of equal length, scored by offsets": _step(syntactic_weight=1.0),
    "output vectors added": _step(output_weight=1.0),
    "a vector for each word, smoothed within its family": _step(smooth=True),
}
_ARCHITECTURE = Architecture(bag="stem", sequence="word", tied_to="suffix")
MODEL = window_model("CBSOWM", CbsowmSettings, _ARCHITECTURE, _BEST, usual_epochs=7)
