"""Which words two texts use differently, by a permutation test.

Two models cannot tell this. Their vectors differ by chance too, and most of all for a word that comes in bursts. So
each text is cut into parts, and a word's contexts should differ more between the texts than between the parts of one.
Each permutation exchanges half of the two texts' parts.
"""

import functools
import itertools
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.progress import bar
from synsem.io.containers import Paths, paths
from synsem.pas.structures.sentences import is_parsed, read_sentences
from synsem.text.blocks import read_blocks
from synsem.text.reader import Reader
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors

_PARTS = 32  # of each text; long ones, so that one article or one author is not taken for many witnesses
_PERMUTATIONS = 100
_FALSE_POSITIVES = 2  # words that pass the threshold in a permutation, on average
_FEWEST_PARTS = 6  # that have a word, if it is to be judged
_LEAST_THRESHOLD = 3.0  # standard deviations; a few words, or one text given twice, give no useful null distribution
_MOST_USES = 2000  # of one word
_WINDOW = np.r_[-10:0, 1:11]
_NEARNESS = (np.abs(_WINDOW) ** -0.5).astype(np.float32)
_HALF_WEIGHT = 1e-3  # SIF weighting: a context word with this share of the texts counts half
_NEIGHBOUR = 0.4  # the length of each direct neighbour's vector, beside that of the whole window
_MIN_COUNT, _CONTEXT_WORDS = 5, 50_000  # a rarer context word has no vector
_FEATURES = 3000  # the most frequent words, which are the columns of the PPMI matrix
_CONTEXT_SMOOTHING = 0.75  # the power of the columns' counts (Levy, Goldberg and Dagan 2015)
_SIZE_RATIO = 1.25  # a text that is larger or smaller than a model's corpus by this factor is not that corpus


def _tokens(text: Paths, model: Vectors, options: dict[str, Any]) -> Iterator[Iterable[str]]:
    """The words of a model's text, a stretch at a time."""
    with Reader(**options) as reader:
        if isinstance(model, ParsedVectors) and is_parsed(text, **options):
            yield from ([word.token for word in sentence.words] for sentence in read_sentences(text, reader))
        else:
            yield from (block.tokens.decode().split() for block in read_blocks(text, reader))


def _numbered(texts: Sequence[Paths], models: Sequence[Vectors]) -> tuple[dict[str, int], list[np.ndarray]]:
    """A number for each word, and each text as such numbers. Both are tokenised alike, and spelt as the first model."""
    numbers: dict[str, int] = {}
    tokenising: dict[str, Any] = {}
    for model in reversed(models):  # so the first model's settings win
        tokenising |= {name: model.info[name] for name in ("tokeniser", "lowercase") if name in model.info}

    @functools.cache
    def number(token: str) -> int:
        row = models[0].find(token)
        return numbers.setdefault(token if row is None else models[0].words[row], len(numbers))

    both = []
    for text, model in zip(texts, models, strict=True):
        options = model.info.get("reading", {}) | tokenising | {"language": model.language}
        tokens = array("i", map(number, itertools.chain.from_iterable(_tokens(text, model, options))))
        trained = model.info.get("corpus", {}).get("tokens", len(tokens))
        if not tokens or not 1 / _SIZE_RATIO < len(tokens) / trained < _SIZE_RATIO:
            raise SynsemError(
                f"{', '.join(paths(text))} has {len(tokens):,} words, and its model was trained on {trained:,}. "
                "Give each model's own text."
            )
        both.append(np.asarray(tokens))
    return numbers, both


def _context_vectors(tokens: np.ndarray, counts: np.ndarray, reach: int, dim: int) -> np.ndarray:
    """A vector for each word that has a count, by the SVD of its PPMI with frequent words nearby.

    They come from both texts at once. A model's own vectors would fit its text better, which would bias the test.
    The last row is zero, and stands for all rarer words.
    """
    shape = len(counts), min(len(counts), _FEATURES)
    pairs = sparse.csr_array(shape, dtype=np.float32)
    for gap in range(1, reach + 1):
        for words, features in ((tokens[gap:], tokens[:-gap]), (tokens[:-gap], tokens[gap:])):
            kept = (words < shape[0]) & (features < shape[1])
            pairs += sparse.csr_array((np.ones(kept.sum(), np.float32), (words[kept], features[kept])), shape)
    word_totals = pairs.sum(axis=1)
    feature_totals = pairs.sum(axis=0) ** _CONTEXT_SMOOTHING
    pairs = pairs.tocoo()
    pmi = np.log(pairs.data * feature_totals.sum() / word_totals[pairs.row] / feature_totals[pairs.col])
    pairs.data = np.maximum(pmi, 0)
    left, values, _ = randomized_svd(pairs.tocsr(), dim, n_iter=2, random_state=0)
    vectors = unit(left * np.sqrt(values))
    vectors = unit(vectors - np.average(vectors, axis=0, weights=np.sqrt(counts)))
    return np.pad(vectors, ((0, 1), (0, 0))).astype(np.float32)


