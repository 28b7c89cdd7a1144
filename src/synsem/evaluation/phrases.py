"""Phrase similarity (H14 section 5): Mitchell and Lapata's AN, NN and VO, and Grefenstette and Sadrzadeh's SVO."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.errors import unknown
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.items import ITEMS, RatedItem
from synsem.io.tables import read_declared
from synsem.vectors.composing import CLAUSES, PHRASES
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors

VERBS = "V-V"  # a control for clauses: the cosine of their two verbs, with no composition
_KINDS = {"adjectivenouns": "AN", "compoundnouns": "NN", "verbobjects": "VO"}


class Item(NamedTuple):
    kind: str
    first: tuple[str, ...]  # in the order of speech
    second: tuple[str, ...]  # two clauses differ only in their verb, and this one has the landmark


Ratings = dict[Item, list[tuple[str, float]]]  # each item's raters and their ratings


def _by_kind(rated: Iterable[tuple[Item, dict[str, str]]]) -> dict[str, Ratings]:
    """Group items, each with the row that rates it, by kind of phrase."""
    kinds: dict[str, Ratings] = {}
    for item, rater, rating in sorted((item, row["rater"], float(row["rating"])) for item, row in rated):
        kinds.setdefault(item.kind, {}).setdefault(item, []).append((rater, rating))
    return kinds


def _two_word_item(row: dict[str, str]) -> Item:
    if row["type"] not in _KINDS:
        raise unknown("type of phrase", row["type"], _KINDS)
    kind = _KINDS[row["type"]]
    if kind == "VO":  # the file gives the object first
        return Item(kind, (row["b"], row["a"]), (row["d"], row["c"]))
    return Item(kind, (row["a"], row["b"]), (row["c"], row["d"]))


def _clause_item(row: dict[str, str]) -> Item:
    objects = [row["object"]] if "object" in row else []
    kind = "SVO" if objects else "SV"
    return Item(kind, (row["subject"], row["verb"], *objects), (row["subject"], row["landmark"], *objects))


def read_two_words(path: PathLike) -> dict[str, Ratings]:
    """Mitchell and Lapata's ratings of the phrases "a b" and "c d"."""
    return _by_kind((_two_word_item(row), row) for row in read_declared(path, "rater type group a b c d rating"))


def read_clauses(path: PathLike, columns: str) -> dict[str, Ratings]:
    """Ratings of a verb against a landmark verb, each with the same subject and, if `columns` has one, object."""
    return _by_kind((_clause_item(row), row) for row in read_declared(path, columns))


def read_ratings(two_words: PathLike, three_words: PathLike) -> dict[str, Ratings]:
    """The ratings behind H14's tables."""
    pairs = read_two_words(two_words)
    triples = read_clauses(three_words, "rater verb subject object landmark rating level")
    return dict(sorted((pairs | triples).items()))


def for_phrases(vectors: Vectors) -> Vectors:
    """The vectors that a model's phrases are made from.

    A model of MS15 adds up the vectors of its semantic subspace, L2-normalised and then centred.
    """
    if "semantic" not in vectors.spaces:
        return vectors
    rows = unit(vectors.matrix("semantic"))
    return Vectors(vectors.words, rows - rows.mean(axis=0))


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return round(float(unit(a.astype(float)) @ unit(b.astype(float))), 9)


def _cluster(item: Item) -> str:
    """An item's resampling cluster. The sentences that try one pair of verbs are right or wrong together."""
    if item.kind in CLAUSES:
        return f"{item.first[1]} {item.second[1]}"
    return " ".join(item.first + item.second)


def _count_unknown(vectors: Vectors, kind: str, items: Ratings) -> int:
    tags = [tag for _, tag in PHRASES[kind][1]]
    phrases = [phrase for item in items for phrase in (item.first, item.second)]
    tagged = {pair for phrase in phrases for pair in zip(phrase, tags, strict=True)}
    return len([word for word, tag in tagged if vectors.find(word, tag) is None])


def _verb(vectors: Vectors, clause: tuple[str, ...]) -> np.ndarray:
    row = vectors.find(clause[1], "VB")
    return np.zeros_like(vectors.vectors[0]) if row is None else vectors.vectors[row]


def _rated_items(vectors: Vectors, items: Ratings, cosines: np.ndarray, to_landmark: bool) -> list[RatedItem]:
    def reading(words: tuple[str, ...], kind: str) -> str:
        if isinstance(vectors, ParsedVectors):
            return str(vectors.read_words(words, kind, strict=False))
        return " + ".join(word if word in vectors else "?" for word in words)

    rated_items = []
    for (item, rated), cosine in zip(items.items(), cosines, strict=True):
        mean_rating = float(np.mean([rating for _, rating in rated]))
        if to_landmark:
            second = item.second[1]
            row = vectors.find(second, "VB")
            second_reading = "?" if row is None else vectors.words[row]
        else:
            second = " ".join(item.second)
            second_reading = reading(item.second, item.kind)
        first_reading = reading(item.first, item.kind)
        rated_items.append(RatedItem(" ".join(item.first), second, mean_rating, cosine, first_reading, second_reading))
    return rated_items


def phrase_similarity(vectors: Vectors, ratings: dict[str, Ratings]) -> pd.DataFrame:
    """Rho per task, over all items. An out-of-vocabulary word adds nothing to its phrase, and is counted.

    `used` counts the items whose two phrases both have a vector. The others have the cosine 0.
    """
    space = vectors.meaning_space
    vectors = for_phrases(vectors)
    rows = []
    for kind, items in ratings.items():
        missing = _count_unknown(vectors, kind, items)
        clusters = [_cluster(item) for item in items]
        weights = unit_weights(clusters, seed=list(PHRASES).index(kind))  # the kinds share no items, so no draws either
        firsts = [vectors.compose(item.first, kind, strict=False) for item in items]
        seconds = [vectors.compose(item.second, kind, strict=False) for item in items]
        each_rating = [[rating for _, rating in rated] for rated in items.values()]
        if kind in CLAUSES:  # a clause is also compared with the bare landmark, and with the mean rating
            verbs = [_verb(vectors, item.first) for item in items]
            landmarks = [_verb(vectors, item.second) for item in items]
            tasks = {f"{kind}-{kind}": (firsts, seconds), f"{kind}-V": (firsts, landmarks), VERBS: (verbs, landmarks)}
            golds = {"": each_rating, "-averaged": [[float(np.mean(rated))] for rated in each_rating]}
        else:
            tasks = {kind: (firsts, seconds)}
            golds = {"": each_rating}
        for (task, sides), (ending, gold) in itertools.product(tasks.items(), golds.items()):
            compared = list(zip(*sides, strict=True))
            cosines = np.array([_cosine(a, b) for a, b in compared])
            estimates = spearman(cosines, gold, weights)
            used = len([a for a, b in compared if a.any() and b.any()])
            rows.append(score(task + ending, estimates, used, len(items), missing, len(set(clusters)), CORRELATION))
            if not ending and task != VERBS:  # the other rows have the same items
                rows[-1][ITEMS] = _rated_items(vectors, items, cosines, to_landmark=task.endswith("-V"))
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
