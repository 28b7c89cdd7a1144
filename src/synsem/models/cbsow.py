"""CBSOW (MS15 section 3.2) joins CBOW's sum, as a semantic subspace, to CSOW's sequence, as a syntactic subspace.

`learn_example` in kernels/cbow.py computes its equation 7, and its update.
"""

from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings, SplitSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, WIDE_BAG, window_model


class CbsowSettings(SplitSettings, SequenceSettings):
    model = "cbsow"


_step = CbsowSettings.model_construct
_BEST = {
    "negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING,
    "a wide bag, with its output vectors": _step(**WIDE_BAG.named(), output_weight=1.0, syntactic_weight=1.0),
    "the two true neighbours": _step(sequence_window=1, sequence_skips=False),
}
MODEL = window_model("CBSOW", CbsowSettings, Architecture(bag="word", sequence="word"), _BEST, usual_epochs=10)
