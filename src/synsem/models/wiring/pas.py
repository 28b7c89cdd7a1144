"""A PAS model as it is trained and stored: the paper's trainer, with our addition after it."""

import numpy as np

from synsem.models.additions import pas_vectors
from synsem.models.continued import pas as continued
from synsem.models.continued.start import Start, State
from synsem.models.trainers.pas import PasTrainer


class PasModelTrainer(PasTrainer):
    def start_from(self, start: Start) -> None:
        continued.restore(self, start)

    def state(self) -> State:
        return continued.adagrad_state(self)

    def vectors(self) -> np.ndarray:
        vectors = super().vectors()
        if self.settings.centre:
            vectors = pas_vectors.centre_by_part_of_speech(vectors, *self.entries())
        return vectors
