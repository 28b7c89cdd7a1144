"""How frequent a model's words are. A trained model has their counts, and other tools' vectors have only an order."""

from collections.abc import Sequence

import numpy as np

_MIN_COUNT = 5  # most tools keep words from this count up
_HEAD = 100  # the first words of a vocabulary, which are short if they are the most frequent
_SAMPLE = 1000  # words that stand for the whole vocabulary
_STANDARD_ERRORS = 3  # by which the head must be shorter, so that a shuffled vocabulary hardly ever passes
# A rank correlation with the alphabet. It is below 1, since tools sort accents and signs differently.
_ALPHABETICAL = 0.7
_HALF_WEIGHT = 3e-3  # a word with this share of the corpus has the SIF weight 1/2
_FULL_LENGTH = 6  # characters; a word of unknown frequency has the weight 1 from this length up


def spread_rows(row_count: int, most: int) -> np.ndarray:
    """At most `most` rows, evenly spaced."""
    return np.linspace(0, row_count - 1, min(row_count, most)).round().astype(np.int64)


def _is_alphabetical(words: Sequence[str]) -> bool:
    """Whether the words are sorted forwards or backwards, with capitals apart or not."""
    for keys in (list(words), [word.casefold() for word in words]):
        order = sorted(range(len(keys)), key=keys.__getitem__)
        if abs(np.corrcoef(order, range(len(keys)))[0, 1]) > _ALPHABETICAL:
            return True
    return False


def in_frequency_order(words: Sequence[str]) -> bool:
    """Whether a vocabulary shows that its most frequent words come first, as word2vec, GloVe and fastText write them.

    The evidence is Zipf's law of abbreviation: frequent words are short. The alphabet can put short entries first too.
    """
    if len(words) <= _HEAD:
        return False
    sample = [words[row] for row in spread_rows(len(words), _SAMPLE)]
    lengths = np.array([len(word) for word in sample])
    head_length = np.mean([len(word) for word in words[:_HEAD]])
    standard_error = lengths.std() / np.sqrt(_HEAD)
    head_is_short = bool(head_length < lengths.mean() - _STANDARD_ERRORS * standard_error)
    return head_is_short and not _is_alphabetical(sample)


def zipf_counts(word_count: int) -> np.ndarray:
    """The counts that Zipf's law gives to a vocabulary in order of frequency."""
    return _MIN_COUNT * word_count / np.arange(1, word_count + 1)


def sif_weights(shares: np.ndarray) -> np.ndarray:
    """Smooth inverse frequency (Arora et al. 2017): a / (a + p), for each word's share p of the corpus."""
    return (_HALF_WEIGHT / (_HALF_WEIGHT + shares)).astype(np.float32)


def length_weights(words: Sequence[str]) -> np.ndarray:
    """Weights for when nothing tells the frequencies. Short words count less, since the frequent are among them."""
    lengths = np.array([len(word) for word in words], np.float32)
    return np.square(np.clip(lengths, 1, _FULL_LENGTH) / _FULL_LENGTH)
