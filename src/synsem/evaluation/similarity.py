"""The similarity of words, phrases or sentences: Spearman's rho between cosines and ratings."""

from collections import Counter

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.ratings import Pair
from synsem.vectors.composing import PHRASES
from synsem.vectors.queries import Vectors


def _vector(vectors: Vectors, term: str, tag: str | None, space: str) -> np.ndarray | None:
    """The vector of a word or a phrase, or None if a word is unknown. A phrase with no entry of its own is composed."""
    for spelling in (term, term.replace(" ", "_")):
        if (row := vectors.find(spelling, tag)) is not None:
            return vectors.matrix(space)[row]
    words = term.split()
    if not 2 <= len(words) <= 3 or sum(word not in vectors for word in words):  # asks for each, so each can be built
        return None
    if space != "full":
        return np.sum([vectors.vector(word, space) for word in words], axis=0)
    kind = vectors.phrase_kind(words)
    # A word that a PAS model knows only under another tag than the phrase needs is taken under that one.
    rows = [vectors.find(word, tag) for word, (_, tag) in zip(words, PHRASES[kind][1], strict=True)]
    rows = [vectors.find(word) if row is None else row for word, row in zip(words, rows, strict=True)]
    return vectors.compose([vectors.words[row] for row in rows if row is not None], kind)


def _units(pairs: list[Pair]) -> list[str]:
    """For each pair, whichever of its words is in more pairs. One poor vector spoils all the pairs of its word."""
    counts = Counter(word for pair in pairs for word in pair.words)
    return [max(pair.words, key=lambda word: (counts[word], word)) for pair in pairs]


def rho(metric: str, cosines: np.ndarray, pairs: list[Pair], unknown: int = 0) -> pd.DataFrame:
    """The score of a cosine for each pair. A pair whose cosine is NaN is left out."""
    units, used = _units(pairs), ~np.isnan(cosines)
    estimates = spearman(cosines.round(9), [[pair.rating] for pair in pairs], unit_weights(units))
    used_units = len(set(np.array(units)[used]))
    return pd.DataFrame([score(metric, estimates, used.sum(), len(pairs), unknown, used_units, CORRELATION)])


def similarity(
    vectors: Vectors, pairs: list[Pair], metric: str, space: str | None = None, all_pairs: bool = False
) -> pd.DataFrame:
    """A pair that lacks a vector is left out or, with `all_pairs`, has the cosine 0. The space is that of meaning.

    If a pair has a sentence, both its texts go to `embed`. In a file of sentences, so do those of every pair.
    """
    space = space or vectors.meaning_space
    terms = {term for pair in pairs for term in pair.words}
    sentences = {term for term in terms if vectors.is_sentence(term) and not vectors.entry(term)}
    sentences = terms if 2 * len(sentences) > len(terms) else {term for term in sentences if " " in term}
    embedder = vectors.embedder(space, weighted=True) if sentences else None

    def vectors_of(pair: Pair) -> list[np.ndarray | None]:
        if embedder is None or sentences.isdisjoint(pair.words):
            return [_vector(vectors, term, tag, space) for term, tag in zip(pair.words, pair.tags, strict=True)]
        return [vector if vector.any() else None for vector in map(embedder.embed, pair.words)]

    cosines, unknown = np.full(len(pairs), np.nan), set()
    for index, pair in enumerate(pairs):
        both = vectors_of(pair)
        if missing := {term for term, vector in zip(pair.words, both, strict=True) if vector is None}:
            unknown |= missing
        else:
            cosines[index] = np.prod(unit(np.array(both, float)), axis=0).sum()
    scores = rho(metric, np.nan_to_num(cosines) if all_pairs else cosines, pairs, len(unknown))
    if all_pairs:
        lacking = np.isnan(cosines).sum()
        scores["note"] = f"{len(pairs) - lacking:,} pairs known or built; {lacking:,} count as 0"
    return scores.assign(method="embed" if sentences == terms else "cosine", space=space)
