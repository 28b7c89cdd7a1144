"""A stored model from which training continues, and the vocabulary that grows from it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.corpus.store import Corpus
from synsem.pas.plausibility import Predictor

State = dict[str, np.ndarray]  # the arrays that only continued training reads, by their stored names
# A state has this entry if its inputs come from stored vectors, and so hold the additions after training already.
HAS_ADDITIONS = "finished"


class Start(NamedTuple):
    entries: list[str]  # its words, and then any phrases that have vectors of their own
    counts: np.ndarray  # of each entry
    vectors: np.ndarray
    state: State  # empty if it was not stored

    # Of a morphological model
    suffixes: Mapping[str, np.ndarray] = {}
    relatives: Mapping[str, tuple[str, str]] = {}  # for a new word: a stored word with its stem, and its own suffix

    # Of a PAS model
    phrases: int = 0  # how many of the entries are phrases
    lemmas: Mapping[tuple[str, str], str] = {}
    composition: np.ndarray | None = None
    predictor: Predictor | None = None
    phrase_counts: np.ndarray | None = None  # the table of the corpus's phrases

    @property
    def words(self) -> list[str]:
        return self.entries[: len(self.entries) - self.phrases]


def rows_in(grown: list[str], stored: list[str]) -> np.ndarray:
    """Where each stored entry stands in a vocabulary that has grown."""
    rows = {entry: row for row, entry in enumerate(grown)}
    return np.array([rows[entry] for entry in stored])


def grown_vocabulary(start: Start, corpus: Corpus, min_count: int, max_vocabulary: int) -> tuple[list[str], np.ndarray]:
    """A stored model's words and those of a new corpus that pass the limits, with their counts in both texts."""
    old_words = start.words
    counts = dict(zip(old_words, start.counts[: len(old_words)].tolist(), strict=True))
    known_tokens = 0
    for rank, (word, count) in enumerate(zip(*corpus.vocabulary(), strict=True)):
        within_limits = count >= min_count and (not max_vocabulary or rank < max_vocabulary)
        if word in counts or within_limits:
            counts[word] = counts.get(word, 0) + int(count)
            known_tokens += int(count)
    if not known_tokens:
        raise SynsemError(
            f"The stored model knows no word of {corpus.name}, and none of them passes min_count {min_count}. "
            "Give more text, or lower min_count."
        )
    new, rare = len(counts) - len(old_words), corpus.facts["tokens"] - known_tokens
    log.info("%s: %s new words; %s tokens of rarer words are left out.", corpus.name, f"{new:,}", f"{rare:,}")
    words = sorted(counts, key=lambda word: (-counts[word], word))
    return words, np.array([counts[word] for word in words])
