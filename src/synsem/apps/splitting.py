"""`synsem split`: shows how training would split some words, or how a stored model did."""

from collections.abc import Sequence
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.spelling import compose, fold
from synsem.exchange.loading import load
from synsem.morphology.lexicons import LexiconOptions
from synsem.morphology.segmentation import split
from synsem.storage.zipped import unzipped
from synsem.text.reader import Reading
from synsem.training.continuing import stored_lexicon, with_own_splits
from synsem.training.train import chosen_lexicon


def shown_splits(words: Sequence[str], model: str | None, **options: Any) -> list[tuple[str, str, str]]:
    """Each word with its stem and suffix. `options` are `language` and those that choose a lexicon."""
    typed = [compose(" ".join(word.split())) for word in words]
    if model is None:
        language = Reading.take(options).language
        lexicon = chosen_lexicon(LexiconOptions.take(options), language)
        if not lexicon or lexicon.kind == "learned":
            raise SynsemError("The lexicon `learned` needs a corpus. Train cbom or cbsowm, and give that as --model.")
        splits = lexicon.splits(typed)
        return [(word, *split(splits, word, language)) for word in typed]
    if options:
        raise SynsemError(f"A model has its own language and lexicon. Leave out --model, or {', '.join(options)}.")
    vectors = load(model)
    if not (vectors.tables.suffixes or vectors.tables.splits):
        raise SynsemError(f"{model} splits no words. Name the folder of a cbom or cbsowm model.")
    seen = [fold(word, vectors.language) if vectors.info.get("lowercase", True) else word for word in typed]
    lexicon = None if all(word in vectors for word in seen) else stored_lexicon(unzipped(model), vectors)
    splits = with_own_splits(vectors, lexicon.splits(list(dict.fromkeys([*vectors.words, *seen]))) if lexicon else {})
    return [(word, *split(splits, form, vectors.language)) for word, form in zip(typed, seen, strict=True)]
