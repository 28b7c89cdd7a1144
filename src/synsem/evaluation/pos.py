"""Part-of-speech induction (MS15 section 5.2): cosine k-means, scored many-to-one over tokens."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.evaluation.bootstrap import PERCENT, item_weights, ratio, score
from synsem.io import containers, streams
from synsem.vectors.queries import Vectors

CLUSTERS, ITERATIONS = 45, 100
_JOURNAL = re.compile(r"(^|[/:])wsj_[^/]*$", re.IGNORECASE)
_LEAF = re.compile(r"\(([^\s()]+)\s+([^\s()]+)\)")


def read_treebank(path: PathLike) -> pd.DataFrame:
    """Counts per lower-cased word (rows) and tag (columns), from the `.mrg` files in a zip or folder.

    The usual benchmark is the Wall Street Journal. So where there are `wsj_*.mrg` files, the others are left out, such
    as Treebank-3's Brown, Switchboard and ATIS parts.
    """
    journal: Counter[tuple[str, str]] = Counter()
    rest: Counter[tuple[str, str]] = Counter()
    for name, chunks in containers.members(path):
        if ".mrg" in name.lower().rpartition("/")[2]:
            text = "".join(streams.decode(name, chunks))
            part = journal if _JOURNAL.search(name) else rest
            part.update((word.lower(), tag) for tag, word in _LEAF.findall(text) if tag != "-NONE-")
    counts = journal or rest
    if not counts:
        raise SynsemError(
            f"{path} holds no bracketed trees in .mrg files. Name the folder that has them: `parsed/mrg/wsj` in "
            "Treebank-3, or `combined` in Treebank-2 and in NLTK's sample."
        )
    if journal and rest:
        log.warning("Using the Wall Street Journal in %s, and leaving out %s other tokens.", path, f"{rest.total():,}")
    return pd.Series(counts).unstack(fill_value=0).sort_index()


def cosine_kmeans(points: np.ndarray, clusters: int, generator: np.random.Generator) -> np.ndarray:
    """A cluster per point. It starts from distinct points, so with too few of those, each is a cluster."""
    points = unit(points)
    distinct = list({point.tobytes(): row for row, point in enumerate(points)}.values())
    centres = points[generator.choice(distinct, min(clusters, len(distinct)), replace=False)]
    labels = np.full(len(points), -1)
    for _ in range(ITERATIONS):
        before, labels = labels, (points @ centres.T).argmax(axis=1)
        if (before == labels).all():
            break
        members = labels == np.arange(len(centres))[:, None]
        centres = np.where(members.any(axis=1, keepdims=True), unit(members.astype(points.dtype) @ points), centres)
    return labels


def many_to_one(labels: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Per word, how many of its tokens have the most frequent tag of its cluster."""
    table = np.zeros((labels.max() + 1, counts.shape[1]))
    np.add.at(table, labels, counts)
    return counts[np.arange(len(counts)), table.argmax(axis=1)[labels]]


def pos_induction(vectors: Vectors, treebank: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Accuracy in percent, from the syntactic subspace if there is one. Replicates resample word types.

    `pos` is over the tokens that have a vector. In `pos_all` the rest (punctuation, numbers and out-of-vocabulary
    words, unless the tokeniser kept them) form one more cluster.
    """
    found = [vectors.find(word) for word in treebank.index]
    rows = np.array([-1 if row is None else row for row in found])
    known = rows >= 0
    counts = treebank.to_numpy()
    labels = np.full(len(rows), CLUSTERS)
    space = "syntactic" if "syntactic" in vectors.spaces else "full"
    if known.any():
        points = vectors.matrix(space)[rows[known]]
        labels[known] = cosine_kmeans(points, CLUSTERS, np.random.default_rng(seed))
    right = many_to_one(labels, counts)
    tokens = counts.sum(axis=1)
    weights = item_weights(len(rows))
    scores = []
    for metric, among in (("pos", known), ("pos_all", np.ones_like(known))):
        estimates = 100 * ratio(weights @ np.where(among, right, 0), weights @ np.where(among, tokens, 0))
        scores.append(score(metric, estimates, tokens[among].sum(), tokens.sum(), (~known).sum(), among.sum(), PERCENT))
    return pd.DataFrame(scores).assign(method="k-means", space=space)
