"""CBSOW (MS15 section 3.2) joins CBOW's sum, as a semantic half, to CSOW's sequence, as a syntactic half.

`learn_example` in kernels/cbow.py takes a step on its equation 7.
"""

from synsem.models.families import SOUND, WIDE_BAG, window_model
from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings, SplitSettings


class CbsowSettings(SplitSettings, SequenceSettings):
    pass


_BEST = {
    "negative sampling, passes and subsampling by size": SOUND,
    "a wide bag, with its output vectors": WIDE_BAG | {"output_weight": 1.0, "syntactic_weight": 1.0},
    "the two true neighbours": {"sequence_window": 1, "sequence_skips": False},
}
MODEL = window_model(
    "cbsow", "CBSOW", CbsowSettings, Architecture(bag="word", sequence="word"), best_steps=_BEST, passes=10
)
