"""The phrases of the corpus that are nearest to a vector.

A corpus has too many phrases to compose them all for a query. So a rough score, which takes one number for each word,
picks a shortlist, and only that is composed.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synsem.common.norms import unit
from synsem.pas.phrase_counts import PhraseCounts
from synsem.vectors.composing import PHRASES, ROLE_SIGNS, Composer
from synsem.vectors.cosines import top

SHORTLIST = 2000  # phrases of each kind, beyond the number that is asked for


class NearPhrase(NamedTuple):
    phrase: str  # its entries in the order of speech, as in "army_NN defeat_VB rebel_NN"
    kind: str
    cosine: float
    corpus_count: int


def _rough_products(composer: Composer, kind: str, words: np.ndarray, query: np.ndarray) -> np.ndarray:
    """About the cosine of the query with each phrase, if that were a plain sum of words at right angles."""
    category, slots = PHRASES[kind]
    scales = composer.scales[:-1]
    squared_lengths = (scales**-2)[words].sum(axis=1)
    scores = (composer.vectors @ query)[words].sum(axis=1) / np.sqrt(squared_lengths)
    if composer.role_weight:
        signs = np.array([ROLE_SIGNS[category][role] for role, _ in slots], np.float32)
        in_role_part = (composer.vectors @ (composer.role_map @ query)) * scales
        scores += composer.role_length(kind) * (in_role_part[words] @ signs)
    return scores


def near_phrases(
    composer: Composer, phrases: PhraseCounts, kind: str, query: np.ndarray, count: int, min_count: int
) -> Iterator[NearPhrase]:
    """The shortlist of one kind of phrase, in no order."""
    category, slots = PHRASES[kind]
    roles = [role for role, _ in slots]
    table = phrases.with_roles(category, roles)
    table = table[table[:, -1] >= min_count]
    if not len(table):
        return
    query = unit(query)
    shortlist = top(_rough_products(composer, kind, table[:, :-1], query), count + SHORTLIST)
    for *rows, corpus_count in table[shortlist].tolist():
        vector = composer.compose(kind, dict(zip(roles, rows, strict=True)))
        phrase = " ".join(composer.words[row] for row in rows)
        yield NearPhrase(phrase, kind, float(unit(vector) @ query), corpus_count)
