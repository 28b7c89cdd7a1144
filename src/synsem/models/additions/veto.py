"""The setting `veto`: before CBSOWM trains, a small CBOW judges the lexicon's splits (see morphology/veto.py)."""

import numpy as np

from synsem.models.additions.word_vectors import centre_semantic, with_additions
from synsem.models.cbow import CbowSettings
from synsem.models.settings import WindowSettings
from synsem.models.trainers.trainer import Setup
from synsem.models.trainers.window import WindowTrainer
from synsem.morphology.segmentation import Splits
from synsem.morphology.veto import vetoed

EPOCH_SHARE = 0.35  # the CBOW's epochs, as a share of the model's own


def veto_splits(splits: Splits, setup: Setup[WindowSettings]) -> Splits:
    """The lexicon, without the splits of words that the corpus does not use as it uses their stems."""
    return vetoed(splits, setup.words, setup.counts, _cbow_vectors(setup))


def _cbow_vectors(setup: Setup[WindowSettings]) -> np.ndarray:
    """Centred vectors of length 1 from a CBOW, which knows nothing of spelling."""
    settings = CbowSettings(
        dim=128,
        epochs=max(round(EPOCH_SHARE * setup.settings.epoch_count), 1),
        rate=0.3,
        window=10,
        average=True,
        output="negative",
        output_weight=1.0,
        reuse=16,
        step_limit=0.1,
        parallel="repeatable",
        seed=setup.settings.seed,
        subsample=setup.settings.subsample,
    )
    trainer = WindowTrainer(setup.with_settings(settings))
    for epoch in range(settings.epoch_count):
        for index in range(trainer.steps):
            trainer.step(epoch, index)
    trainer.finish()
    return centre_semantic(with_additions(trainer.raw_tables(), settings)).semantic
