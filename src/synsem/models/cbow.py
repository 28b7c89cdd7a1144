"""CBOW (MS15 section 2) predicts a word from the sum of the vectors around it.

`learn_example` in kernels/cbow.py computes its equations 3 to 5, and their update.
"""

from synsem.models.model import Architecture
from synsem.models.settings import BagSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, WIDE_BAG, window_model


class CbowSettings(BagSettings):
    model = "cbow"


_step = CbowSettings.model_construct
_BEST = {
    "negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING,
    "a wide bag, with its output vectors": _step(**WIDE_BAG.named(), output_weight=1.0),
}
MODEL = window_model("CBOW", CbowSettings, Architecture(bag="word"), _BEST, usual_epochs=10)
