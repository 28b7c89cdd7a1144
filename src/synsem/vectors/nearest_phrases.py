"""The phrases of the corpus that are nearest to a vector.

A corpus has too many phrases to compose them all for a query. So a rough score, which takes one number for each word,
picks a shortlist, and only that is composed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from synsem.common.norms import unit
from synsem.pas.phrase_counts import PhraseCounts
from synsem.vectors.composing import PHRASES, ROLE_SIGNS, Composer
from synsem.vectors.cosines import top

SHORTLIST = 2000  # phrases of each kind, beyond the number that is asked for
LIGHT = 0.5  # a predicate is light if its vector is shorter than this share of the median word's
_DECIMALS = 6  # cosines that agree so far are a tie


class NearPhrase(NamedTuple):
    phrase: str  # its entries in the order of speech, as in "army_NN defeat_VB rebel_NN"
    kind: str
    cosine: float
    corpus_count: int


class _Candidate(NamedTuple):
    near: NearPhrase
    is_light: bool


def _rough_scores(composer: Composer, kind: str, words: np.ndarray, query: np.ndarray) -> np.ndarray:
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


def _shortlist(
    composer: Composer, phrases: PhraseCounts, kind: str, query: np.ndarray, size: int, min_count: int
) -> Iterator[_Candidate]:
    category, slots = PHRASES[kind]
    roles = [role for role, _ in slots]
    table = phrases.with_roles(category, roles)
    table = table[table[:, -1] >= min_count]
    if not len(table):
        return
    lengths = 1 / composer.scales[:-1]
    light = lengths < LIGHT * np.median(lengths)
    for *words, corpus_count in table[top(_rough_scores(composer, kind, table[:, :-1], query), size)].tolist():
        rows = dict(zip(roles, words, strict=True))
        cosine = float(unit(composer.compose(kind, rows)) @ query)
        near = NearPhrase(" ".join(composer.words[row] for row in words), kind, cosine, corpus_count)
        is_the_query = round(cosine, _DECIMALS - 1) == 1
        yield _Candidate(near, bool(light[rows[0]]) and not is_the_query)


def _rank(near: NearPhrase) -> tuple[float, int, str]:
    return -round(near.cosine, _DECIMALS), -near.corpus_count, near.phrase


def nearest(
    composer: Composer, phrases: PhraseCounts, query: np.ndarray, count: int, kinds: Sequence[str], min_count: int
) -> list[NearPhrase]:
    """A phrase with a light predicate is taken only if the others run out.

    SIF weighting leaves almost nothing of "be" or "have", so "be company" would be near any phrase about companies.
    """
    query = unit(query)
    candidates: list[_Candidate] = []
    for kind in kinds:
        candidates.extend(_shortlist(composer, phrases, kind, query, count + SHORTLIST, min_count))
    candidates.sort(key=lambda candidate: (candidate.is_light, _rank(candidate.near)))
    return sorted((candidate.near for candidate in candidates[:count]), key=_rank)
