"""Phrase similarity (H14 section 5): Mitchell and Lapata's AN, NN and VO, and Grefenstette and Sadrzadeh's SVO."""

import itertools
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.io.tables import Layout, number, read_tables
from synsem.storage.side_tables import SideTables
from synsem.vectors.composing import CLAUSES, PHRASES
from synsem.vectors.queries import Vectors

_KINDS = {"adjectivenouns": "AN", "compoundnouns": "NN", "verbobjects": "VO"}


class Item(NamedTuple):
    kind: str
    first: tuple[str, ...]  # in the order of speech
    second: tuple[str, ...]  # two clauses differ only in their verb, and this one has the landmark


Rating = tuple[Item, str, float]  # and who gave it
Ratings = dict[Item, list[tuple[str, float]]]


def _two_words(cells: list[str]) -> Rating | None:
    if len(cells) != 8 or cells[1] not in _KINDS or (rating := number(cells[7])) is None:
        return None
    step = -1 if _KINDS[cells[1]] == "VO" else 1  # the file gives the object first
    return Item(_KINDS[cells[1]], tuple(cells[3:5][::step]), tuple(cells[5:7][::step])), cells[0], rating


def _three_words(cells: list[str]) -> Rating | None:
    if len(cells) != 7 or (rating := number(cells[5])) is None:
        return None
    rater, verb, subject, thing, landmark = cells[:5]
    return Item("SVO", (subject, verb, thing), (subject, landmark, thing)), rater, rating


def read_by_kind(path: PathLike, expected: str, parse: Callable[[list[str]], Rating | None]) -> dict[str, Ratings]:
    """The ratings of each item in a file, by kind of phrase. `expected` describes a row, and `parse` reads one."""
    layout = Layout(expected, lambda cells: parse(cells) is not None)
    kinds: dict[str, Ratings] = {}
    for item, rater, rating in sorted(row for table in read_tables(path, layout) for _, row in table.read(parse)):
        kinds.setdefault(item.kind, {}).setdefault(item, []).append((rater, rating))
    return kinds


def read_two_words(path: PathLike) -> dict[str, Ratings]:
    return read_by_kind(path, "participant, type, group, four words, rating", _two_words)


def read_ratings(two_words: PathLike, three_words: PathLike) -> dict[str, Ratings]:
    """The ratings behind H14's tables."""
    pairs = read_two_words(two_words)
    triples = read_by_kind(three_words, "participant, verb, subject, object, landmark, rating, level", _three_words)
    return dict(sorted((pairs | triples).items()))


def for_phrases(vectors: Vectors) -> Vectors:
    """The vectors that a model's phrases are made from.

    A model of MS15 with two halves adds up the semantic ones, each scaled to length 1 and less the mean of all.
    """
    if "semantic" not in vectors.spaces:
        return vectors
    rows = unit(vectors.matrix("semantic"))
    return Vectors(vectors.words, rows - rows.mean(axis=0), {}, SideTables())


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return round(float(unit(a.astype(float)) @ unit(b.astype(float))), 9)


def _unit(item: Item) -> str:
    """Each pair of verbs is tried in several sentences, which a model tends to get right or wrong together."""
    return " ".join((item.first[1], item.second[1]) if item.kind in CLAUSES else item.first + item.second)


def phrase_similarity(vectors: Vectors, ratings: dict[str, Ratings]) -> pd.DataFrame:
    """Rho per task, over all items. An unknown word adds nothing to its phrase, and is counted.

    `used` counts the items whose two phrases both have a vector. The others have the cosine 0.
    """
    space, vectors = vectors.meaning_space, for_phrases(vectors)
    rows = []
    for kind, items in ratings.items():
        tags = [tag for _, tag in PHRASES[kind][1]]
        words = {pair for item in items for side in item[1:] for pair in zip(side, tags, strict=True)}
        unknown = sum(vectors.find(*pair) is None for pair in words)
        firsts = [vectors.compose(item.first, kind, strict=False) for item in items]
        seconds = {kind: [vectors.compose(item.second, kind, strict=False) for item in items]}
        given = {"": [[rating for _, rating in own] for own in items.values()]}
        units = [_unit(item) for item in items]
        weights = unit_weights(units, seed=list(PHRASES).index(kind))  # the kinds share no items, so no draws either
        if kind in CLAUSES:
            verbs = [vectors.find(item.second[1], "VB") for item in items]
            landmarks = [vectors.vectors[row or 0] * (row is not None) for row in verbs]
            seconds = {f"{kind}-{kind}": seconds[kind], f"{kind}-V": landmarks}
            given["-averaged"] = [[float(np.mean(own))] for own in given[""]]
        for (task, others), (ending, gold) in itertools.product(seconds.items(), given.items()):
            cosines = np.array([_cosine(a, b) for a, b in zip(firsts, others, strict=True)])
            estimates = spearman(cosines, gold, weights)
            used = sum(bool(a.any() and b.any()) for a, b in zip(firsts, others, strict=True))
            rows.append(score(task + ending, estimates, used, len(items), unknown, len(set(units)), CORRELATION))
    return pd.DataFrame(rows).assign(method="compose", space=space)


def human_agreement(items: Ratings, averaged: bool) -> float:
    """Each rater's rho with the others' mean, averaged; or, if not `averaged`, the mean rho between raters."""
    by_rater: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for index, given in enumerate(items.values()):
        for rater, rating in given:
            by_rater[rater][index].append(rating)
    table = pd.DataFrame({rater: {i: np.mean(r) for i, r in own.items()} for rater, own in by_rater.items()})
    if averaged:
        pairs = (pd.concat([table[rater], table.drop(columns=rater).mean(axis=1)], axis=1) for rater in table)
        rhos = [pair.corr("spearman", min_periods=3).iloc[0, 1] for pair in pairs]
    else:
        rhos = table.corr("spearman", min_periods=3).to_numpy()[np.triu_indices(table.shape[1], 1)].tolist()
    return float(pd.Series(rhos, dtype=float).mean())
