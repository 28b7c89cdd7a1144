"""Which words two texts use differently, by more than controls of the same size do.

Two models cannot tell this. Their vectors differ by chance too, and most of all for a word that comes in bursts. So
each text is cut into parts, and a word's contexts should differ more between the texts than between the parts of one.
A control is the same two texts with half of their parts exchanged.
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
from synsem.vectors.lookup import WordVectors

_PARTS = 32  # of each text; long ones, so that one article or one author is not taken for many witnesses
_CONTROLS = 100
_FALSE_ALARMS = 2  # words of a control that pass the level, on average
_FEWEST_PARTS = 6  # that have a word, if it is to be judged
_LEAST_LEVEL = 3.0  # standard deviations; a few words, or one text given twice, leave the controls too little to go by
_MOST_USES = 2000  # of one word
_WINDOW = np.r_[-10:0, 1:11]
_NEARNESS = (np.abs(_WINDOW) ** -0.5).astype(np.float32)
_HALF_WEIGHT = 1e-3  # a context word with this share of the texts counts half
_NEIGHBOUR = 0.4  # the length of each direct neighbour's vector, beside that of the whole window
_MIN_COUNT, _CONTEXT_WORDS, _FEATURES = 5, 50_000, 3000


def _tokens(text: Paths, model: WordVectors, options: dict[str, Any]) -> Iterator[Iterable[str]]:
    """The words of a model's text, a stretch at a time."""
    with Reader(**options) as reader:
        if model.tables.lemmas is not None and is_parsed(text, **options):
            yield from ([word.token for word in sentence.words] for sentence in read_sentences(text, reader))
        else:
            yield from (block.tokens.decode().split() for block in read_blocks(text, reader))


def _numbered(texts: Sequence[Paths], models: Sequence[WordVectors]) -> tuple[dict[str, int], list[np.ndarray]]:
    """A number for each word, and each text as such numbers. Both are tokenised alike, and spelt as the first model."""
    numbers: dict[str, int] = {}
    tokenising = {name: m.info[name] for m in models[::-1] for name in ("tokeniser", "lowercase") if name in m.info}

    @functools.cache
    def number(token: str) -> int:
        row = models[0].find(token)
        return numbers.setdefault(token if row is None else models[0].words[row], len(numbers))

    both = []
    for text, model in zip(texts, models, strict=True):
        options = model.info.get("reading", {}) | tokenising | {"language": model.language}
        tokens = array("i", map(number, itertools.chain.from_iterable(_tokens(text, model, options))))
        trained = model.info.get("corpus", {}).get("tokens", len(tokens))
        if not tokens or not 0.8 < len(tokens) / trained < 1.25:
            raise SynsemError(
                f"{', '.join(paths(text))} has {len(tokens):,} words, and its model was trained on {trained:,}. "
                "Give each model's own text."
            )
        both.append(np.asarray(tokens))
    return numbers, both


def _context_vectors(tokens: np.ndarray, counts: np.ndarray, reach: int, dim: int) -> np.ndarray:
    """A vector for each word that has a count, from its positive mutual information with frequent words nearby.

    They come from both texts at once. A model's own vectors would fit its text better than the other, and no control.
    The last row is zero, and stands for all rarer words.
    """
    shape = len(counts), min(len(counts), _FEATURES)
    pairs = sparse.csr_array(shape, dtype=np.float32)
    for gap in range(1, reach + 1):
        for words, features in ((tokens[gap:], tokens[:-gap]), (tokens[:-gap], tokens[gap:])):
            kept = (words < shape[0]) & (features < shape[1])
            pairs += sparse.csr_array((np.ones(kept.sum(), np.float32), (words[kept], features[kept])), shape)
    pairs, of_word, of_feature = pairs.tocoo(), pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    pairs.data = np.maximum(np.log(pairs.data * of_feature.sum() / of_word[pairs.row] / of_feature[pairs.col]), 0)
    left, values, _ = randomized_svd(pairs.tocsr(), dim, n_iter=2, random_state=0)
    vectors = unit(left * np.sqrt(values))
    vectors = unit(vectors - np.average(vectors, axis=0, weights=np.sqrt(counts)))
    return np.pad(vectors, ((0, 1), (0, 0))).astype(np.float32)


