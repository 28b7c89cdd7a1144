"""How far each word has moved between two models, once their spaces are aligned."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.progress import log
from synsem.exchange.loading import vectors_checksum
from synsem.vectors.pas import PasVectors
from synsem.vectors.queries import Vectors

if TYPE_CHECKING:
    from synsem.apps.word_uses import WordUses
    from synsem.io.containers import Paths

_ANCHORS = 5000  # the most frequent shared words, by which two spaces are aligned
_FEWEST = 10  # shared words
_FEWEST_PEERS, _MOST_PEERS = 40, 400  # words of like frequency, against which a word's move is judged
_LIKE = 0.5  # how far the logs of their counts may lie from the word's
_LEAST_DEVIATION = 0.01  # smaller differences between distances mean nothing
_ONE_SIGMA = 84.13  # the percentile of a normal distribution that lies one standard deviation above its median
_WORDS_PER_DIMENSION = 2  # with fewer, a rotation can match unrelated vectors
_CONTENT_TAGS = ("_NN", "_VB", "_JJ")


class Moves(NamedTuple):
    """An entry for each shared word, with the changed ones first, and then in order of effect and of score."""

    words: list[str]
    changed: list[bool | None]  # None where there is no evidence either way
    scores: np.ndarray  # how unusual its move is, in the space where that is most so
    distances: np.ndarray  # 1 - cosine, as the mean over the spaces
    by_space: dict[str, np.ndarray]
    counts: np.ndarray  # a column for each model
    effects: np.ndarray  # how far its uses differ between the texts, or NaN
    uses: "WordUses | None"  # if the texts were given


def _prepared(rows: np.ndarray) -> np.ndarray:
    """Centred rows of length 1. If they are few, only their leading principal components are kept."""
    rows = unit(rows)
    rows = unit(rows - rows[:_ANCHORS].mean(axis=0))
    most_dimensions = len(rows) // _WORDS_PER_DIMENSION
    if rows.shape[1] <= most_dimensions:
        return rows
    _, _, components = np.linalg.svd(rows, full_matrices=False)
    return unit(rows @ components[:most_dimensions].T)


def aligned_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """1 - cosine for each pair of rows, after the rotation that best matches the leading rows (orthogonal Procrustes).

    Each matrix is centred, since a direction that all its words share says nothing. Directions in which the two hardly
    agree are mostly noise, so each direction is weighted by their covariance in it. The widths may differ.
    """
    first, second = _prepared(first), _prepared(second)
    left, covariances, right = np.linalg.svd(first[:_ANCHORS].T @ second[:_ANCHORS], full_matrices=False)
    first = unit(first @ (left * np.sqrt(covariances)))
    second = unit(second @ (right.T * np.sqrt(covariances)))
    return np.maximum(1 - np.einsum("wd,wd->w", first, second), 0)


def _scores(distances: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Standardise each distance among its peers, the words whose counts are most like its own.

    The peers' median, and their deviation above it, ignore the few that have changed. The result is then multiplied by
    their median cosine. That is low for rare words, whose vectors are so noisy that even an unusual move says little.
    """
    log_counts = np.log(counts)
    bands, band_of_word = np.unique(log_counts.round(1), axis=0, return_inverse=True)
    jitter = np.random.default_rng(0).uniform(-1e-3, 1e-3, counts.shape)  # so that ties do not go by the alphabet
    peer_count = min(_MOST_PEERS, len(counts))
    gaps, peers = KDTree(log_counts + jitter).query(bands, range(1, peer_count + 1))
    is_near = (gaps < _LIKE) | (np.arange(peer_count) < _FEWEST_PEERS)
    peer_distances = np.where(is_near, distances[peers], np.nan)
    median, high = np.nanpercentile(peer_distances, [50, _ONE_SIGMA], axis=1)[:, band_of_word.ravel()]
    deviation = np.maximum(high - median, _LEAST_DEVIATION)
    median_cosine = np.maximum(1 - median, 0)
    return (distances - median) / deviation * median_cosine


def _continues(later: Vectors, earlier: Vectors) -> bool:
    """Whether one model was made by continuing to train the other."""
    ancestors = later.info.get("start_from", {}).get("vectors")
    return bool(ancestors) and vectors_checksum(earlier) in ancestors


def _content_words(model: Vectors, rows: np.ndarray) -> np.ndarray:
    """The shared nouns, verbs and adjectives. A PAS model never trains most other words, as no structure has them."""
    is_content = [model.words[row].endswith(_CONTENT_TAGS) for row in rows[:, 0]]
    content = rows[is_content]
    if len(content) < _FEWEST:
        raise SynsemError("The models share too few nouns, verbs and adjectives to align them. Train on more text.")
    if len(content) < len(rows):
        log.warning("Left out %s words that are no noun, verb or adjective.", f"{len(rows) - len(content):,}")
    return content


