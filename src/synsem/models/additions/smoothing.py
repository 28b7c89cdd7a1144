"""The setting `smooth`: each word has a semantic vector of its own, and shares its family's as far as their use agrees.

morphology/families.py says what a word's base is. Let x be a word's own vector, centred and of length 1, and n its
count. r(n) = n / (n + HALF_TRUSTED) says how far a vector from n tokens can be trusted. From the leaves of a family up,
and then from its root down:

    y = sqrt(n) * x + sum of p * y                  over the words that hang on it with p >= 1/2
    m = p * m_base + (1 - p) * unit(y)              the shared part. A root has p = 0
    b = unit(m) + OWN_WEIGHT * r(n) * x             the semantic vector

p is the chance that the word means what its base does:

    p = logistic(PRIOR + SHARPNESS * t * (c - threshold * t))

Here c is the cosine between the word's y and the rest of its base's y, both taken with every p at 1. t is the geometric
mean of r over the tokens of those two. So a rare word follows the lexicon, and a frequent one follows its use.
"""

import numpy as np

from synsem.common.norms import unit
from synsem.models.trainers.window import WordTables
from synsem.morphology.families import NO_BASE, Families
from synsem.morphology.segmentation import Segmentation

HALF_TRUSTED = 20  # tokens
OWN_WEIGHT = 0.7
PRIOR = 2.0  # the log odds that a lexicon's link is true
SHARPNESS = 20.0
# The cosine above which use speaks for a link. A derived word, such as "carriage", often has a meaning of its own.
THRESHOLD, DERIVED_THRESHOLD = 0.15, 0.55
_BLOCK = 1 << 13  # rows at a time, to save memory


def smooth_semantic(tables: WordTables) -> WordTables:
    """From the vectors x, the semantic vectors b, and the splits without the links whose p is under a half."""
    assert tables.segmentation
    families = Families(tables.words, tables.segmentation.splits)
    counts = tables.counts.astype(np.float32)[:, None]
    own = tables.semantic

    links = link_chances(families, own, counts)
    detached = links < 0.5
    shared = unit(_summed_up(families, np.sqrt(counts) * own, np.where(detached, 0, links)))
    for level in families.levels:
        shared[level] = links[level] * shared[families.bases[level]] + (1 - links[level]) * shared[level]
    semantic = unit(shared)
    semantic += OWN_WEIGHT * _trust(counts) * own

    splits = families.splits(detached[:, 0])
    segmentation = Segmentation(tables.words, splits, tables.segmentation.suffixes)
    return tables._replace(semantic=semantic, segmentation=segmentation)


def link_chances(families: Families, own: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each word's p, as a column."""
    every = np.ones_like(counts)
    evidence = _summed_up(families, np.sqrt(counts) * own, every)
    tokens = _summed_up(families, counts.astype(float), every)
    thresholds = np.where(families.derived, DERIVED_THRESHOLD, THRESHOLD)[:, None]

    chances = np.zeros_like(counts)
    linked = np.flatnonzero(families.bases != NO_BASE)
    for start in range(0, len(linked), _BLOCK):
        rows = linked[start : start + _BLOCK]
        bases = families.bases[rows]
        cosines = (unit(evidence[rows]) * unit(evidence[bases] - evidence[rows])).sum(axis=1, keepdims=True)
        trust = np.sqrt(_trust(tokens[rows]) * _trust(tokens[bases] - tokens[rows]))
        log_odds = PRIOR + SHARPNESS * trust * (cosines - thresholds[rows] * trust)
        chances[rows] = 1 / (1 + np.exp(-log_odds))
    return chances


def _trust(counts: np.ndarray) -> np.ndarray:
    return counts / (counts + HALF_TRUSTED)


def _summed_up(families: Families, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Add each word's row, with its weight, to its base's, from the leaves up. This changes `rows`."""
    for level in reversed(families.levels):
        np.add.at(rows, families.bases[level], weights[level] * rows[level])
    return rows
