"""The score on WordSim-353 that the PAS models log after each epoch."""

import csv
from typing import NamedTuple

import numpy as np

from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.common.spelling import fold
from synsem.storage.lemmas import Lemmas, find_tagged

MIN_RATINGS = 3  # a correlation needs this many different ones


class RatedPair(NamedTuple):
    first: int  # a word's row
    second: int
    rating: float


def known_pairs(path: PathLike, words: list[str], lemmas: Lemmas) -> list[RatedPair]:
    """The pairs of two different words of the vocabulary. There are none if they are too few for a correlation."""
    index = {word: row for row, word in enumerate(words)}
    pairs = []
    with open(path, encoding="utf-8") as handle:
        lines = (line for line in handle if not line.startswith("#"))
        for one, other, rating in csv.reader(lines, delimiter="\t"):
            first = find_tagged(index, lemmas, fold(one))
            second = find_tagged(index, lemmas, fold(other))
            if first is not None and second is not None and first != second:
                pairs.append(RatedPair(first, second, float(rating)))
    return pairs if len({pair.rating for pair in pairs}) >= MIN_RATINGS else []


def spearman(vectors: np.ndarray, pairs: list[RatedPair]) -> float:
    """Spearman's rho between the pairs' cosines and their ratings."""
    cosines = [unit(vectors[pair.first]) @ unit(vectors[pair.second]) for pair in pairs]
    ratings = [pair.rating for pair in pairs]
    return float(np.corrcoef(_ranks(cosines), _ranks(ratings))[0, 1])


def _ranks(values: list[float]) -> np.ndarray:
    """Twice the ranks, with ties sharing their mean. To import scipy.stats for this takes as long as a short epoch."""
    ordered = np.sort(values)
    return ordered.searchsorted(values) + ordered.searchsorted(values, "right")
