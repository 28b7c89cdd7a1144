"""CBOM (MS15 section 3.3) is CBOW over the stems and the suffixes of the words in the window.

`learn_example` in kernels/cbow.py takes a step on its equations 8 to 10.
"""

from synsem.models.families import SOUND, WIDE_BAG, window_model
from synsem.models.model import Architecture
from synsem.models.settings import SplitSettings

_BEST = {
    "negative sampling, passes and subsampling by size": SOUND,
    "a wide bag, with its output vectors": WIDE_BAG | {"output_weight": 1.0},
}
MODEL = window_model(
    "cbom", "CBOM", SplitSettings, Architecture(bag="stem", suffix_bag=True), best_steps=_BEST, passes=10
)
