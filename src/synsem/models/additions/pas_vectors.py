"""What the best recipe does to a PAS model's vectors after training, in the order in which it applies.

In the formulas, v is an entry's vector and unit(x) is x / |x|. An entry is a word, or a phrase with its own vector.
What acts only when a phrase is composed is in vectors/composing.py.
"""

import numpy as np

from synsem.common.norms import unit

STRUCTURE_WEIGHT = 0.4  # the length of the rest of a vector, beside a topic part of length 1


def centre_by_part_of_speech(vectors: np.ndarray, entries: list[str], counts: np.ndarray) -> np.ndarray:
    """v -= the mean of v over all the tokens of its part of speech."""
    tags = np.array([entry.rpartition("_")[2] for entry in entries])
    centred = vectors.copy()
    for tag in np.unique(tags):
        own = tags == tag
        centred[own] -= np.average(centred[own], axis=0, weights=counts[own])
    return centred


def phrase_topics(topics: np.ndarray, members: np.ndarray) -> np.ndarray:
    """t = unit(the sum of its words' t), for each phrase. A row of `members` has its words, and -1 for none."""
    return unit(np.sum(topics[members], axis=1, where=members[:, :, None] >= 0))


def join_topic_part(vectors: np.ndarray, topics: np.ndarray) -> np.ndarray:
    """v = unit([t, STRUCTURE_WEIGHT * unit(v)]), where t is the topic vector, of length 1."""
    return unit(np.hstack([topics, STRUCTURE_WEIGHT * unit(vectors)]))


def sif_weight(vectors: np.ndarray, frequencies: np.ndarray, a: float) -> np.ndarray:
    """v *= a / (a + p), where p is the entry's share of the tokens: smooth inverse frequency (Arora et al. 2017)."""
    weighted = vectors.copy()
    weighted *= (a / (a + frequencies))[:, None]  # in place, so that they stay float32
    return weighted
