"""CBSOWM (MS15 section 3.4) is CBSOW with a bag vector per stem, and sequence vectors tied to their suffixes.

`learn_example` in kernels/cbow.py takes a step on its equations 7 and 11.
"""

from typing import Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.families import SOUND, WIDE_BAG, window_model
from synsem.models.model import Architecture, Settings
from synsem.models.settings import SequenceSettings, SplitSettings


class CbsowmSettings(SplitSettings, SequenceSettings):
    tie: float = Field(0.1, ge=0, description="Lambda of equation 11: the pull between a word and its suffix.")
    suffix_weight: float = Field(
        0.0, ge=0, description="Add to each word's syntactic half its suffix's vector, at this share of its length."
    )
    veto: bool = Field(False, description="Undo the lexicon's splits that the corpus speaks against, as in let + er.")
    smooth: bool = Field(
        False, description="After training, draw each word towards the words spelt like it, and towards its suffix."
    )

    @model_validator(mode="after")
    def _does_not_overshoot(self) -> Self:
        if self.tie * self.rate >= 1:
            raise SynsemError("With tie * rate at 1 or more, a word jumps past its suffix. Lower tie or rate.")
        return self


_BEST: dict[str, Settings] = {
    "positions: the two true neighbours": {"sequence_window": 1, "sequence_skips": False},
    "negative sampling, passes and subsampling by size": SOUND,
    "a mean over a wide bag, at a higher rate": WIDE_BAG | {"tie": 0.1},
    "more negatives, and a quick start": {"negatives": 11, "reuse": 16, "bag_spread": 4.0},
    "halves of equal length, scored by offsets": {"syntactic_weight": 1.0},
    "output vectors added": {"output_weight": 1.0},
    "the corpus's veto on the lexicon": {"veto": True},
    "words drawn towards their spelling and suffix": {"smooth": True},
}
MODEL = window_model(
    "cbsowm",
    "CBSOWM",
    CbsowmSettings,
    Architecture(bag="stem", sequence="word", tied_to="suffix"),
    best_steps=_BEST,
    passes=7,
)
