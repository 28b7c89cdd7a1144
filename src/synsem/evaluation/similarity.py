"""The similarity of words, phrases or sentences: Spearman's rho between cosines and ratings."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.ratings import Pair
from synsem.io.tables import most
from synsem.vectors.composing import PHRASES
from synsem.vectors.queries import Vectors

_SENTENCE_END = re.compile(r"[.!?…。][\"'”’)]*$")


def _knows_all(vectors: Vectors, words: list[str]) -> bool:
    """Asks the model for every word, even after a missing one, so that each can get an out-of-vocabulary vector."""
    missing = [word for word in words if word not in vectors]
    return not missing


def _knows_phrase(vectors: Vectors, phrase: str) -> bool:
    """Whether the model has each word of a phrase, as it is written or as the tokeniser splits it."""
    pieces = [piece for piece in phrase.split() if piece not in vectors and any(map(str.isalnum, piece))]
    splits = [vectors.query_words(piece) for piece in pieces]
    return all(splits) and _knows_all(vectors, [word for split in splits for word in split])


def _vector(vectors: Vectors, term: str, tag: str | None, space: str) -> np.ndarray | None:
    """The vector of a word or a phrase, or None if a word is missing. A phrase with no entry of its own is composed."""
    for spelling in (term, term.replace(" ", "_")):
        row = vectors.find(spelling, tag)
        if row is not None:
            return vectors.matrix(space)[row]
    words = term.split()
    if not 2 <= len(words) <= 3 or not _knows_all(vectors, words):
        return None
    if space != "full":
        return np.sum([vectors.vector(word, space) for word in words], axis=0)
    kind = vectors.phrase_kind(words)
    # A word that a PAS model knows only under another tag than the phrase needs is taken under that one.
    rows = [vectors.find(word, tag) for word, (_, tag) in zip(words, PHRASES[kind][1], strict=True)]
    rows = [vectors.find(word) if row is None else row for word, row in zip(words, rows, strict=True)]
    return vectors.compose([vectors.words[row] for row in rows if row is not None], kind)


def _clusters(pairs: list[Pair]) -> list[str]:
    """Each pair's resampling cluster: whichever of its words is in more pairs. One poor vector spoils all of those."""
    counts = Counter(word for pair in pairs for word in pair.words)
    return [max(pair.words, key=lambda word: (counts[word], word)) for pair in pairs]


def rho(metric: str, cosines: np.ndarray, pairs: list[Pair], unknown: int = 0) -> pd.DataFrame:
    """The score of a cosine for each pair. A pair whose cosine is NaN is left out."""
    clusters = _clusters(pairs)
    used = ~np.isnan(cosines)
    estimates = spearman(cosines.round(9), [[pair.rating] for pair in pairs], unit_weights(clusters))
    used_clusters = len(set(np.array(clusters)[used]))
    return pd.DataFrame([score(metric, estimates, used.sum(), len(pairs), unknown, used_clusters, CORRELATION)])


def _embedded_terms(vectors: Vectors, terms: set[str]) -> set[str]:
    """The terms that are too long to compose. If most are, all are embedded, so that they are scored alike."""
    long = {term for term in terms if vectors.is_sentence(term) and not vectors.entry(term)}
    if most(term in long for term in terms):
        return terms
    return {term for term in long if " " in term}


def _sentences(terms: set[str]) -> set[str]:
    """The terms that end as sentences do. If most do, the rest are sentences too, such as headlines."""
    ended = {term for term in terms if _SENTENCE_END.search(term)}
    return terms if most(term in ended for term in terms) else ended


def similarity(
    vectors: Vectors, pairs: list[Pair], metric: str, space: str | None = None, all_pairs: bool = False
) -> pd.DataFrame:
    """A pair that lacks a vector is left out or, with `all_pairs`, has the cosine 0. The space is that of meaning.

    A word or phrase lacks one if any of its words is out of vocabulary, and a sentence if all of them are.
    If one term of a pair is too long to compose, both go to `embed`.
    """
    space = space or vectors.meaning_space
    terms = {term for pair in pairs for term in pair.words}
    embedded = _embedded_terms(vectors, terms)
    sentences = _sentences(terms)
    embedder = vectors.embedder(space, weighted=True) if embedded else None

    def vector_of(term: str, tag: str | None, pair: Pair) -> np.ndarray | None:
        if embedder is None or embedded.isdisjoint(pair.words):
            return _vector(vectors, term, tag, space)
        if term not in sentences and not vectors.entry(term) and not _knows_phrase(vectors, term):
            return None
        vector = embedder.embed(term)
        return vector if vector.any() else None

    cosines = np.full(len(pairs), np.nan)
    unknown = set()
    for index, pair in enumerate(pairs):
        both = [vector_of(term, tag, pair) for term, tag in zip(pair.words, pair.tags, strict=True)]
        missing = {term for term, vector in zip(pair.words, both, strict=True) if vector is None}
        unknown |= missing
        if not missing:
            first, second = unit(np.array(both, float))
            cosines[index] = (first * second).sum()
    scores = rho(metric, np.nan_to_num(cosines) if all_pairs else cosines, pairs, len(unknown))
    if all_pairs:
        lacking = np.isnan(cosines).sum()
        scores["note"] = f"{len(pairs) - lacking:,} pairs known or built; {lacking:,} count as 0"
    return scores.assign(method="embed" if embedded == terms else "cosine", space=space)
