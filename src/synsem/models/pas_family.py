"""What H14's models share: steps of their best recipes, their trainer, and estimates of its needs."""

from collections.abc import Mapping
from typing import TypeVar

from synsem.models.model import PADDING, ROW_OVERHEAD, Architecture, Model
from synsem.models.pas_settings import PasSettings
from synsem.models.settings import ModelSettings

CENTRED_LOGISTIC = PasSettings.model_construct(
    centre=True, loss="logistic", negatives=5, epochs="auto", subsample="auto"
)
BY_ROLE = PasSettings.model_construct(noise="role", predict_verb=False)  # as the first author's later program trains
KEPT_PHRASES = PasSettings.model_construct(keep_phrases=True)
_H14 = PasSettings.model_construct(
    dim=50, epochs=5, rate=0.05, negatives=1, min_count=1, max_vocabulary=100_000, subsample=0.0
)

P = TypeVar("P", bound=PasSettings)


def tuple_rows(settings: PasSettings, words: int) -> int:
    """About how many phrases get a vector of their own, beside a vocabulary of this size."""
    return min(3 * settings.tuples_per_category, 30 * words)


def _pas_trainer(settings: PasSettings) -> str:
    if settings.topic_dim:
        return "synsem.models.wiring.pas_with_topics:PasWithTopicsTrainer"
    return "synsem.models.wiring.pas:PasModelTrainer"


def _pas_memory(settings: PasSettings, words: int) -> int:
    width = settings.dim + PADDING
    return words * (16 * width + 400) + tuple_rows(settings, words) * (12 * width + 600)


def _pas_work(settings: PasSettings) -> float:
    structures = (2 + settings.negatives) * (settings.dim - settings.topic_dim + ROW_OVERHEAD)
    windows = (settings.topic_dim + ROW_OVERHEAD) * settings.topic_epochs_per_epoch
    return 0.6 * (structures + windows)


def pas_model(
    label: str, settings: type[P], architecture: Architecture, best_recipe: Mapping[str, ModelSettings]
) -> Model[P]:
    """A model that predicts a word from the others in a predicate-argument structure."""
    return Model(
        label,
        settings,
        architecture=architecture,
        trainer=_pas_trainer,
        memory=_pas_memory,
        work=_pas_work,
        continues=True,
        paper_recipe=_H14,
        best_recipe=best_recipe,
    )
