"""Vectors whose words are split into stems and suffixes: those of CBOM and CBSOWM, and decomposed ones."""

import functools
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.morphology.segmentation import NULL, Splits
from synsem.storage.model_files import ModelFiles
from synsem.vectors.oov import Splitter, known_pieces
from synsem.vectors.queries import Query, Vectors

if TYPE_CHECKING:
    from synsem.morphology.ngrams import Letters, Runs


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
        self._ngram_indexes: dict[Runs, Letters] = {}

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

    def stems_and_suffixes(self) -> list[tuple[str, str]]:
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

    def oov_split(self, word: str) -> tuple[str, str] | None:
        """The stem and suffix of an out-of-vocabulary word, or None if it has no known stem."""
        word = unicodedata.normalize("NFC", word)
        return self.splitter.split(word) or self.splitter.split(fold(word, self.language))

    def has_known_part(self, word: str) -> bool:
        if not self.can_build:
            return False
        return bool(self.oov_split(word) or known_pieces(fold(word, self.language), self._folded_rows))

    def oov_vector(self, word: str, space: str = "full") -> np.ndarray | None:
        if not self.can_build:
            return None
        split = self.oov_split(word)
        folded = fold(unicodedata.normalize("NFC", word), self.language)
        vector = self._from_stem_and_suffix(folded, *split) if split else self._from_pieces(folded)
        return None if vector is None else vector[self._columns(space)]

    def _from_stem_and_suffix(self, word: str, stem: str, suffix: str) -> np.ndarray | None:
        """The semantic vector of the stem's commonest form, beside the vector of the suffix."""
        semantic = self.matrix("semantic")[self.splitter.stem_rows[stem][0]]
        syntactic = self.suffixes[suffix]
        if self.info["settings"].get("smooth"):
            return self._smoothed(word, unit(semantic), syntactic)
        return np.concatenate([semantic, syntactic])

    def _from_pieces(self, word: str) -> np.ndarray | None:
        """A word with no known stem takes its meaning from the known words in it, and its grammar from its ending."""
        matrix = self.matrix("semantic")
        semantic = np.zeros(matrix.shape[1], np.float32)
        for piece in known_pieces(word, self._folded_rows):
            semantic += len(piece) / len(word) * unit(matrix[self._folded_rows[piece]])
        syntactic = self._ngram_direction(word, "syntactic") * self._rare_word_length("syntactic")
        return self._smoothed(word, semantic, syntactic)

    def _smoothed(self, word: str, semantic: np.ndarray, syntactic: np.ndarray) -> np.ndarray | None:
        """The whole vector, after the word's character n-grams are added to its meaning. None if it then has none."""
        direction = unit(semantic + self._ngram_direction(word, "semantic"))
        semantic = direction * self._rare_word_length("semantic")
        if not semantic.any():
            return None
        return np.concatenate([semantic, syntactic], dtype=np.float32)

    def _rare_word_length(self, space: str) -> np.floating:
        return np.linalg.norm(self.matrix(space)[-1])

    def _ngram_direction(self, word: str, space: str) -> np.ndarray:
        """The direction of the known words that share n-grams with a word, or else characters. Zero if none do."""
        from synsem.morphology import ngrams  # slow to import

        assert self.counts is not None
        first_choice = ngrams.inner_runs if space == "semantic" else ngrams.last_runs
        for ngrams_of in (first_choice, ngrams.single_letters):
            if ngrams_of not in self._ngram_indexes:
                self._ngram_indexes[ngrams_of] = ngrams.Letters(self.words, self.counts, ngrams_of)
            vector = self._ngram_indexes[ngrams_of].of_word(word, np.asarray(self.matrix(space)))
            if vector.any():
                break
        return unit(vector)

    def with_built(self, words: Iterable[str]) -> Self:
        self.check_options(build=True)
        built = {}
        for word in dict.fromkeys(words):
            vector = None if word in self else self.oov_vector(word)
            if vector is not None:
                built[word] = vector
        if not built:
            return self
        assert self.counts is not None
        return self.replace(
            words=[*self.words, *built],
            vectors=np.vstack([self.vectors, *built.values()]),
            counts=np.pad(self.counts, (0, len(built)), constant_values=1),
        )
