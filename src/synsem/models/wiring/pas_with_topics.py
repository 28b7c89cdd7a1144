"""PAS-CLBLM with a topic part, as in the best recipe: two trainers side by side, and our additions after them."""

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.models.additions import pas_vectors
from synsem.models.additions.topic_part import BIAS_DIM, lemmas_as_stems, topic_settings
from synsem.models.additions.word_vectors import centre_semantic
from synsem.models.continued.start import Start, State
from synsem.models.pas_clblm import ClblmSettings
from synsem.models.trainers.trainer import Setup, exceeds
from synsem.models.wiring.pas import PasModelTrainer
from synsem.models.wiring.words import WordModelTrainer
from synsem.storage.stored import Result

_TOPIC = "topic-"  # starts the names of the topic part's state


class PasWithTopicsTrainer(PasModelTrainer):
    settings: ClblmSettings

    def __init__(self, setup: Setup[ClblmSettings]) -> None:
        super().__init__(setup)
        self.topics = WordModelTrainer(
            setup.with_settings(topic_settings(setup.settings)), lemmas_as_stems(setup.words)
        )
        self.arrays += self.topics.arrays

    def start_from(self, start: Start) -> None:
        super().start_from(start)
        self.arrays = [self.model.table, *self.topics.arrays]  # the table is a new one if stored tuples were added
        topics = unit(start.vectors[:, : self.settings.topic_dim])
        with_bias = np.pad(topics, ((0, 0), (0, BIAS_DIM)))
        state = {name.removeprefix(_TOPIC): array for name, array in start.state.items() if name.startswith(_TOPIC)}
        self.topics.start_from(start._replace(vectors=with_bias, state=state))

    def state(self) -> State:
        return super().state() | {_TOPIC + name: array for name, array in self.topics.state().items()}

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        """One step on the structures, and as large a share of the steps on windows. The loss is the structures'."""
        if self.is_hogwild:  # each part keeps all the threads busy
            self._topic_steps(epoch, index)
            return super().step(epoch, index)
        on_structures = self.setup.pool.submit(super().step, epoch, index)
        self._topic_steps(epoch, index)
        return on_structures.result()

    def _topic_steps(self, epoch: int, index: int) -> None:
        done = epoch * self.steps + index
        total = self.settings.epoch_count * self.steps
        topic_total = self.settings.topic_epochs * self.topics.steps
        for number in range(topic_total * done // total, topic_total * (done + 1) // total):
            topic_epoch, topic_index = divmod(number, self.topics.steps)
            loss, terms = self.topics.step(topic_epoch, topic_index)
            if exceeds(loss, terms, self.topics.ceiling):
                raise SynsemError("The topic part diverged. Drop more of the frequent words: set subsample to 1e-4.")

    def vectors(self) -> np.ndarray:
        topics = centre_semantic(self.topics.final_tables()).semantic
        if self.tuples:
            topics = np.vstack([topics, pas_vectors.phrase_topics(topics, self.tuples.members())])
        return pas_vectors.join_topic_part(super().vectors(), topics)

    def result(self) -> Result:
        settings = self.settings
        self.topics.finish()
        result = super().result()
        if settings.damping > 0:
            frequencies = result.counts / self.setup.counts.sum()
            result.vectors = pas_vectors.sif_weight(result.vectors, frequencies, settings.damping)
        topic_columns = ((0, 0), (0, 0), (settings.topic_dim, 0))  # topics are simply added, so their weights are 1
        result.arrays["composition"] = np.pad(result.arrays["composition"], topic_columns, constant_values=1)
        return result
