"""The lexicons that are made for the vocabulary of a corpus."""

from collections.abc import Sequence

from synsem.common.files import PathLike
from synsem.corpus.store import read_vocabulary
from synsem.morphology.learned import learned
from synsem.morphology.lemmatised import lemmatised
from synsem.morphology.segmentation import Splits


def split_vocabulary(
    kind: str,
    vocabulary: PathLike,
    min_count: int,
    language: str | None = None,
    max_suffix: int = 4,
    more: Sequence[str] = (),
) -> Splits:
    """Split the words that occur `min_count` times or more, and any `more`. `kind` is simplemma or learned."""
    words = list(dict.fromkeys([*read_vocabulary(vocabulary, min_count)[0], *more]))
    return learned(words, max_suffix) if kind == "learned" else lemmatised(words, str(language))
