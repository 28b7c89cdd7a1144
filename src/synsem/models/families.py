"""What the models of one family share: their trainer, and its needs. The 16 added to `dim` allows for padding."""

from functools import partial
from typing import Any

from synsem.models.model import Architecture, Model, Settings
from synsem.models.settings import PasSettings, WindowSettings

# What the best recipes share.
SOUND: Settings = {
    "output": "negative",
    "epochs": "auto",
    "subsample": "auto",
    "parallel": "repeatable",
    "step_limit": 0.1,
}
WIDE_BAG: Settings = {"average": True, "window": 10, "rate": 0.1}
SOUND_PAS: Settings = {"centre": True, "loss": "logistic", "negatives": 5, "epochs": "auto", "subsample": "auto"}


def _sequence_floats(architecture: Architecture, settings: Settings) -> int:
    """The extra floats in an output unit that has a vector for each position of the window."""
    if not architecture.sequence:
        return 0
    return (2 * settings["sequence_window"] - 1) * (settings["syntactic_dim" if architecture.halves else "dim"] + 16)


def _window_memory(architecture: Architecture, settings: Settings, words: int) -> int:
    many_examples = settings["parallel"] != "single" or (architecture.each_word and settings["exact_order"])
    floats = 2 * (settings["dim"] + 16) + 32 + _sequence_floats(architecture, settings)
    return 4 * words * floats + (128 << 20 if many_examples else 0)


def _window_work(architecture: Architecture, settings: Settings) -> float:
    rows = max(1, settings["negatives"] / 8) if settings["output"] == "negative" else 1
    if architecture.each_word:
        rows *= settings["window"] / (1 if settings["exact_order"] else 2)
    return rows * (settings["dim"] + 100 + _sequence_floats(architecture, settings))


def window_model(
    name: str, label: str, settings: type[WindowSettings], architecture: Architecture, **recipes: Any
) -> Model:
    """A model that predicts a word from a window of text around it."""
    return Model(
        name,
        label,
        settings,
        architecture=architecture,
        trainer="synsem.models.trainers.window:WindowTrainer",
        memory=partial(_window_memory, architecture),
        work=partial(_window_work, architecture),
        continues=True,
        **recipes,
    )


def _topic_dim(architecture: Architecture, settings: Settings) -> float:
    return settings["topic_share"] * settings["dim"] if architecture.composes else 0


def _pas_trainer(architecture: Architecture, settings: Settings) -> str:
    if _topic_dim(architecture, settings):
        return "synsem.models.trainers.topic_part:PasWithTopicsTrainer"
    return "synsem.models.trainers.pas:PasTrainer"


def _pas_memory(architecture: Architecture, settings: Settings, words: int) -> int:
    width = settings["dim"] + 16
    return words * (16 * width + 400) + architecture.tuple_rows(settings, words) * (12 * width + 600)


def _pas_work(architecture: Architecture, settings: Settings) -> float:
    topics = _topic_dim(architecture, settings)
    windows = topics and 0.6 * (topics + 100) * settings["topic_epochs"] / max(settings["epochs"], 1)
    return (2 + settings["negatives"]) * (settings["dim"] - topics + 100) * 0.6 + windows


def pas_model(name: str, label: str, settings: type[PasSettings], architecture: Architecture, **recipes: Any) -> Model:
    """A model that predicts a word from the others in a predicate-argument structure."""
    paper = {"dim": 50, "epochs": 5, "rate": 0.05, "negatives": 1}
    vocabulary = {"min_count": 1, "max_vocabulary": 100_000, "subsample": 0.0}
    return Model(
        name,
        label,
        settings,
        architecture=architecture,
        trainer=partial(_pas_trainer, architecture),
        memory=partial(_pas_memory, architecture),
        work=partial(_pas_work, architecture),
        continues=True,
        paper=paper | vocabulary,
        **recipes,
    )
