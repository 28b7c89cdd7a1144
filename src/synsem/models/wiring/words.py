"""A window model as it is trained and stored: the paper's trainer, with our additions after it."""

from dataclasses import replace

import numpy as np

from synsem.models.additions.word_vectors import additions_for, with_additions
from synsem.models.cbsowm import CbsowmSettings
from synsem.models.continued import window as continued
from synsem.models.continued.start import HAS_ADDITIONS, Start, State
from synsem.models.settings import FINISHING, STARTING, WindowSettings
from synsem.models.trainers.trainer import Setup
from synsem.models.trainers.window import WindowTrainer, WordTables
from synsem.morphology.segmentation import Segmentation, read_splits
from synsem.storage.stored import Result


def _lexicons_segmentation(setup: Setup[WindowSettings]) -> Segmentation:
    segmentation = Segmentation(setup.words, read_splits(setup.inputs["splits"]))
    segmentation.report(setup.counts)
    return segmentation


class WordModelTrainer(WindowTrainer):
    def __init__(self, setup: Setup[WindowSettings], segmentation: Segmentation | None = None) -> None:
        if setup.is_continued:
            setup = setup.with_settings(setup.settings.without(STARTING))
        elif setup.settings.epoch_count == 0:  # an untrained model shows its lexicon, with no evidence against it
            setup = setup.with_settings(setup.settings.without(["smooth"]))
        if segmentation is None and setup.model.needs_lexicon:
            segmentation = _lexicons_segmentation(setup)
        architecture = setup.model.architecture
        if isinstance(setup.settings, CbsowmSettings) and setup.settings.smooth:
            architecture = replace(architecture, bag="word")  # a stem's words are joined after training
        super().__init__(setup, segmentation, architecture)
        self.inputs_have_additions = False
        self._snapshots: list[continued.Snapshot] = []

    def start_from(self, start: Start) -> None:
        self._snapshots = continued.restore(self, start)
        self.inputs_have_additions = continued.has_additions(start)
        if self.inputs_have_additions:
            self.settings = self.settings.without(FINISHING)

    def finish(self) -> None:
        continued.limit_drift(self, self._snapshots)
        self._snapshots = []
        super().finish()

    def final_tables(self) -> WordTables:
        return with_additions(self.raw_tables(), self.settings)

    def result(self) -> Result:
        self.finish()
        return self.result_of(self.final_tables())

    def state(self) -> State:
        state = continued.output_state(self)
        if additions_for(self.settings):
            state |= continued.input_state(self)
        if self.inputs_have_additions:
            state[HAS_ADDITIONS] = np.ones(1, bool)
        return state
