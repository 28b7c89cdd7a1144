"""The similarity of words, phrases or sentences: Spearman's rho between cosines and ratings."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.errors import UnknownWordError
from synsem.common.norms import unit
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.items import ITEMS, RatedItem
from synsem.evaluation.ratings import Pair
from synsem.io.tables import most
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.phrase_reading import LONGEST_PHRASE, NoReadingError
from synsem.vectors.queries import SENTENCE, Vectors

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


class _Term(NamedTuple):
    """A word, phrase or sentence of a rated pair, as a model takes it."""

    vector: np.ndarray | None
    reading: str  # how it was read, or why it has no vector


_OUT_OF_VOCABULARY = _Term(None, "out of vocabulary")


def _looked_up_or_composed(vectors: Vectors, term: str, tag: str | None, space: str) -> _Term:
    """A word or a phrase. A phrase with no entry of its own is composed."""
    for spelling in (term, term.replace(" ", "_")):
        row = vectors.find(spelling, tag)
        if row is not None:
            return _Term(vectors.matrix(space)[row], vectors.words[row])
    words = term.split()
    if not 2 <= len(words) <= LONGEST_PHRASE:
        return _OUT_OF_VOCABULARY
    if isinstance(vectors, ParsedVectors):
        return _read_and_composed(vectors, words)
    if not _knows_all(vectors, words):
        return _OUT_OF_VOCABULARY
    return _Term(np.sum([vectors.vector(word, space) for word in words], axis=0), " + ".join(words))


def _read_and_composed(vectors: ParsedVectors, words: list[str]) -> _Term:
    try:
        reading = vectors.read_words(words)
    except NoReadingError:
        return _Term(None, "no reading fits")
    except UnknownWordError:
        return _OUT_OF_VOCABULARY
    return _Term(vectors.vector_of_reading(reading), str(reading))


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
    long = {term for term in terms if vectors.is_embedded(term, None)}
    if most(term in long for term in terms):
        return terms
    return {term for term in long if " " in term}


def _sentences(terms: set[str]) -> set[str]:
    """The terms that end as sentences do. If most do, the rest are sentences too, such as headlines."""
    ended = {term for term in terms if _SENTENCE_END.search(term)}
    return terms if most(term in ended for term in terms) else ended


def _embeddings(vectors: Vectors, pairs: list[Pair], all_terms: set[str], space: str) -> dict[str, np.ndarray]:
    """What `embed` gives for the terms of these pairs, where they have a vector."""
    if not pairs:
        return {}
    sentences = _sentences(all_terms)
    terms = dict.fromkeys(term for pair in pairs for term in pair.words)
    texts = [term for term in terms if term in sentences or vectors.entry(term) or _knows_phrase(vectors, term)]
    rows = vectors.embedder(space, weighted=True).embed_all(texts)
    return {text: row for text, row in zip(texts, rows, strict=True) if row.any()}


def similarity(
    vectors: Vectors, pairs: list[Pair], metric: str, space: str | None = None, all_pairs: bool = False
) -> pd.DataFrame:
    """A pair that lacks a vector is left out or, with `all_pairs`, has the cosine 0. The space is that of meaning.

    A word or phrase lacks one if any of its words is out of vocabulary, and a sentence if all of them are. So does a
    phrase that no reading fits. If one term of a pair is too long to compose, both go to `embed`.
    """
    space = space or vectors.meaning_space
    terms = {term for pair in pairs for term in pair.words}
    embedded = _embedded_terms(vectors, terms)
    embeddings = _embeddings(vectors, [pair for pair in pairs if not embedded.isdisjoint(pair.words)], terms, space)

    def taken(term: str, tag: str | None, pair: Pair) -> _Term:
        if embedded.isdisjoint(pair.words):
            return _looked_up_or_composed(vectors, term, tag, space)
        return _Term(embeddings[term], SENTENCE) if term in embeddings else _OUT_OF_VOCABULARY

    cosines = np.full(len(pairs), np.nan)
    unknown = set()
    items = []
    for index, pair in enumerate(pairs):
        both = [taken(term, tag, pair) for term, tag in zip(pair.words, pair.tags, strict=True)]
        missing = {term for term, own in zip(pair.words, both, strict=True) if own.vector is None}
        unknown |= missing
        if not missing:
            first, second = unit(np.array([own.vector for own in both], float))
            cosines[index] = (first * second).sum()
        counted = np.nan_to_num(cosines[index]) if all_pairs else cosines[index]
        items.append(RatedItem(pair.words[0], pair.words[1], pair.rating, counted, both[0].reading, both[1].reading))
    scores = rho(metric, np.array([item.score for item in items]), pairs, len(unknown))
    scores[ITEMS] = pd.Series([items])
    if all_pairs:
        lacking = np.isnan(cosines).sum()
        scores["note"] = f"{len(pairs) - lacking:,} pairs known or built; {lacking:,} count as 0"
    return scores.assign(method="embed" if embedded == terms else "cosine", space=space)
