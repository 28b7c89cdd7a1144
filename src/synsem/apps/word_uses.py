"""The uses of each word in two texts: where they lie, a vector for each one's context, and their typical words."""

import functools
import itertools
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.io.containers import Paths, paths
from synsem.pas.structures.sentences import is_parsed, read_sentences
from synsem.text.blocks import read_blocks
from synsem.text.reader import Reader
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors

PARTS = 32  # of each text; long ones, so that one article or one author is not taken for many witnesses
_MOST_USES = 2000  # of one word
_WINDOW = np.r_[-10:0, 1:11]
_NEARNESS = (np.abs(_WINDOW) ** -0.5).astype(np.float32)
_HALF_WEIGHT = 1e-3  # SIF weighting: a context word with this share of the texts counts half
_NEIGHBOUR = 0.4  # the length of each direct neighbour's vector, beside that of the whole window
_MIN_COUNT, _CONTEXT_WORDS = 5, 50_000  # a rarer context word has no vector
_FEATURES = 3000  # the most frequent words, which are the columns of the PPMI matrix
_CONTEXT_SMOOTHING = 0.75  # the power of the columns' counts (Levy, Goldberg and Dagan 2015)
_SIZE_RATIO = 1.25  # a text that is larger or smaller than a model's corpus by this factor is not that corpus
_LISTED_CONTEXTS = 5  # of a word in each text
_COLLOCATION = 1 / np.abs(_WINDOW)  # a listed context word counts less with distance, so that collocates come first
_ABOVE_CHANCE = 3  # standard errors by which it is more frequent near the word than in the word's parts at large
_TIMES_OTHER = 1.5  # its frequency near the word, against that in the other text


class Uses(NamedTuple):
    """Some uses of one word, in the order of the texts. Each array has a row for each."""

    parts: np.ndarray  # the second text's parts follow the first's
    windows: np.ndarray  # the ranks of the words around it


def _tokens(text: Paths, model: Vectors, options: dict[str, Any]) -> Iterator[Iterable[str]]:
    """The words of a model's text, a block at a time."""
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


def _part_numbers(texts: list[np.ndarray]) -> np.ndarray:
    """The part that each token lies in."""
    numbers = []
    for side, text in enumerate(texts):
        within_text = np.arange(len(text)) * PARTS // len(text)
        numbers.append((within_text + side * PARTS).astype(np.int8))
    return np.concatenate(numbers)


class WordUses:
    """Two texts, each read as its model read it. A word goes by its rank, in order of its frequency in both."""

    def __init__(self, texts: Sequence[Paths], models: Sequence[Vectors]) -> None:
        numbers, both = _numbered(texts, models)
        tokens = np.concatenate(both)
        counts = np.bincount(tokens)
        frequent_first = np.argsort(-counts, kind="stable")
        spellings = list(numbers)
        self._words = [spellings[number] for number in frequent_first]
        self._ranks = {word: rank for rank, word in enumerate(self._words)}
        self._tokens = np.argsort(frequent_first).astype(np.int32)[tokens]
        self._parts = _part_numbers(both)
        counts = counts[frequent_first]
        self._places = np.split(np.argsort(self._tokens, kind="stable"), np.cumsum(counts))

        self._context_counts = counts[counts >= _MIN_COUNT][:_CONTEXT_WORDS]
        self._rare = len(self._context_counts)  # the rank that stands for all rarer context words
        in_parts = np.split(np.minimum(self._tokens, self._rare), np.searchsorted(self._parts, range(1, 2 * PARTS)))
        shares = [np.bincount(part, minlength=self._rare + 1) / max(len(part), 1) for part in in_parts]
        self._shares = np.array(shares, np.float32)  # of each context word in each part

    @functools.cached_property
    def _topics(self) -> np.ndarray:
        topics = _context_vectors(self._tokens, self._context_counts, reach=5, dim=100)
        frequencies = self._context_counts / len(self._tokens)
        topics[:-1] *= (_HALF_WEIGHT / (_HALF_WEIGHT + frequencies))[:, None]
        return topics

    @functools.cached_property
    def _part_topics(self) -> np.ndarray:
        return self._shares @ self._topics

    @functools.cached_property
    def _kinds(self) -> np.ndarray:
        return _NEIGHBOUR * _context_vectors(self._tokens, self._context_counts, reach=1, dim=50)

    def uses(self, word: str) -> Uses:
        """A word's uses, or an even sample of them. The word itself counts as a rare one in its own windows."""
        if word not in self._ranks:
            return Uses(np.empty(0, int), np.empty((0, len(_WINDOW)), int))
        rank = self._ranks[word]
        places = self._places[rank]
        places = places[:: 1 + len(places) // _MOST_USES]
        windows = self._tokens.take(places[:, None] + _WINDOW, mode="clip")
        windows[(windows > self._rare) | (windows == rank)] = self._rare
        return Uses(self._parts[places], windows)

    def vectors(self, uses: Uses) -> np.ndarray:
        """A vector for each use: the topic of its window, and the kinds of its two neighbours.

        The mean topic of its part is taken out, since all the words there share it.
        """
        topic = unit(_NEARNESS @ self._topics[uses.windows] - _NEARNESS.sum() * self._part_topics[uses.parts])
        before, after = uses.windows[:, np.abs(_WINDOW) == 1].T
        return np.hstack([topic, self._kinds[before], self._kinds[after]])

    def telling_contexts(self, word: str) -> tuple[list[str], list[str]]:
        """For each text, the context words that most set its use of a word apart from the other text's.

        Each is a collocate of the word in that text, in two parts or more, and clearly rarer beside it in the other.
        They are ranked by their excess over chance, or one text's names would top every list.
        """
        uses = self.uses(word)
        part_uses = np.bincount(uses.parts, minlength=2 * PARTS).reshape(2, PARTS, 1)
        text_uses = part_uses.sum(axis=1)
        if not text_uses.all():
            return [], []
        contexts, columns = np.unique(uses.windows, return_inverse=True)
        by_part = np.zeros((2 * PARTS, len(contexts)))
        np.add.at(by_part, (uses.parts[:, None], columns.reshape(uses.windows.shape)), _COLLOCATION)
        observed = by_part.reshape(2, PARTS, -1)
        shares = self._shares[:, contexts].reshape(2, PARTS, -1)

        # From here on, each array has a row for each text, so [::-1] gives the other text's.
        rate = observed.sum(axis=1) / text_uses
        mean_share = (part_uses * shares).sum(axis=1) / text_uses
        excess = rate - _COLLOCATION.sum() * mean_share
        chance_error = np.sqrt(np.square(_COLLOCATION).sum() * mean_share / text_uses)
        is_collocate = (excess > _ABOVE_CHANCE * chance_error) & (np.count_nonzero(observed, axis=1) >= 2)
        is_telling = is_collocate & (rate > _TIMES_OTHER * rate[::-1]) & (contexts != self._rare)
        keyness = (excess - np.maximum(excess[::-1], 0)) / np.sqrt(rate.sum(axis=0))

        def listed(side: int) -> list[str]:
            best_first = np.argsort(-keyness[side], kind="stable")
            ranks = contexts[best_first[is_telling[side, best_first]]]
            return [self._words[rank] for rank in ranks[:_LISTED_CONTEXTS]]

        return listed(0), listed(1)
