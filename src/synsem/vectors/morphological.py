"""Vectors whose words are split into stems and suffixes: those of CBOM and CBSOWM, and decomposed ones."""

import functools
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.morphology.segmentation import NULL, Splits
from synsem.storage.model_files import ModelFiles
from synsem.vectors.frequencies import sif_weights
from synsem.vectors.oov import Splitter, known_pieces
from synsem.vectors.queries import Query, Vectors
from synsem.vectors.tokenising import require_short

if TYPE_CHECKING:
    from synsem.morphology.ngrams import NgramIndex, Ngrams

Split = tuple[str, str]  # a stem and a suffix


def _chosen(words: Sequence[str], places: Iterable[int]) -> list[str]:
    return [words[place] for place in places]


class MorphologicalVectors(Vectors):
    """Vectors with a lexicon.

    Attributes:
        splits: The stem and suffix of words. A word that is absent is its own stem.
        suffixes: Each suffix's vector, in the syntactic subspace. Decomposed vectors have none, and build no words.
    """

    def __init__(
        self, *args: Any, splits: Splits, suffixes: dict[str, np.ndarray] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.splits = splits
        self.suffixes = suffixes or {}

    def _hold(self, vectors: np.ndarray) -> None:
        super()._hold(vectors)
        self._ngram_indexes: dict[tuple[Ngrams, str], NgramIndex] = {}

    @staticmethod
    def is_stored_in(files: ModelFiles) -> bool:
        return "morphology.tsv" in files

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        arguments = super()._stored_arguments(files)
        arguments["splits"] = {word: (stem, suffix) for word, stem, suffix in files.rows("morphology.tsv")}
        if "suffixes.tsv" in files:
            names = [suffix for (suffix,) in files.rows("suffixes.tsv")]
            arguments["suffixes"] = dict(zip(names, files.array("suffixes.npy"), strict=True))
        return arguments

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"splits": self.splits, "suffixes": self.suffixes}

    def stems_and_suffixes(self) -> list[Split]:
        """The split of each word of the vocabulary."""
        return [self.splits.get(word, (word, NULL)) for word in self.words]

    def _corpus_shares(self) -> np.ndarray:
        """The forms of one stem count together."""
        numbers: dict[str, int] = {}
        stems = [numbers.setdefault(stem, len(numbers)) for stem, _ in self.stems_and_suffixes()]
        stem_shares = np.bincount(stems, super()._corpus_shares())
        return stem_shares[stems]

    def forms_of(self, query: Query) -> set[str]:
        if not isinstance(query, str):
            raise SynsemError("A vector has no stem. Give the query as text, or leave out other_stems.")
        entry = self.query_entry(query)
        words = [entry] if entry else self.query_words(query)
        return {form for word in words for form in self._forms.get(self._folded_stem(word), ())}

    def _folded_stem(self, word: str) -> str:
        row = self.find(word)
        pair = self.oov_split(word) if row is None else self.splits.get(self.words[row])
        return fold(pair[0] if pair else word, self.language)

    @functools.cached_property
    def _forms(self) -> dict[str, list[str]]:
        """The words of each case-folded stem."""
        forms: dict[str, list[str]] = {}
        for word, (stem, _) in zip(self.words, self.stems_and_suffixes(), strict=True):
            forms.setdefault(fold(stem, self.language), []).append(word)
        return forms

    # Out-of-vocabulary words

    @property
    def can_build(self) -> bool:
        return bool(self.suffixes)

    @functools.cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.words, self.splits)

    def oov_split(self, word: str) -> Split | None:
        """The stem and suffix of an out-of-vocabulary word, or None if it has no known stem."""
        word = unicodedata.normalize("NFC", word)
        split = self.splitter.split(word)
        if split is not None:
            return split
        folded = fold(word, self.language)
        return None if folded == word else self.splitter.split(folded)

    def has_known_part(self, word: str) -> bool:
        if not self.can_build:
            return False
        return bool(self.oov_split(word) or known_pieces(fold(word, self.language), self._folded_rows))

    def oov_vectors(self, words: Sequence[str], space: str = "full") -> np.ndarray:
        require_short(words)
        if not (self.can_build and words):
            return super().oov_vectors(words, space)
        columns = self._columns(space)
        splits = [self.oov_split(word) for word in words]
        folded = [fold(unicodedata.normalize("NFC", word), self.language) for word in words]
        semantic = self._oov_semantic(folded, splits)
        if space == "semantic":
            return semantic
        built = np.hstack([semantic, self._oov_syntactic(folded, splits)])
        built[~semantic.any(axis=1)] = 0  # an ending alone makes no word
        return built[:, columns]

    def _oov_semantic(self, words: list[str], splits: list[Split | None]) -> np.ndarray:
        """A word has the meaning of its stem's commonest form or, with no known stem, of the known words in it.

        Its character n-grams are added, unless it has a stem and the model was not smoothed.
        """
        matrix = np.asarray(self.matrix("semantic"))
        semantic = np.zeros((len(words), matrix.shape[1]), np.float32)
        has_stem = np.array([split is not None for split in splits])
        semantic[has_stem] = matrix[[self.splitter.stem_rows[split[0]][0] for split in splits if split]]
        if self.info["settings"].get("smooth"):
            semantic = unit(semantic)
            smoothed = np.arange(len(words))
        else:
            smoothed = np.flatnonzero(~has_stem)
        semantic[~has_stem] = self._piece_sums(_chosen(words, np.flatnonzero(~has_stem)))
        directions = unit(semantic[smoothed] + self._ngram_directions(_chosen(words, smoothed), "semantic"))
        semantic[smoothed] = directions * self._rare_word_length("semantic")
        return semantic

    def _piece_sums(self, words: list[str]) -> np.ndarray:
        """For each word, the sum of the directions of the known words in it, each by its share of the letters."""
        matrix = np.asarray(self.matrix("semantic"))
        pieces = [(place, piece) for place, word in enumerate(words) for piece in known_pieces(word, self._folded_rows)]
        directions = unit(matrix[[self._folded_rows[piece] for _, piece in pieces]])
        sums = np.zeros((len(words), matrix.shape[1]), np.float32)
        for (place, piece), direction in zip(pieces, directions, strict=True):
            sums[place] += len(piece) / len(words[place]) * direction
        return sums

    def _oov_syntactic(self, words: list[str], splits: list[Split | None]) -> np.ndarray:
        """A word has the vector of its suffix or, with no known stem, that of the known words that end as it does."""
        syntactic = np.zeros((len(words), self.matrix("syntactic").shape[1]), np.float32)
        stemless = []
        for place, split in enumerate(splits):
            if split is None:
                stemless.append(place)
            else:
                syntactic[place] = self.suffixes[split[1]]
        directions = self._ngram_directions(_chosen(words, stemless), "syntactic")
        syntactic[stemless] = directions * self._rare_word_length("syntactic")
        return syntactic

    def _rare_word_length(self, space: str) -> np.floating:
        return np.linalg.norm(self.matrix(space)[-1])

    def _ngram_directions(self, words: list[str], space: str) -> np.ndarray:
        """The direction of the known words that share n-grams with each word, or else characters. Zero if none do."""
        sums = np.zeros((len(words), self.matrix(space).shape[1]), np.float32)
        if not words:
            return sums
        from synsem.morphology.ngrams import CHARACTERS, ENDINGS, INNER, NgramIndex  # slow to import

        assert self.counts is not None
        for ngrams in (INNER if space == "semantic" else ENDINGS, CHARACTERS):
            lacking = np.flatnonzero(~sums.any(axis=1))
            if len(lacking) == 0:
                break
            if (ngrams, space) not in self._ngram_indexes:
                index = NgramIndex(self.words, self.counts, np.asarray(self.vectors), self._columns(space), ngrams)
                self._ngram_indexes[ngrams, space] = index
            sums[lacking] = self._ngram_indexes[ngrams, space].sums(_chosen(words, lacking))
        return unit(sums)

    def oov_weights(self, words: Sequence[str]) -> np.ndarray:
        stems = [self.splits.get(word, (word, NULL))[0] for word in words]
        counts = self.estimated_counts()
        stem_counts = np.array([counts[self.splitter.stem_rows.get(stem, [])].sum() for stem in stems])
        return sif_weights((stem_counts + 1) / self._token_count)

    @functools.cached_property
    def _token_count(self) -> int:
        return int(self.estimated_counts().sum())

    def with_built(self, words: Iterable[str]) -> Self:
        self.check_options(build=True)
        unseen = [word for word in dict.fromkeys(words) if word not in self]
        vectors = self.oov_vectors(unseen)
        built = np.flatnonzero(vectors.any(axis=1))
        if len(built) == 0:
            return self
        assert self.counts is not None
        return self.replace(
            words=[*self.words, *_chosen(unseen, built)],
            vectors=np.vstack([self.vectors, vectors[built]]),
            counts=np.pad(self.counts, (0, len(built)), constant_values=1),
        )
