"""Thematic fit: people's ratings of how well a noun suits a verb as its subject or object.

The sets are SP-10K (Zhang et al. 2019), and those of Padó (2007), McRae et al. (1998) and Greenberg et al. (2015).
A hash puts half of SP-10K's verbs in its development part. Each row has a baseline that counts the pair in the corpus.
"""

import csv
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.evaluation.bootstrap import CORRELATION, score, spearman, unit_weights
from synsem.evaluation.tasks import Task
from synsem.io.streams import read_lines
from synsem.io.tables import is_number, read_declared
from synsem.pas.plausibility import OBJECT, SUBJECT, VERB, Scorer
from synsem.vectors.pas import PasVectors, require_pas
from synsem.vectors.queries import Vectors

_ROLES = {"A0": SUBJECT, "A1": OBJECT}  # a few items have other roles, which the models lack


class Item(NamedTuple):
    verb: str
    noun: str
    role: int
    rating: float


def _read_sp10k(path: PathLike, role: int) -> list[Item]:
    rows = read_declared(path, "verb noun rating")
    return [Item(row["verb"], row["noun"], role, float(row["rating"])) for row in rows]


def _read_roles(path: PathLike) -> list[Item]:
    items = []
    for name, number, line in read_lines(path):
        if number == 1 or not line.strip():  # the first line is the header
            continue
        cells = next(csv.reader([line]))
        if len(cells) != len(Item._fields) or not is_number(cells[-1]):
            raise SynsemError(
                f"{name}, line {number}: expected a verb, noun, role and rating, and found {line[:80]!r}. "
                "Use the file as its authors publish it."
            )
        verb, noun, role, rating = cells
        if role in _ROLES:
            items.append(Item(verb, noun, _ROLES[role], float(rating)))
    return items


def is_development(verb: str) -> bool:
    return zlib.crc32(verb.encode()) % 2 == 0


def _predictions(model: PasVectors, scorer: Scorer, items: list[Item]) -> np.ndarray:
    """Each item's score, or NaN if the model lacks its verb or its noun."""
    rows = np.array([(model.find(item.verb, "VB"), model.find(item.noun, "NN")) for item in items], float).reshape(
        -1, 2
    )
    known = ~np.isnan(rows).any(axis=1)
    roles = np.array([item.role for item in items])
    predictions = np.full(len(items), np.nan)
    for role in _ROLES.values():
        chosen = known & (roles == role)
        verbs, nouns = rows[chosen].astype(np.int64).T
        predictions[chosen] = scorer.scores(role, nouns, {VERB: verbs})
    return predictions


def _rows(model: PasVectors, name: str, items: list[Item]) -> Iterator[dict[str, Any]]:
    """Rho over all the items, and then over the pairs that the corpus has and those that it lacks.

    An item with an out-of-vocabulary word gets the model's median score, and the count 0. Counting gives all unseen
    pairs the same score, so it has no row for those.
    """
    by_model = _predictions(model, model.scorer, items)
    known = ~np.isnan(by_model)
    by_model[~known] = np.median(by_model[known]) if known.any() else 0
    by_counting = np.nan_to_num(_predictions(model, model.pairs, items))
    verbs = np.array([item.verb for item in items])
    weights = unit_weights(verbs.tolist())
    ratings = [[item.rating] for item in items]

    def row(metric: str, method: str, predictions: np.ndarray, chosen: np.ndarray) -> dict[str, Any]:
        estimates = spearman(np.where(chosen, predictions.round(6), np.nan), ratings, weights)
        used, total = (chosen & known).sum(), chosen.sum()
        units = len(set(verbs[chosen]))
        return score(metric, estimates, used, total, total - used, units, CORRELATION) | {"method": method}

    everything, seen = np.ones(len(items), bool), by_counting > 0
    yield row(name, "plausibility", by_model, everything)
    yield row(f"{name}-counting", "counting", by_counting, everything)
    yield row(f"{name}-seen", "plausibility", by_model, seen)
    yield row(f"{name}-seen-counting", "counting", by_counting, seen)
    yield row(f"{name}-unseen", "plausibility", by_model, ~seen)


def _score(vectors: Vectors, sp10k_objects: PathLike, sp10k_subjects: PathLike, **others: PathLike) -> pd.DataFrame:
    model = require_pas(vectors, "thematic-fit")
    sp10k = {"objects": _read_sp10k(sp10k_objects, OBJECT), "subjects": _read_sp10k(sp10k_subjects, SUBJECT)}
    sets = {f"sp10k-{role}": [item for item in items if not is_development(item.verb)] for role, items in sp10k.items()}
    sets |= {name: _read_roles(path) for name, path in others.items()}
    sets |= {
        f"sp10k-{role}-dev": [item for item in items if is_development(item.verb)] for role, items in sp10k.items()
    }
    return pd.DataFrame([row for name, items in sets.items() for row in _rows(model, name, items)])


_SETS = ("sp10k-objects", "sp10k-subjects", "pado", "mcrae", "greenberg")
_DATA = {name.replace("-", "_"): name for name in _SETS}
_HEADLINE = tuple(metric for name in _SETS for metric in (name, f"{name}-counting"))
TASK = Task("thematic-fit", _score, _DATA, "verbs", _HEADLINE)
