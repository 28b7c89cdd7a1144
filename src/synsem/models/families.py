"""What the models of one family share: steps of their best recipes, their trainer, and estimates of its needs."""

from collections.abc import Mapping
from typing import TypeVar

from synsem.models.model import Architecture, Model, tuple_rows
from synsem.models.settings import (
    BagSettings,
    ModelSettings,
    PasSettings,
    SequenceSettings,
    SplitSettings,
    WindowSettings,
)

NEGATIVE_SAMPLING = WindowSettings.model_construct(
    output="negative", epochs="auto", subsample="auto", parallel="repeatable", step_limit=0.1
)
WIDE_BAG = BagSettings.model_construct(average=True, window=10, rate=0.1)
CENTRED_LOGISTIC = PasSettings.model_construct(
    centre=True, loss="logistic", negatives=5, epochs="auto", subsample="auto"
)
_H14 = PasSettings.model_construct(
    dim=50, epochs=5, rate=0.05, negatives=1, min_count=1, max_vocabulary=100_000, subsample=0.0
)

PADDING = 16  # floats that a table adds to a row, at most
ROW_OVERHEAD = 100  # the fixed cost of updating a row, in floats
_EXAMPLE_BYTES = 128 << 20  # where many examples are held at once

W = TypeVar("W", bound=WindowSettings)
P = TypeVar("P", bound=PasSettings)


def _sequence_floats(settings: WindowSettings) -> int:
    """The extra floats in an output unit that has a vector for each position of the window."""
    if not isinstance(settings, SequenceSettings):
        return 0
    dim = settings.syntactic_dim if isinstance(settings, SplitSettings) else settings.dim
    return (2 * settings.sequence_window - 1) * (dim + PADDING)


def _window_memory(settings: WindowSettings, words: int) -> int:
    floats = 2 * (settings.dim + 2 * PADDING) + _sequence_floats(settings)
    many_examples = settings.parallel != "single" or settings.word_by_word
    return 4 * words * floats + (_EXAMPLE_BYTES if many_examples else 0)


def _window_work(architecture: Architecture, settings: WindowSettings) -> float:
    rows = max(1, settings.negatives / 8) if settings.output == "negative" else 1
    if architecture.each_word:
        rows *= settings.window if settings.word_by_word else settings.window / 2
    return rows * (settings.dim + ROW_OVERHEAD + _sequence_floats(settings))


def window_model(
    label: str,
    settings: type[W],
    architecture: Architecture,
    best_recipe: Mapping[str, ModelSettings],
    paper_recipe: W | None = None,
    usual_epochs: int = Model.usual_epochs,
) -> Model[W]:
    """A model that predicts a word from a window of text around it."""
    return Model(
        label,
        settings,
        architecture=architecture,
        trainer="synsem.models.wiring.words:WordModelTrainer",
        memory=_window_memory,
        work=lambda own: _window_work(architecture, own),
        continues=True,
        paper_recipe=paper_recipe,
        best_recipe=best_recipe,
        usual_epochs=usual_epochs,
    )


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
