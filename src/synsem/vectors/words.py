"""A model's words and their vectors: storing them, and finding the words of a text. queries.py builds on this."""

import difflib
import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.common.spelling import fold
from synsem.storage.model_files import ModelFiles
from synsem.vectors.cosines import Index
from synsem.vectors.frequencies import in_frequency_order, length_weights, sif_weights, spread_rows, zipf_counts
from synsem.vectors.tokenising import LongestEntries, as_the_corpus, is_one_word, is_punctuation, require_short

SPACES = ("full", "semantic", "syntactic")

_SUGGESTED_WORDS = 200_000  # similar spellings are sought among this many, so that an error comes quickly
_CANNOT_BUILD = "Only cbom and cbsowm can build unseen words from stems and suffixes. Leave out build."


class WordVectors:
    """The part of `Vectors` that knows only single words."""

    # Making a model

    def __init__(
        self,
        words: list[str],
        vectors: np.ndarray,
        info: dict[str, Any] | None = None,
        *,
        semantic_dim: int | None = None,
        counts: np.ndarray | None = None,
    ) -> None:
        self.words = words
        self.info = {} if info is None else info
        self.language: str | None = self.info.get("language")
        self.semantic_dim = semantic_dim
        self.counts = counts
        self._hold(vectors.view())

    @classmethod
    def read(cls, files: ModelFiles) -> Self:
        """The model in a stored folder."""
        return cls(**cls._stored_arguments(files))

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        """The constructor's arguments, from the files. A subclass adds its own."""
        words, count_cells = zip(*files.rows("vocabulary.tsv"), strict=True)
        counts = np.array(count_cells, np.int64)
        return {
            "words": list(words),
            "vectors": files.mapped("vectors.npy"),
            "info": files.manifest,
            "semantic_dim": files.manifest["semantic_dim"],
            "counts": counts if counts.any() else None,
        }

    def arguments(self) -> dict[str, Any]:
        """The constructor's arguments that give this model again. A subclass adds its own."""
        return {
            "words": self.words,
            "vectors": np.asarray(self.vectors),
            "info": self.info,
            "semantic_dim": self.semantic_dim,
            "counts": self.counts,
        }

    def replace(self, **changes: Any) -> Self:
        """A model of the same kind, with some of the constructor's arguments changed."""
        return type(self)(**self.arguments() | changes)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the model, and not the caches that speed up its queries."""
        return self.arguments()

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        type(self).__init__(self, **arguments)

    def __repr__(self) -> str:
        name = self.info.get("settings", {}).get("model", "imported")
        return f"<Vectors: {name}, {len(self):,} words, {self.vectors.shape[1]} dimensions>"

    # The matrix and its subspaces

    def _hold(self, vectors: np.ndarray) -> None:
        """The caches follow from the rows, so no row may change."""
        vectors.flags.writeable = False
        self._vectors = vectors
        self._indexes: dict[str, Index] = {}
        self._whitenings: dict[str, np.ndarray | None] = {}

    @property
    def vectors(self) -> np.ndarray:
        return self._vectors

    @vectors.setter
    def vectors(self, vectors: np.ndarray) -> None:
        matrix = np.array(vectors, np.float32)
        if matrix.shape != self._vectors.shape:
            raise SynsemError(
                f"The model's vectors have the shape {self._vectors.shape}, and the new ones {matrix.shape}. "
                "Give a row for each word and a column for each dimension."
            )
        if not np.isfinite(matrix).all():
            raise SynsemError("The new vectors hold a number that is not finite. Replace it, and assign them again.")
        self._hold(matrix)

    @property
    def spaces(self) -> tuple[str, ...]:
        """The spaces that this model has: all three, or only `full`."""
        return SPACES if self.semantic_dim else ("full",)

    @property
    def meaning_space(self) -> str:
        """The semantic subspace if the model has one, and else the full space."""
        return "semantic" if self.semantic_dim else "full"

    def matrix(self, space: str = "full") -> np.ndarray:
        """The columns of `vectors` that make up a space."""
        return self.vectors[:, self._columns(space)]

    def _columns(self, space: str) -> slice:
        if space not in SPACES:
            raise unknown("space", space, SPACES)
        if space not in self.spaces:
            raise SynsemError(
                f"This model has no {space} space: only cbsow, cbom and cbsowm are split. "
                "`synsem decompose` splits other vectors."
            )
        cut = self.semantic_dim
        return {"full": slice(None), "semantic": slice(cut), "syntactic": slice(cut, None)}[space]

    def _index_of(self, space: str) -> Index:
        if space not in self._indexes:
            self._indexes[space] = Index(self.matrix(space))
        return self._indexes[space]

    # Finding words

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __getitem__(self, words: str | Iterable[str]) -> np.ndarray:
        """A word's vector, or a matrix with a row for each of several words."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            return self.vector(words)
        return np.asarray(self.vectors)[[self._row(word) for word in words]]

    @functools.cached_property
    def _rows(self) -> dict[str, int]:
        """Each word's first row."""
        return {word: row for row, word in reversed(list(enumerate(self.words)))}

    @functools.cached_property
    def _folded_rows(self) -> dict[str, int]:
        """The first row for each case-folded word."""
        return {fold(word, self.language): row for row, word in reversed(list(enumerate(self.words)))}

    def find(self, word: str, tag: str | None = None) -> int | None:
        """A word's row, or None. Failing an exact match, letter case is ignored.

        A model of parsed text takes `cause_VB`, or `cause` for its most frequent reading, or a `tag`.
        """
        word = unicodedata.normalize("NFC", word)
        row = self._rows.get(word)
        if row is None:
            return self._find_folded(fold(word, self.language), tag)
        return row

    def _find_folded(self, word: str, tag: str | None) -> int | None:
        return self._folded_rows.get(word)

    def _row(self, word: str, tag: str | None = None) -> int:
        """As `find`, but an out-of-vocabulary word is an error."""
        if not isinstance(word, str):
            raise SynsemError(f"Give each word as a string, and not as {word!r:.60}.")
        row = self.find(word, tag)
        if row is None:
            require_short([word])
            hint = " It can be built from its parts (build=True, or --build)." if self.has_known_part(word) else ""
            raise UnknownWordError(word, lambda: self._close_matches(word), hint)
        return row

    def _close_matches(self, word: str) -> list[str]:
        """Entries that add a prefix or a tag to the word, as /c/en/tea and tea_NOUN do, and then similar spellings."""
        word = fold(word, self.language)
        pattern = re.compile(rf"(.*[/:_#]){re.escape(word)}|{re.escape(word)}[/|_#].*")
        rows = (row for other, row in reversed(self._folded_rows.items()) if word in other and pattern.fullmatch(other))
        marked = [self.words[row] for row in itertools.islice(rows, 3)]
        of_similar_length = [other for other in self.words[:_SUGGESTED_WORDS] if abs(len(other) - len(word)) <= 5]
        similar = difflib.get_close_matches(word, of_similar_length)
        return list(dict.fromkeys(marked + similar))

    def entry(self, text: str) -> str | None:
        """The spelling under which the model has a word or a phrase, or None. Many tools write New York as New_York."""
        for spelling in (text, text.replace(" ", "_")):
            if spelling in self:
                return spelling
        return None

    def vector(self, word: str, space: str = "full", build: bool = False) -> np.ndarray:
        """A word's vector. With `build`, CBOM and CBSOWM make one for an out-of-vocabulary word from its parts."""
        self.check_options(build)
        if build and isinstance(word, str) and word not in self:
            built = self.oov_vector(word, space)
            if built is not None:
                return built
        row = self._row(word)
        return np.array(self.matrix(space)[row])

    # Word frequencies

    @functools.cached_property
    def is_ranked(self) -> bool:
        """Whether the most frequent words come first."""
        return self.counts is not None or in_frequency_order(self.words)

    def typical_rows(self, most: int) -> np.ndarray:
        """The rows of the most frequent words or, if those are not known, of an even sample."""
        if self.is_ranked:
            return np.arange(min(len(self), most))
        return spread_rows(len(self), most)

    def estimated_counts(self) -> np.ndarray:
        """Each word's count. Without stored counts, Zipf's law gives them from the ranks, or else they are equal."""
        if self.counts is not None:
            return self.counts
        counts = zipf_counts(len(self))
        return counts if self.is_ranked else np.full(len(self), counts.mean())

    def _corpus_shares(self) -> np.ndarray:
        counts = self.estimated_counts()
        return counts / counts.sum()

    @functools.cached_property
    def word_weights(self) -> np.ndarray:
        """Each word's weight in `embed`."""
        if self.is_ranked:
            return sif_weights(self._corpus_shares())
        return length_weights(self.words)

    # Splitting a text into words

    @functools.cached_property
    def tokenise(self) -> Callable[[str], list[str]]:
        """Splits a text into words as the corpus was split or, if that is not stored, into the longest entries."""
        if "tokeniser" not in self.info:
            return LongestEntries(self.words, self._entry_in_text, self.language)
        return functools.partial(
            as_the_corpus,
            knows=self.__contains__,
            tokeniser=self.info["tokeniser"],
            lowercase=self.info["lowercase"],
            language=self.language,
        )

    def _entry_in_text(self, text: str) -> str | None:
        """As `entry`, but "the end" is not the title The_End."""
        entry = self.entry(text)
        if entry and " " in text and text.islower():
            stored_spelling = self.words[self._row(entry)]
            return entry if stored_spelling.islower() else None
        return entry

    def query_words(self, text: str) -> list[str]:
        """The words of a query, without its punctuation. What is typed as one word, such as to-morrow, stays one."""
        words = [word for word in self.tokenise(text) if not is_punctuation(word)]
        require_short(words)
        if len(words) > 1 and is_one_word(text):
            return [text.strip()]
        return words

    def query_entry(self, text: str) -> str | None:
        """The one entry that a query stands for, if there is one."""
        entry = self.entry(text)
        if entry:
            return entry
        words = self.query_words(text)
        if len(words) == 1 and words[0] in self:
            return words[0]
        return None

    # Out-of-vocabulary words, which only some kinds of model can build

    @property
    def can_build(self) -> bool:
        """Whether the model makes out-of-vocabulary vectors from stems and suffixes."""
        return False

    def oov_vectors(self, words: Sequence[str], space: str = "full") -> np.ndarray:
        """A row for each of some out-of-vocabulary words. It is zero if the model cannot make one."""
        return np.zeros((len(words), self.matrix(space).shape[1]), np.float32)

    def oov_vector(self, word: str, space: str = "full") -> np.ndarray | None:
        """A vector for an out-of-vocabulary word, or None if the model cannot make one."""
        vector = self.oov_vectors([word], space)[0]
        return vector if vector.any() else None

    def oov_weights(self, words: Sequence[str]) -> np.ndarray:
        """The `word_weights` that some out-of-vocabulary words would have, had the corpus held each of them once."""
        raise SynsemError(_CANNOT_BUILD)

    def has_known_part(self, word: str) -> bool:
        """Whether more than character n-grams would go into a word's out-of-vocabulary vector."""
        return False

    def with_built(self, words: Iterable[str]) -> Self:
        """A model that also has those of `words` that this one lacks and can build. They come last in its `words`."""
        raise SynsemError(_CANNOT_BUILD)

    def check_options(self, build: bool = False, **parsing: object) -> None:
        """Refuse an option that means nothing to this model."""
        if build and not self.can_build:
            raise SynsemError(_CANNOT_BUILD)
        for name, value in parsing.items():
            if value is not None:
                raise SynsemError(f"Only a model of parsed text parses what it is given. Leave out {name}.")

    # Other libraries

    def to_gensim(self, space: str = "full") -> Any:
        """A `gensim.models.KeyedVectors` with a copy of the vectors."""
        try:
            from gensim.models import KeyedVectors
        except ImportError as error:
            raise SynsemError(
                f"to_gensim needs gensim ({error}). Run pip install gensim. If it does not install on this Python, "
                "use `synsem export`, and load that file where gensim runs."
            ) from None

        keyed = KeyedVectors(self.matrix(space).shape[1])
        keyed.add_vectors(self.words, np.array(self.matrix(space)))
        return keyed

    def to_pandas(self, space: str = "full") -> Any:
        """A `pandas.DataFrame` with a row per word."""
        import pandas as pd

        return pd.DataFrame(np.array(self.matrix(space)), index=pd.Index(self.words, name="word"))
