"""CSOW (MS15 section 3.1) predicts a word from the vectors around it, kept in their order.

`learn_example` in kernels/cbow.py takes a step on its equation 6.
"""

from synsem.models.families import SOUND, window_model
from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings


class CsowSettings(SequenceSettings):
    def ignored(self) -> dict[str, str]:
        ignored = dict.fromkeys(["average", "shrink_window"], "a model that sums its window, such as cbsow")
        if self.sequence_window != self.window:
            ignored["window"] = "sequence_window set to 0"
        return super().ignored() | ignored


_BEST = {"negative sampling, passes and subsampling by size": SOUND, "a narrow window": {"window": 2}}
MODEL = window_model("csow", "CSOW", CsowSettings, Architecture(sequence="word"), best_steps=_BEST)
