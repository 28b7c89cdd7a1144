"""What the CBOW family and skip-gram share: steps of their best recipes, their trainer, and estimates of its needs."""

from collections.abc import Mapping
from typing import TypeVar

from synsem.models.model import PADDING, ROW_OVERHEAD, Architecture, Model
from synsem.models.settings import BagSettings, ModelSettings, SequenceSettings, SplitSettings, WindowSettings

NEGATIVE_SAMPLING = WindowSettings.model_construct(
    output="negative", epochs="auto", subsample="auto", parallel="repeatable", step_limit=0.1
)
WIDE_BAG = BagSettings.model_construct(average=True, window=10, rate=0.1)

_EXAMPLE_BYTES = 128 << 20  # where many examples are held at once

W = TypeVar("W", bound=WindowSettings)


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
