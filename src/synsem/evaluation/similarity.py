"""The similarity of words, phrases or sentences: Spearman's rho between cosines and ratings."""

from collections import Counter

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.ratings import Pair
from synsem.vectors.composing import PHRASES
from synsem.vectors.cosines import unit
from synsem.vectors.queries import Vectors


def _vector(vectors: Vectors, term: str, tag: str | None, space: str) -> np.ndarray | None:
    """The vector of a word or a phrase, or None if a word is unknown. A phrase with no entry of its own is composed."""
    for spelling in (term, term.replace(" ", "_")):
        if (row := vectors.find(spelling, tag)) is not None:
            return vectors.matrix(space)[row]
    words = term.split()
    if not 2 <= len(words) <= 3 or not all(word in vectors for word in words):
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


def similarity(vectors: Vectors, pairs: list[Pair], metric: str, space: str | None = None) -> pd.DataFrame:
    """Pairs that lack a vector are left out and counted. A split model uses its semantic half by default.

    A sentence goes to `embed`, which passes over unknown words. In a file of sentences, so does every shorter text.
    """
    space = space or vectors.meaning_space
    terms = {term for pair in pairs for term in pair.words}
    sentences = {term for term in terms if vectors.is_sentence(term) and not vectors.entry(term)}
    sentences = terms if 2 * len(sentences) > len(terms) else {term for term in sentences if " " in term}
    embed = vectors.embedder(space, weighted=True).embed

    def vector_of(term: str, tag: str | None) -> np.ndarray | None:
        if term not in sentences:
            return _vector(vectors, term, tag, space)
        return vector if (vector := embed(term)).any() else None

    cosines, unknown = np.full(len(pairs), np.nan), set()
    for index, pair in enumerate(pairs):
        both = list(map(vector_of, pair.words, pair.tags))
        if missing := {term for term, vector in zip(pair.words, both, strict=True) if vector is None}:
            unknown |= missing
        else:
            cosines[index] = np.prod(unit(np.array(both, float)), axis=0).sum().round(9)
    units, known = _units(pairs), ~np.isnan(cosines)
    estimates = spearman(cosines, [[pair.rating] for pair in pairs], unit_weights(units))
    used_units = len(set(np.array(units)[known]))
    return pd.DataFrame([score(metric, estimates, known.sum(), len(pairs), len(unknown), used_units, CORRELATION)])
