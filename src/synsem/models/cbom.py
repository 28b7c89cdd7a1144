"""CBOM (MS15 section 3.3) is CBOW over the stems and the suffixes of the words in the window.

`learn_example` in kernels/cbow.py computes its equations 8 to 10, and their update.
"""

from synsem.models.model import Architecture
from synsem.models.settings import SplitSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, WIDE_BAG, window_model


class CbomSettings(SplitSettings):
    model = "cbom"


_step = CbomSettings.model_construct
_BEST = {
    "negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING,
    "a wide bag, with its output vectors": _step(**WIDE_BAG.named(), output_weight=1.0),
}
MODEL = window_model("CBOM", CbomSettings, Architecture(bag="stem", suffix_bag=True), _BEST, usual_epochs=10)
