"""Skip-gram (Mikolov et al. 2013), a baseline of both papers, predicts a word from each word around it.

`learn_window` in kernels/skipgram.py computes its loss, and its update.
"""

from typing import Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.model import Architecture
from synsem.models.settings import WindowSettings
from synsem.models.window_family import NEGATIVE_SAMPLING, window_model


class SkipgramSettings(WindowSettings):
    model = "skipgram"

    exact_order: bool = Field(False, description="Update after each context word, as word2vec does, not each three.")

    @property
    def word_by_word(self) -> bool:
        return self.exact_order

    @model_validator(mode="after")
    def _can_train(self) -> Self:
        if self.exact_order and self.parallel == "repeatable":
            raise SynsemError("exact_order has no repeatable threads: set parallel to single or lock-free.")
        return self


_PAPER = SkipgramSettings.model_construct(window=10)
_BEST = {"negative sampling, epochs and subsampling by size": NEGATIVE_SAMPLING}
MODEL = window_model("Skip-gram", SkipgramSettings, Architecture(bag="word", each_word=True), _BEST, _PAPER)
