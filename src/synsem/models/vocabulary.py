"""The part of a corpus's vocabulary that a model learns."""

import numpy as np

from synsem.corpus.store import Corpus
from synsem.errors import SynsemError
from synsem.progress import log


def model_vocabulary(corpus: Corpus, min_count: int, max_vocabulary: int) -> tuple[list[str], np.ndarray]:
    words, counts = corpus.vocabulary(min_count, max_vocabulary or None)
    if len(words) < 2:
        raise SynsemError(
            f"The corpus {corpus.name} has {corpus.facts['tokens']:,} tokens, and {len(words)} of its words "
            f"pass min_count {min_count}. A model needs two: give more text, or lower min_count."
        )
    rare = corpus.facts["tokens"] - int(counts.sum())
    log.info("%s: %s words; %s tokens of rarer words are left out.", corpus.name, f"{len(words):,}", f"{rare:,}")
    return words, counts
