"""The models by name, and the groups that they fall into."""

from typing import Any

Settings = dict[str, Any]

FAMILY = ("cbow", "csow", "cbsow", "cbom", "cbsowm")
WINDOWED = (*FAMILY, "skipgram")
WORD_MODELS = (*WINDOWED, "glove")
PAS_MODELS = ("pas-lblm", "pas-clblm")
MODELS = (*WORD_MODELS, *PAS_MODELS)
MORPHOLOGICAL = ("cbom", "cbsowm")
SEQUENTIAL = ("csow", "cbsow", "cbsowm")
SPLIT = ("cbsow", "cbom", "cbsowm")
SUMMED = ("cbow", *SPLIT)  # those with a bag of words
COMPOSITIONS = ("add-l", "add-nl", "wadd-l", "wadd-nl")


def usable_threads(settings: Settings, offered: int) -> int:
    """How many of the offered threads a model will keep busy."""
    limit = {"single": 1, "repeatable": 4}.get(settings.get("parallel", ""), offered)
    return max(1, min(offered, limit))
