"""What the models of one family share: their trainer, and its needs. The 16 added to `dim` allows for padding."""

import functools

from synsem.models.model import Model, Settings

PAS_TRAINER = "synsem.models.trainers.pas:PasTrainer"


def _ordered_floats(settings: Settings) -> int:
    """The extra floats in an output unit that has a vector for each position of the window."""
    positions = max(2 * settings.get("sequence_window", 0) - 1, 0)
    return positions * ((settings.get("syntactic_dim") or settings["dim"]) + 16)


def _window_memory(settings: Settings, words: int) -> int:
    examples = 128 << 20 if settings.get("exact_order") or settings["parallel"] != "single" else 0
    return 4 * words * (2 * (settings["dim"] + 16) + 32 + _ordered_floats(settings)) + examples


def _window_work(settings: Settings) -> float:
    rows = max(1, settings["negatives"] / 8) if settings["output"] == "negative" else 1
    if "exact_order" in settings:  # skip-gram predicts the target from each word of the window
        rows *= settings["window"] / (1 if settings["exact_order"] else 2)
    return rows * (settings["dim"] + 100 + _ordered_floats(settings))


def _pas_memory(settings: Settings, words: int) -> int:
    tuples = min(3 * settings["tuples"], 30 * words) if settings.get("composition") == "tuples" else 0
    mixed = 4000 * settings["shuffle"]
    return words * (16 * (settings["dim"] + 16) + 400) + tuples * (12 * (settings["dim"] + 16) + 600) + mixed


def _pas_work(settings: Settings) -> float:
    topics = settings.get("topic_share", 0) * settings["dim"]
    windows = topics and 0.6 * (topics + 100) * settings["topic_epochs"] / max(settings["epochs"], 1)
    return (2 + settings["negatives"]) * (settings["dim"] - topics + 100) * 0.6 + windows


window_model = functools.partial(
    Model,
    trainer="synsem.models.trainers.windowed:WindowTrainer",
    memory=_window_memory,
    work=_window_work,
    continues=True,
)
pas_model = functools.partial(
    Model,
    trainer=PAS_TRAINER,
    memory=_pas_memory,
    work=_pas_work,
    continues=True,
    parsed=True,
    inputs=("wordsim353",),
    paper={"dim": 50, "epochs": 5, "rate": 0.05, "negatives": 1}
    | {"min_count": 1, "max_vocabulary": 100_000, "subsample": 0.0},
)