def _contexts(tokens: np.ndarray, counts: np.ndarray, parts: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Gives a vector for each of some uses of one word: the topic of its window, and the kinds of its two neighbours.

    The mean topic of its part is taken out, since all the words there share it. `counts` are in falling order.
    """
    counts = counts[counts >= _MIN_COUNT][:_CONTEXT_WORDS]
    topics = _context_vectors(tokens, counts, reach=5, dim=100)
    kinds = _NEIGHBOUR * _context_vectors(tokens, counts, reach=1, dim=50)
    topics[:-1] *= (_HALF_WEIGHT / (_HALF_WEIGHT + counts / len(tokens)))[:, None]
    rare = len(counts)  # the row that stands for all rare words
    middle = len(_WINDOW) // 2
    in_parts = np.split(np.minimum(tokens, rare), np.searchsorted(parts, range(1, 2 * _PARTS)))
    word_shares = [np.bincount(part, minlength=rare + 1) / max(len(part), 1) for part in in_parts]
    part_topics = np.array(word_shares, np.float32) @ topics

    def vectors(places: np.ndarray) -> np.ndarray:
        near = tokens.take(places[:, None] + _WINDOW, mode="clip")
        near[(near > rare) | (near == tokens[places[0]])] = rare
        topic = unit(_NEARNESS @ topics[near] - _NEARNESS.sum() * part_topics[parts[places]])
        return np.hstack([topic, kinds[near[:, middle - 1]], kinds[near[:, middle]]])

    return vectors


def separation(points: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """How far each row of `sides`, which has 0 or 1 for each point, separates the points, in standard deviations.

    It sums the cosines within the two groups, less those between them. Over all ways to group the points, that sum is
    close to a chi-squared variable with the same three moments, whose cube root is normal (Wilson and Hilferty).
    """
    size = len(points)
    points = unit(points - points.mean(axis=0))
    cosines = (points @ points.T).astype(np.float64)
    np.fill_diagonal(cosines, 0)
    means = cosines.sum(axis=1) / (size - 2)
    cosines += cosines.sum() / (size - 1) / (size - 2) - means - means[:, None]  # now each row sums to zero
    np.fill_diagonal(cosines, 0)
    signs = unit(sides - sides.mean(axis=1, keepdims=True)) * np.sqrt(size)
    deviation = max(np.sqrt(2 * np.square(cosines).sum()), 1e-6)
    skew = max(8 * (cosines @ cosines * cosines).sum() / deviation**3, 0.05)
    sums = (signs @ cosines * signs).sum(axis=1) / deviation
    return (np.cbrt(1 + sums * skew / 2) - 1) * 6 / skew + skew / 6


def _part_numbers(texts: list[np.ndarray]) -> np.ndarray:
    """The part that each token lies in. The second text's parts follow the first's."""
    numbers = []
    for side, text in enumerate(texts):
        within_text = np.arange(len(text)) * _PARTS // len(text)
        numbers.append((within_text + side * _PARTS).astype(np.int8))
    return np.concatenate(numbers)


def _permuted_sides() -> np.ndarray:
    """The text, 0 or 1, that each part counts for. The first row is the truth, and each other row is a permutation."""
    half_of_the_parts = np.tile(np.arange(_PARTS) % 2, (_PERMUTATIONS, 1))
    exchanged = np.random.default_rng(0).permuted(half_of_the_parts, axis=1)
    first_text = np.vstack([np.zeros(_PARTS), exchanged])
    return np.hstack([first_text, 1 - first_text])


def changed(words: Sequence[str], texts: Sequence[Paths], models: Sequence[Vectors]) -> list[bool | None]:
    """For each word, whether the texts differ in its use by more than a permutation does for nearly any word.

    A word that is in too few parts to tell gets None.
    """
    numbers, both = _numbered(texts, models)
    parts = _part_numbers(both)
    tokens = np.concatenate(both)
    counts = np.bincount(tokens)
    ranks = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    tokens, counts = ranks[tokens], np.sort(counts)[::-1]
    if counts[0] < _FEWEST_PARTS:
        return [None] * len(words)
    contexts = _contexts(tokens, counts, parts)
    places_by_rank = np.split(np.argsort(tokens, kind="stable"), np.cumsum(counts))
    sides = _permuted_sides()

    def word_scores(word: str) -> np.ndarray | None:
        if word not in numbers:
            return None
        places = places_by_rank[ranks[numbers[word]]]
        places = places[:: 1 + len(places) // _MOST_USES]
        own_parts, starts, sizes = np.unique(parts[places], return_index=True, return_counts=True)
        is_in_both_texts = own_parts[0] < _PARTS <= own_parts[-1]
        if len(own_parts) < _FEWEST_PARTS or not is_in_both_texts:
            return None
        part_means = np.add.reduceat(contexts(places), starts) / sizes[:, None]
        return separation(part_means, sides[:, own_parts])

    scores = np.full((len(words), len(sides)), -np.inf)
    with bar("Comparing", total=len(words), unit=" words") as progress:
        for row, word in enumerate(words):
            own_scores = word_scores(word)
            if own_scores is not None:
                scores[row] = own_scores
            progress.update()
    null_scores = np.sort(scores[:, 1:], axis=None)
    highest = null_scores[-_FALSE_POSITIVES * _PERMUTATIONS :]
    threshold = max(float(highest[0]), _LEAST_THRESHOLD)
    return [None if score == -np.inf else score > threshold for score in scores[:, 0].tolist()]
