"""Lookalikes: how often a related word is nearer than an unrelated one that is only spelt alike.

The items come from WordNet and the model's own vocabulary. For "carriage", the related word might be "coach", and the
lookalikes "carrier" at the start and "marriage" at the end. Vectors that know nothing of meaning or spelling score 50%.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.evaluation.bootstrap import PERCENT, ratio, score, unit_weights
from synsem.morphology.inflect import inflections
from synsem.morphology.synsets import (
    ANTONYM,
    ATTRIBUTE,
    DERIVATION,
    HYPERNYM,
    PERTAINYM,
    SIMILAR,
    Address,
    Synset,
    WordNet,
)
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors

COMMONEST = 100  # words; these are mostly function words, whose senses in WordNet are not the ones in the text
CANDIDATES = 10_000  # of the most frequent words, so that large vocabularies take no longer
MAX_QUERIES = 2000
SHARED_LETTERS = 3  # at the start or at the end, for two words to look alike
USUAL_SENSES = 2  # for each part of speech. WordNet lists the commonest first, and links "letter" to "let" in its fifth
SIDES = ("start", "end")


class Item(NamedTuple):
    query: str
    related: str
    lookalike: str
    side: str  # where the query and its lookalike are spelt alike


class _Senses:
    """What WordNet says of words."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.main = functools.cache(self._main)
        self.associates = functools.cache(self._associates)

    def _usual(self, word: str) -> list[Synset]:
        """The word's usual senses, for each part of speech that it has."""
        by_part = self._wordnet.senses(word)
        return [self._wordnet.synset(sense.address) for senses in by_part for sense in senses[:USUAL_SENSES]]

    def _main(self, word: str) -> Address:
        """The word's commonest sense, by WordNet's counts in tagged text."""
        firsts = [senses[0] for senses in self._wordnet.senses(word)]
        return max(firsts, key=lambda sense: sense.uses).address

    def related(self, word: str, among: Container[str]) -> set[str]:
        """The words whose main sense is the word's own, or its direct hypernym, or a similar adjective."""
        synset = self._wordnet.synset
        close = [self.main(word), *synset(self.main(word)).linked(HYPERNYM, SIMILAR)]
        return {name for other in close for name in synset(other).words if name in among and self.main(name) == other}

    def _associates(self, word: str) -> set[str]:
        """The word itself, and its synonyms, antonyms, derivations and attributes in its usual senses."""
        names = [word]
        for synset in self._usual(word):
            links = self._wordnet.linked_words(synset, DERIVATION, PERTAINYM, ANTONYM)
            names += [other for own, other in links if own.lower() == word]
            names += synset.words
            for attribute in synset.linked(ATTRIBUTE):
                names += self._wordnet.synset(attribute).words
        return {name.lower() for name in names}

    def _defines(self, word: str, other: str) -> bool:
        """Whether the definition of a usual sense of `other` has a word that starts with `word`."""
        definitions = [synset.definition for synset in self._usual(other)]
        return bool(re.search(rf"\b{word}", " ".join(definitions)))

    def are_unrelated(self, word: str, other: str) -> bool:
        if self.associates(word) & self.associates(other):
            return False
        return not self._defines(word, other) and not self._defines(other, word)


def _from_side(word: str, side: str) -> str:
    return word if side == "start" else word[::-1]


def _shared(word: str, other: str, side: str) -> int:
    return len(commonprefix([_from_side(word, side), _from_side(other, side)]))


def _is_compound(word: str, other: str, known: Container[str]) -> bool:
    """Whether one is the other with a further word, as "bedroom" is. WordNet does not link those."""
    shorter, longer = sorted([word, other], key=len)
    rests = {longer.removeprefix(shorter), longer.removesuffix(shorter)} - {longer}
    return any(rest in known for rest in rests)


def frequent_words(vectors: Vectors) -> list[str]:
    """The model's most frequent words, without the tags that a model of parsed text has."""
    words = [vectors.words[row] for row in vectors.typical_rows(CANDIDATES)]
    if isinstance(vectors, ParsedVectors):
        return [word.rpartition("_")[0] for word in words]
    return words


def make_items(words: Sequence[str], wordnet: WordNet) -> list[Item]:
    """The items for a vocabulary in order of frequency. A query's lookalike shares the most letters with it."""
    senses = _Senses(wordnet)
    spelt = [word for word in words[COMMONEST:] if re.fullmatch(f"[a-z]{{{SHARED_LETTERS},}}", word)]
    inflected = inflections()
    candidates = dict.fromkeys(word for word in spelt if word not in inflected and word in wordnet)
    alike = defaultdict(list)
    for word in candidates:
        for side in SIDES:
            alike[side, _from_side(word, side)[:SHARED_LETTERS]].append(word)

    def related_to(query: str) -> list[str]:
        close = senses.related(query, candidates)
        return sorted(word for word in close if all(_shared(query, word, side) < SHARED_LETTERS for side in SIDES))

    def lookalike_of(query: str, side: str) -> str | None:
        group = alike[side, _from_side(query, side)[:SHARED_LETTERS]]
        ranked = sorted(group, key=lambda word: -_shared(query, word, side))
        simple = (word for word in ranked if not _is_compound(query, word, candidates))
        return next((word for word in simple if senses.are_unrelated(query, word)), None)

    items = []
    for query in list(candidates)[:MAX_QUERIES]:
        related = related_to(query)
        for side in SIDES if related else ():
            lookalike = lookalike_of(query, side)
            if lookalike:
                items += [Item(query, word, lookalike, side) for word in related]
    return items


def score_items(vectors: Vectors, items: list[Item]) -> pd.DataFrame:
    """The percentage of items whose related word is the nearer: of all, and by side. A tie counts as wrong."""
    space = vectors.meaning_space
    rows = np.array([[vectors.find(word) for word in item[:3]] for item in items], int).reshape(-1, 3)
    query, related, lookalike = (unit(vectors.matrix(space)[column]) for column in rows.T)
    right = (query * related).sum(axis=1) > (query * lookalike).sum(axis=1)

    queries = np.array([item.query for item in items], str)
    weights = unit_weights(queries.tolist())
    scores = []
    for metric, sides in {"lookalikes": SIDES, "lookalikes_start": SIDES[:1], "lookalikes_end": SIDES[1:]}.items():
        used = np.array([item.side in sides for item in items], bool)
        estimates = 100 * ratio(weights[:, used & right].sum(axis=1), weights[:, used].sum(axis=1))
        scores.append(score(metric, estimates, used.sum(), used.sum(), units=len(set(queries[used])), scale=PERCENT))
    return pd.DataFrame(scores).assign(method="cosine", space=space)