def _contexts(tokens: np.ndarray, counts: np.ndarray, parts: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Gives a vector for each of some uses of one word: the topic of its window, and the kinds of its two neighbours.

    The mean topic of its part is taken out, since all the words there share it. `counts` are in falling order.
    """
    counts = counts[counts >= _MIN_COUNT][:_CONTEXT_WORDS]
    topics, kinds = _context_vectors(tokens, counts, 5, 100), _NEIGHBOUR * _context_vectors(tokens, counts, 1, 50)
    topics[:-1] *= (_HALF_WEIGHT / (_HALF_WEIGHT + counts / len(tokens)))[:, None]
    rare, middle = len(counts), len(_WINDOW) // 2
    in_parts = np.split(np.minimum(tokens, rare), np.searchsorted(parts, range(1, 2 * _PARTS)))
    usual = np.array([np.bincount(own, minlength=rare + 1) / max(len(own), 1) for own in in_parts], np.float32) @ topics

    def vectors(places: np.ndarray) -> np.ndarray:
        near = tokens.take(places[:, None] + _WINDOW, mode="clip")
        near[(near > rare) | (near == tokens[places[0]])] = rare
        topic = unit(_NEARNESS @ topics[near] - _NEARNESS.sum() * usual[parts[places]])
        return np.hstack([topic, kinds[near[:, middle - 1]], kinds[near[:, middle]]])

    return vectors


def separation(points: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """How far each row of `sides`, which has 0 or 1 for each point, parts the points, in standard deviations.

    It sums the cosines within the two groups, less those between them. Over all ways to part the points, that sum is
    close to a chi-squared variable with the same three moments, whose cube root is normal (Wilson and Hilferty).
    """
    size, points = len(points), unit(points - points.mean(axis=0))
    cosines = (points @ points.T).astype(np.float64)
    np.fill_diagonal(cosines, 0)
    means = cosines.sum(axis=1) / (size - 2)
    cosines += cosines.sum() / (size - 1) / (size - 2) - means - means[:, None]  # now each row sums to zero
    np.fill_diagonal(cosines, 0)
    signs = unit(sides - sides.mean(axis=1, keepdims=True)) * np.sqrt(size)
    spread = max(np.sqrt(2 * np.square(cosines).sum()), 1e-6)
    skew = max(8 * (cosines @ cosines * cosines).sum() / spread**3, 0.05)
    sums = (signs @ cosines * signs).sum(axis=1) / spread
    return (np.cbrt(1 + sums * skew / 2) - 1) * 6 / skew + skew / 6


def changed(words: Sequence[str], texts: Sequence[Paths], models: Sequence[WordVectors]) -> list[bool | None]:
    """For each word, whether the texts differ in its use by more than a control does for nearly any word.

    A word that is in too few parts to tell gets None.
    """
    numbers, both = _numbered(texts, models)
    parts = np.concatenate(
        [(np.arange(len(own)) * _PARTS // len(own) + side * _PARTS).astype(np.int8) for side, own in enumerate(both)]
    )
    counts = np.bincount(tokens := np.concatenate(both))
    ranks = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    tokens, counts = ranks[tokens], np.sort(counts)[::-1]
    if counts[0] < _FEWEST_PARTS:
        return [None] * len(words)
    contexts = _contexts(tokens, counts, parts)
    uses = np.split(np.argsort(tokens, kind="stable"), np.cumsum(counts))

    exchanged = np.random.default_rng(0).permuted(np.tile(np.arange(_PARTS) % 2, (_CONTROLS, 1)), axis=1)
    exchanged = np.vstack([np.zeros(_PARTS), exchanged])  # the first row leaves the texts as they are
    sides, scores = np.hstack([exchanged, 1 - exchanged]), np.full((len(words), 1 + _CONTROLS), -np.inf)
    with bar("Comparing", total=len(words), unit=" words") as progress:
        for row, word in enumerate(words):
            places = uses[ranks[numbers[word]] if word in numbers else -1]
            places = places[:: 1 + len(places) // _MOST_USES]
            own, starts, sizes = np.unique(parts[places], return_index=True, return_counts=True)
            if len(own) >= _FEWEST_PARTS and own[0] < _PARTS <= own[-1]:
                scores[row] = separation(np.add.reduceat(contexts(places), starts) / sizes[:, None], sides[:, own])
            progress.update()
    level = max(float(np.sort(scores[:, 1:], axis=None)[-_FALSE_ALARMS * _CONTROLS :][0]), _LEAST_LEVEL)
    return [None if score == -np.inf else score > level for score in scores[:, 0].tolist()]
