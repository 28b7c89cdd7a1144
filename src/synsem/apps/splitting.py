"""`synsem split`: shows how training would split some words, or how a stored model did."""

from collections.abc import Sequence
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.spelling import compose, fold
from synsem.exchange.loading import load
from synsem.morphology.lexicons import LexiconOptions
from synsem.morphology.segmentation import Splits, split
from synsem.storage.stored import LEXICON
from synsem.storage.zipped import unpacked
from synsem.text.reader import Reading
from synsem.training.continuing import stored_lexicon, with_own_splits
from synsem.training.train import chosen_lexicon
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors

_USERS_LEXICONS = ("table", "celex")  # these cannot be made again, so a model stores them


def _lexicon_splits(words: Sequence[str], options: dict[str, Any]) -> list[tuple[str, str]]:
    language = Reading.take(options).language
    lexicon = chosen_lexicon(LexiconOptions.take(options), language)
    if not lexicon or lexicon.kind == "learned":
        raise SynsemError("The lexicon `learned` needs a corpus. Train cbom or cbsowm, and give that as --model.")
    splits = lexicon.splits(words)
    return [split(splits, word, language) for word in words]


def _splits_beyond_vocabulary(model: str, vectors: Vectors, unknown_words: list[str]) -> Splits:
    """The splits that the model's lexicon gives, for out-of-vocabulary words."""
    if vectors.info.get("lexicon") in _USERS_LEXICONS and f"{LEXICON}.tsv" not in vectors.info["files"]:
        raise SynsemError(
            f"{model} does not know '{unknown_words[0]}', and was stored without its lexicon. "
            "Give that lexicon as --lexicon, in place of --model."
        )
    with unpacked(model) as folder:
        lexicon = stored_lexicon(folder, vectors)
        return lexicon.splits([*vectors.words, *unknown_words]) if lexicon else {}


def _model_splits(words: Sequence[str], model: str) -> list[tuple[str, str]]:
    vectors = load(model)
    if not isinstance(vectors, MorphologicalVectors):
        raise SynsemError(f"{model} splits no words. Name the folder of a cbom or cbsowm model.")
    if vectors.info.get("lowercase", True):
        words = [fold(word, vectors.language) for word in words]
    others: Splits = {}
    if not all(word in vectors for word in words):
        vocabulary = set(vectors.words)
        unknown_words = [word for word in dict.fromkeys(words) if word not in vocabulary]
        others = _splits_beyond_vocabulary(model, vectors, unknown_words)
    splits = with_own_splits(vectors, others)
    return [split(splits, word, vectors.language) for word in words]


def shown_splits(words: Sequence[str], model: str | None, **options: Any) -> list[tuple[str, str, str]]:
    """Each word with its stem and suffix. `options` are `language` and those that choose a lexicon."""
    if model is not None and options:
        raise SynsemError(f"A model has its own language and lexicon. Leave out --model, or {', '.join(options)}.")
    typed = [compose(" ".join(word.split())) for word in words]
    splits = _lexicon_splits(typed, options) if model is None else _model_splits(typed, model)
    return [(word, stem, suffix) for word, (stem, suffix) in zip(typed, splits, strict=True)]
