"""CSOW (MS15 section 3.1) predicts a word from the vectors around it, kept in their order.

`learn_example` in kernels/cbow.py computes its equation 6, and its update.
"""

from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, window_model


class CsowSettings(SequenceSettings):
    model = "csow"

    def ignored(self) -> dict[str, str]:
        ignored = dict.fromkeys(["average", "shrink_window"], "a model that sums its window, such as cbsow")
        if self.sequence_window != self.window:
            ignored["window"] = "sequence_window set to 0"
        return super().ignored() | ignored


_BEST = {
    "negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING,
    "a narrow window": CsowSettings.model_construct(window=2),
}
MODEL = window_model("CSOW", CsowSettings, Architecture(sequence="word"), _BEST)
