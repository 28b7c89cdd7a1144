"""How far each word has moved between two models, once their spaces are aligned."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.progress import log
from synsem.exchange.loading import vectors_checksum
from synsem.vectors.embedding import word_counts
from synsem.vectors.queries import Vectors

if TYPE_CHECKING:
    from synsem.io.containers import Paths

_ANCHORS = 5000  # the most frequent shared words, by which two spaces are aligned
_FEWEST = 10  # shared words
_FEWEST_PEERS, _MOST_PEERS = 40, 400  # words of like frequency, against which a word's move is judged
_LIKE = 0.5  # how far the logs of their counts may lie from the word's
_LEAST_SPREAD = 0.01  # smaller differences between distances mean nothing


class Moves(NamedTuple):
    """An entry for each shared word, with the changed ones first, and then in order of their scores."""

    words: list[str]
    changed: list[bool | None]  # None where there is no evidence either way
    scores: np.ndarray  # how unusual its move is, in the space where that is most so
    distances: np.ndarray  # 1 - cosine, as the mean over the spaces
    by_space: dict[str, np.ndarray]
    counts: np.ndarray  # a column for each model


def aligned_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """1 - cosine for each pair of rows, after the rotation that best matches the leading rows (orthogonal Procrustes).

    Each matrix is centred, since a direction that all its words share says nothing. Directions in which the two hardly
    agree are mostly noise, so each direction is weighted by their covariance in it. The widths may differ.
    """
    first, second = (unit(rows - rows[:_ANCHORS].mean(axis=0)) for rows in (unit(first), unit(second)))
    left, covariances, right = np.linalg.svd(first[:_ANCHORS].T @ second[:_ANCHORS], full_matrices=False)
    first, second = (unit(rows @ (axes * np.sqrt(covariances))) for rows, axes in ((first, left), (second, right.T)))
    return np.maximum(1 - np.einsum("wd,wd->w", first, second), 0)


def _scores(distances: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Standardise each distance among its peers, the words whose counts are most like its own.

    The peers' median, and their spread above it, ignore the few that have changed. The result is then multiplied by
    their median cosine. That is low for rare words, whose vectors are so noisy that even an unusual move says little.
    """
    pairs, pair_of = np.unique(np.log(counts).round(1), axis=0, return_inverse=True)
    jitter = np.random.default_rng(0).uniform(-1e-3, 1e-3, counts.shape)  # so that ties do not go by the alphabet
    gaps, peers = KDTree(np.log(counts) + jitter).query(pairs, range(1, min(_MOST_PEERS, len(counts)) + 1))
    near = (gaps < _LIKE) | (np.arange(peers.shape[1]) < _FEWEST_PEERS)
    median, high = np.nanpercentile(np.where(near, distances[peers], np.nan), [50, 84.13], axis=1)[:, pair_of.ravel()]
    return (distances - median) / np.maximum(high - median, _LEAST_SPREAD) * np.maximum(1 - median, 0)


def _went_on_from(later: Vectors, earlier: Vectors) -> bool:
    forebears = later.info.get("start_from", {}).get("vectors")
    return bool(forebears) and vectors_checksum(earlier) in forebears


def _content_words(model: Vectors, rows: np.ndarray) -> np.ndarray:
    """The shared nouns, verbs and adjectives. A PAS model never trains most other words, as no structure has them."""
    content = rows[[model.words[row].endswith(("_NN", "_VB", "_JJ")) for row in rows[:, 0]]]
    if len(content) < _FEWEST:
        raise SynsemError("The models share too few nouns, verbs and adjectives to align them. Train on more text.")
    if others := len(rows) - len(content):
        log.warning("Left out %s words that are no noun, verb or adjective.", f"{others:,}")
    return content


def _changed(words: list[str], models: Sequence[Vectors], texts: "Sequence[Paths] | None") -> list[bool | None]:
    if texts:
        from synsem.apps.changes import changed  # slow to import

        verdicts = changed(words, texts, models)
        log.warning("%s of %s words changed.", f"{verdicts.count(True):,}", f"{len(words):,}")
        return verdicts
    first, second = ((model.info.get("corpus", {}).get("digest"), model.info.get("start_from")) for model in models)
    if first[0] and first == second:
        log.warning("Both models were trained on the same text, so no word has changed.")
        return [False] * len(words)
    log.warning("Two models cannot tell a change from chance. To fill in `changed`, give --text-a and --text-b.")
    return [None] * len(words)


def compare(
    first: Vectors, second: Vectors, space: str = "full", min_count: int = 5, texts: "Sequence[Paths] | None" = None
) -> Moves:
    """The moves of the words that both models have. In the `full` space of split models, each half is aligned alone.

    `texts` are the two corpora that the models were trained on.
    """
    for place, model in (("first", first), ("second", second)):
        if space not in model.spaces:
            raise SynsemError(f"The {place} model has no {space} space. Compare the full spaces.")
    places = {word: row for row, word in reversed(list(enumerate(second.words)))}
    rows = np.array([(row, places[word]) for row, word in enumerate(first.words) if word in places], np.int64)
    if len(rows) < _FEWEST:
        raise SynsemError(
            f"The models share {len(rows)} words, too few to align them. "
            "They need the same language, and the words of a PAS model (lemma_TAG) match only those of another."
        )
    only = len(first) - len(rows), len(second) - len(rows)
    log.warning(
        "The models share %s words. %s are only in the first, and %s only in the second.",
        *map("{:,}".format, (len(rows), *only)),
    )
    if first.tables.composition is not None or second.tables.composition is not None:
        rows = _content_words(first, rows)
    counts = np.stack([word_counts(first)[rows[:, 0]], word_counts(second)[rows[:, 1]]], axis=1)
    order = np.argsort(-counts.min(axis=1), kind="stable")
    rows, counts = rows[order], counts[order]

    spaces = first.spaces[1:] if space == "full" and len(first.spaces) == len(second.spaces) > 1 else (space,)
    by_space = {one: aligned_distances(first.matrix(one)[rows[:, 0]], second.matrix(one)[rows[:, 1]]) for one in spaces}
    if len(rows) < 2 * (width := max(model.matrix(one).shape[1] for model in (first, second) for one in spaces)):
        log.warning("So few words in %d dimensions can be rotated to match too well, so distances will be low.", width)
    distances = np.mean(list(by_space.values()), axis=0)

    if _went_on_from(second, first) or _went_on_from(first, second):
        # The later counts include the earlier ones. A word moves with its new tokens, and is held by its old ones.
        in_each = evidence = np.stack([counts.min(axis=1), np.ptp(counts, axis=1)], axis=1)
    else:
        in_each, evidence = counts, 2 / (1 / counts).sum(axis=1, keepdims=True)  # noise falls with the harmonic mean
    if not len(kept := np.flatnonzero(in_each.min(axis=1) >= min_count)):
        raise SynsemError(f"No shared word occurs {min_count} times in each text. Lower --min-count.")
    if left_out := len(rows) - len(kept):
        log.warning("Left out %s words that are rarer than --min-count %d in one text.", f"{left_out:,}", min_count)
    scores = np.max([_scores(own[kept], evidence[kept]) for own in by_space.values()], axis=0)
    words = [first.words[row] for row in rows[kept, 0]]
    changed = _changed(words, (first, second), texts)
    order = np.lexsort((-scores, [not verdict for verdict in changed]))
    words, changed, kept = [words[place] for place in order], [changed[place] for place in order], kept[order]
    by_space = {name: own[kept] for name, own in by_space.items()}
    return Moves(words, changed, scores[order], distances[kept], by_space, counts[kept])