def _shared_rows(first: Vectors, second: Vectors) -> np.ndarray:
    """For each word to compare, its row in each model."""
    second_rows = {word: row for row, word in reversed(list(enumerate(second.words)))}
    shared = [(row, second_rows[word]) for row, word in enumerate(first.words) if word in second_rows]
    if len(shared) < _FEWEST:
        raise SynsemError(
            f"The models share {len(shared)} words, too few to align them. "
            "They need the same language, and the words of a PAS model (lemma_TAG) match only those of another."
        )
    log.warning(
        "The models share %s words. %s are only in the first, and %s only in the second.",
        f"{len(shared):,}",
        f"{len(first) - len(shared):,}",
        f"{len(second) - len(shared):,}",
    )
    rows = np.array(shared, np.int64)
    if isinstance(first, PasVectors) or isinstance(second, PasVectors):
        return _content_words(first, rows)
    return rows


def _have_one_corpus(first: Vectors, second: Vectors) -> bool:
    digest = first.info.get("corpus", {}).get("digest")
    if not digest or digest != second.info.get("corpus", {}).get("digest"):
        return False
    return first.info.get("start_from") == second.info.get("start_from")


def _by_texts(
    words: list[str], texts: "Sequence[Paths]", models: Sequence[Vectors]
) -> "tuple[WordUses, list[bool | None], np.ndarray]":
    """The texts' uses, and each word's verdict and effect."""
    from synsem.apps.changes import find_changes  # these are slow to import
    from synsem.apps.word_uses import WordUses

    uses = WordUses(texts, models)
    changes = find_changes(words, uses)
    log.warning(
        "%s of %s words changed. %s differ by more than chance, and a change also needs an effect above %.2f.",
        f"{changes.changed.count(True):,}",
        f"{len(words):,}",
        f"{changes.real:,}",
        changes.least_effect,
    )
    return uses, changes.changed, changes.effects


def _without_texts(first: Vectors, second: Vectors) -> bool | None:
    """The verdict on every word."""
    if _have_one_corpus(first, second):
        log.warning("Both models were trained on the same text, so no word has changed.")
        return False
    log.warning("Two models cannot tell a change from chance. To fill in `changed`, give --text-a and --text-b.")
    return None


def compare(
    first: Vectors, second: Vectors, space: str = "full", min_count: int = 5, texts: "Sequence[Paths] | None" = None
) -> Moves:
    """The moves of the words that both models have. If both have subspaces, `full` aligns each subspace alone.

    `texts` are the two corpora that the models were trained on.
    """
    for place, model in (("first", first), ("second", second)):
        if space not in model.spaces:
            raise SynsemError(f"The {place} model has no {space} space. Compare the full spaces.")
    rows = _shared_rows(first, second)
    counts = np.stack([first.estimated_counts()[rows[:, 0]], second.estimated_counts()[rows[:, 1]]], axis=1)
    frequent_first = np.argsort(-counts.min(axis=1), kind="stable")
    rows, counts = rows[frequent_first], counts[frequent_first]

    both_have_subspaces = "semantic" in first.spaces and "semantic" in second.spaces
    spaces = ("semantic", "syntactic") if space == "full" and both_have_subspaces else (space,)
    by_space = {}
    for name in spaces:
        by_space[name] = aligned_distances(first.matrix(name)[rows[:, 0]], second.matrix(name)[rows[:, 1]])
    distances = np.mean(list(by_space.values()), axis=0)

    if _continues(second, first) or _continues(first, second):
        # The later counts include the earlier ones. A word moves with its new tokens, and is held by its old ones.
        text_counts = np.stack([counts.min(axis=1), np.ptp(counts, axis=1)], axis=1)
        evidence = text_counts
    else:
        text_counts = counts
        evidence = 2 / (1 / counts).sum(axis=1, keepdims=True)  # noise falls with the harmonic mean
    kept = np.flatnonzero(text_counts.min(axis=1) >= min_count)
    if len(kept) == 0:
        raise SynsemError(f"No shared word occurs {min_count} times in each text. Lower --min-count.")
    if len(kept) < len(rows):
        left_out = f"{len(rows) - len(kept):,}"
        log.warning("Left out %s words that are rarer than --min-count %d in one text.", left_out, min_count)

    scores = np.max([_scores(own[kept], evidence[kept]) for own in by_space.values()], axis=0)
    words = [first.words[row] for row in rows[kept, 0]]
    if texts:
        uses, changed, effects = _by_texts(words, texts, (first, second))
    else:
        uses, changed, effects = None, [_without_texts(first, second)] * len(words), np.full(len(words), np.nan)
    is_unchanged = np.array([not verdict for verdict in changed])
    order = np.lexsort((-scores, -effects, is_unchanged))  # NaN goes last
    listed = kept[order]
    return Moves(
        words=[words[place] for place in order],
        changed=[changed[place] for place in order],
        scores=scores[order],
        distances=distances[listed],
        by_space={name: own[listed] for name, own in by_space.items()},
        counts=counts[listed],
        effects=effects[order],
        uses=uses,
    )
