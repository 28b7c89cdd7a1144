"""CBOW (MS15 section 2) predicts a word from the sum of the vectors around it.

`learn_example` in kernels/cbow.py takes a step on its equations 3 to 5.
"""

from synsem.models.families import SOUND, WIDE_BAG, window_model
from synsem.models.model import Architecture
from synsem.models.settings import BagSettings

_BEST = {
    "negative sampling, passes and subsampling by size": SOUND,
    "a wide bag, with its output vectors": WIDE_BAG | {"output_weight": 1.0},
}
MODEL = window_model("cbow", "CBOW", BagSettings, Architecture(bag="word"), best_steps=_BEST, passes=10)
