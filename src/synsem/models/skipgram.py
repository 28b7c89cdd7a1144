"""Skip-gram (Mikolov et al. 2013), a baseline of both papers, predicts a word from each word around it.

`learn_window` in kernels/skipgram.py takes a step on its loss.
"""

from typing import Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.families import SOUND, window_model
from synsem.models.model import Architecture
from synsem.models.settings import WindowSettings


class SkipgramSettings(WindowSettings):
    exact_order: bool = Field(False, description="Update after each context word, as word2vec does, not each three.")

    @model_validator(mode="after")
    def _can_train(self) -> Self:
        if self.exact_order and self.parallel == "repeatable":
            raise SynsemError("exact_order has no repeatable threads: set parallel to single or lock-free.")
        return self


_BEST = {"negative sampling, passes and subsampling by size": SOUND}
MODEL = window_model(
    "skipgram",
    "Skip-gram",
    SkipgramSettings,
    Architecture(bag="word", each_word=True),
    paper={"window": 10},
    best_steps=_BEST,
)
