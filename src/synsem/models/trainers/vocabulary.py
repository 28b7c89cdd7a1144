"""A model's words, and how often it meets each of them."""

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.corpus.store import Corpus

NOISE_POWER = 0.75  # negatives are drawn by their counts to this power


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


def grown_vocabulary(
    old_words: list[str], old_counts: np.ndarray, corpus: Corpus, min_count: int, max_vocabulary: int
) -> tuple[list[str], np.ndarray]:
    """A stored model's words and those of a new corpus that pass the limits, with their counts in both texts."""
    counts, known = dict(zip(old_words, old_counts.tolist(), strict=True)), 0
    for rank, (word, count) in enumerate(zip(*corpus.vocabulary(), strict=True)):
        if word in counts or (count >= min_count and (not max_vocabulary or rank < max_vocabulary)):
            counts[word], known = counts.get(word, 0) + int(count), known + int(count)
    if not known:
        raise SynsemError(
            f"The stored model knows no word of {corpus.name}, and none of them passes min_count {min_count}. "
            "Give more text, or lower min_count."
        )
    new, rare = len(counts) - len(old_words), corpus.facts["tokens"] - known
    log.info("%s: %s new words; %s tokens of rarer words are left out.", corpus.name, f"{new:,}", f"{rare:,}")
    words = sorted(counts, key=lambda word: (-counts[word], word))
    return words, np.array([counts[word] for word in words])


def keep_chances(counts: np.ndarray, threshold: float) -> np.ndarray:
    """The chance that subsampling keeps a token of each word, by word2vec's formula."""
    if not threshold:
        return np.ones(len(counts), np.float32)
    ratio = threshold * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)
