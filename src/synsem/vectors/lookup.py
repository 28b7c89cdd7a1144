"""A model's words with their vectors: finding a word, building an unseen one, and composing a phrase."""

import dataclasses
import difflib
import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.storage.side_tables import SideTables, find_tagged
from synsem.vectors.composing import PHRASES, composed
from synsem.vectors.cosines import Index
from synsem.vectors.frequencies import in_frequency_order, spread_rows
from synsem.vectors.tokenising import LongestEntries, as_the_corpus, is_one_word
from synsem.vectors.unseen import Splitter, known_pieces

SPACES = ("full", "semantic", "syntactic")


class WordVectors:
    """The part of `synsem.Vectors` that embedding and queries build on."""

    def __init__(self, words: list[str], vectors: np.ndarray, info: dict[str, Any], tables: SideTables) -> None:
        self.words, self.info, self.tables = words, info, tables
        self.language: str | None = info.get("language")
        self._hold(vectors.view())

    def _hold(self, vectors: np.ndarray) -> None:
        """The indexes keep the lengths of the rows, so no row may change."""
        vectors.flags.writeable = False
        self._vectors = vectors
        self._indexes: dict[str, Index] = {}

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

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the model, and not the tables that speed up its queries."""
        return type(self), (self.words, np.asarray(self.vectors), self.info, self.tables)

    def __repr__(self) -> str:
        name = self.info.get("settings", {}).get("model", "imported")
        return f"<Vectors: {name}, {len(self):,} words, {self.vectors.shape[1]} dimensions>"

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
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in reversed(list(enumerate(self.words)))}

    @functools.cached_property
    def _folded(self) -> dict[str, int]:
        return {fold(word, self.language): row for row, word in reversed(list(enumerate(self.words)))}

    @functools.cached_property
    def is_ranked(self) -> bool:
        """Whether the most frequent words come first."""
        return self.tables.counts is not None or in_frequency_order(self.words)

    def typical_rows(self, most: int) -> np.ndarray:
        """The rows of the most frequent words or, if those are not known, of an even sample."""
        return np.arange(min(len(self), most)) if self.is_ranked else spread_rows(len(self), most)

    @property
    def spaces(self) -> tuple[str, ...]:
        """The spaces that this model has: all three, or only `full`."""
        return SPACES if self.tables.semantic_dim else SPACES[:1]

    @property
    def meaning_space(self) -> str:
        """The semantic space if the model has one, and else the full one."""
        return "semantic" if self.tables.semantic_dim else "full"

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
        cut = self.tables.semantic_dim
        return {"full": slice(None), "semantic": slice(cut), "syntactic": slice(cut, None)}[space]

    def _index_of(self, space: str) -> Index:
        if space not in self._indexes:
            self._indexes[space] = Index(self.matrix(space))
        return self._indexes[space]

    def find(self, word: str, tag: str | None = None) -> int | None:
        """A word's row, or None. Failing an exact match, letter case is ignored.

        A model of parsed text takes `cause_VB`, or `cause` for its most frequent reading, or a `tag`.
        """
        word = unicodedata.normalize("NFC", word)
        if (row := self._index.get(word)) is None and self.tables.lemmas is not None:
            row = find_tagged(self._index, self.tables.lemmas, fold(word, self.language), *([[tag]] if tag else []))
        return self._folded.get(fold(word, self.language)) if row is None else row

    def _row(self, word: str, tag: str | None = None) -> int:
        if not isinstance(word, str):
            raise SynsemError(f"Give each word as a string, and not as {word!r:.60}.")
        if (row := self.find(word, tag)) is None:
            hint = " It can be built from its parts (build=True, or --build)."
            raise UnknownWordError(word, lambda: self._close_matches(word), hint if self._has_known_part(word) else "")
        return row

    def _close_matches(self, word: str) -> list[str]:
        """Entries that add a prefix or a tag to the word, as /c/en/tea and tea_NOUN do, and then similar spellings."""
        word = fold(word, self.language)
        marked = re.compile(rf"(.*[/:_#]){re.escape(word)}|{re.escape(word)}[/|_#].*").fullmatch
        whole = (self.words[row] for other, row in reversed(self._folded.items()) if word in other and marked(other))
        similar = [other for other in self.words[:200_000] if abs(len(other) - len(word)) <= 5]
        return list(dict.fromkeys([*itertools.islice(whole, 3), *difflib.get_close_matches(word, similar)]))

    def entry(self, text: str) -> str | None:
        """The spelling under which the model has a word or a phrase, or None. Many tools write New York as New_York."""
        spellings = [text, text.replace(" ", "_")] if self.tables.lemmas is None else [text]
        return next((spelling for spelling in spellings if spelling in self), None)

    def _entry_in_text(self, text: str) -> str | None:
        """As `entry`. But "the end" is not the title The_End, and a model of parsed text composes its own phrases."""
        if (entry := self.entry(text)) and " " in text:
            is_name = text.islower() and not self.words[self._row(entry)].islower()
            return None if is_name or self.tables.lemmas is not None else entry
        return entry

    @functools.cached_property
    def tokenise(self) -> Callable[[str], list[str]]:
        """Splits a text into words as the corpus was split or, if that is not stored, into the longest entries."""
        if "tokeniser" not in self.info or self.tables.lemmas is not None:
            return LongestEntries(self.words, self._entry_in_text, self.language)
        stored = {name: self.info[name] for name in ("tokeniser", "lowercase")}
        return functools.partial(as_the_corpus, knows=self.__contains__, **stored, language=self.language)

    def query_words(self, text: str) -> list[str]:
        """The words of a query, without its punctuation. What is typed as one word, such as to-morrow, stays one."""
        words = [word for word in self.tokenise(text) if any(unicodedata.category(sign)[0] != "P" for sign in word)]
        if len(words) > 1 and is_one_word(text):
            return [text.strip()]
        return words

    def query_entry(self, text: str) -> str | None:
        """The one entry that a query stands for, if there is one."""
        if entry := self.entry(text):
            return entry
        words = self.query_words(text)
        return words[0] if len(words) == 1 and words[0] in self else None

    def is_sentence(self, text: str) -> bool:
        """Whether a text has too many words for a phrase, or has several and ends as a sentence does."""
        words, end = self.query_words(text), text.rstrip().rstrip("\"'”’)")[-1:]
        return len(words) > 3 or (len(words) > 1 and end in set(".!?…。") and not words[-1].endswith(end))

    def check_options(self, build: bool = False, **parsing: object) -> None:
        """Refuse an option that means nothing to this model."""
        if build and not self.tables.suffixes:
            raise SynsemError("Only cbom and cbsowm can build unseen words from stems and suffixes. Leave out build.")
        for name, value in parsing.items():
            if value is not None and self.tables.lemmas is None:
                raise SynsemError(f"Only a model of parsed text parses what it is given. Leave out {name}.")

    @functools.cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.words, self.tables.splits)

    def _split(self, word: str) -> tuple[str, str] | None:
        if not self.tables.suffixes:
            return None
        word = unicodedata.normalize("NFC", word)
        return self._splitter.split(word) or self._splitter.split(fold(word, self.language))

    @functools.cached_property
    def _letters(self) -> Callable[[str, str], np.ndarray]:
        """Gives the direction in a space that a word's letters suggest. It is zero if no known word has any of them."""
        from synsem.morphology import ngrams as letters  # slow to import

        @functools.cache
        def index(runs: letters.Runs) -> letters.Letters:
            assert self.tables.counts is not None
            return letters.Letters(self.words, self.tables.counts, runs)

        def direction(word: str, space: str) -> np.ndarray:
            for runs in (letters.inner_runs if space == "semantic" else letters.last_runs, letters.single_letters):
                if (vector := index(runs).of_word(word, np.asarray(self.matrix(space)))).any():
                    break
            return unit(vector)

        return direction

    def _has_known_part(self, word: str) -> bool:
        """Whether more than a word's letters would go into building it."""
        return bool(
            self.tables.suffixes and (self._split(word) or known_pieces(fold(word, self.language), self._folded))
        )

    def _built(self, word: str) -> np.ndarray | None:
        """The semantic half of the commonest word with the same stem, beside the vector of the suffix.

        A word with no known stem takes its meaning from the known words within it and from its letters, and its grammar
        from its ending. A model that was smoothed by spelling always adds the letters.
        """
        if not self.tables.suffixes:
            return None
        semantic, split = self.matrix("semantic"), self._split(word)
        word = fold(unicodedata.normalize("NFC", word), self.language)
        if split:
            meaning, grammar = semantic[self._splitter.kin[split[0]][0]], self.tables.suffixes[split[1]]
            if not self.info["settings"].get("smooth"):
                return np.concatenate([meaning, grammar])
            meaning = unit(meaning)
        else:
            pieces = known_pieces(word, self._folded)
            meaning = sum(len(piece) / len(word) * unit(semantic[self._folded[piece]]) for piece in pieces)
            grammar = self._letters(word, "syntactic") * np.linalg.norm(self.matrix("syntactic")[-1])
        meaning = unit(meaning + self._letters(word, "semantic")) * np.linalg.norm(semantic[-1])
        return np.concatenate([meaning, grammar], dtype=np.float32) if meaning.any() else None

    def with_built(self, words: Iterable[str]) -> Self:
        """A model that also has those of `words` that this one lacks and can build. They come last in its `words`."""
        self.check_options(build=True)
        unseen = dict.fromkeys(word for word in words if word not in self)
        built = {word: vector for word in unseen if (vector := self._built(word)) is not None}
        if not built:
            return self
        counts = None if self.tables.counts is None else np.pad(self.tables.counts, (0, len(built)), constant_values=1)
        tables = dataclasses.replace(self.tables, counts=counts)
        return type(self)([*self.words, *built], np.vstack([self.vectors, *built.values()]), self.info, tables)

    def vector(self, word: str, space: str = "full", build: bool = False) -> np.ndarray:
        """A word's vector. With `build`, CBOM and CBSOWM make one for an unseen word from its parts."""
        self.check_options(build)
        built = self._built(word) if build and isinstance(word, str) and word not in self else None
        return np.array((self.vectors[self._row(word)] if built is None else built)[self._columns(space)])

    def phrase_kind(self, words: Sequence[str]) -> str:
        """AN, NN, VO or SVO, by the number of words and the first one's most frequent reading."""
        if len(words) not in (2, 3):
            raise SynsemError(f"A phrase has two or three words, and '{' '.join(words)}' has {len(words)}.")
        tag = self.words[self._row(words[0])].rpartition("_")[2]
        return "SVO" if len(words) == 3 else {"JJ": "AN", "VB": "VO"}.get(tag, "NN")

    def compose(self, phrase: str | Sequence[str], kind: str | None = None, strict: bool = True) -> np.ndarray:
        """A phrase's vector, by the model's composition function, or by addition if it has none.

        `kind` is AN, NN, VO, SV or SVO, and is guessed if absent. Unless `strict`, an unknown word adds nothing.
        """
        if isinstance(phrase, str):
            phrase = [word for piece in phrase.split() for word in self.query_words(piece)]
        words = list(phrase)
        kind = kind or self.phrase_kind(words)
        if kind not in PHRASES:
            raise unknown("kind of phrase", kind, PHRASES)
        slots = PHRASES[kind][1]
        if len(words) != len(slots):
            raise SynsemError(f"{kind} phrases have {len(slots)} words, and '{' '.join(words)}' has {len(words)}.")
        rows = [(self._row if strict else self.find)(word, tag) for word, (_, tag) in zip(words, slots, strict=True)]
        name = " ".join("?" if row is None else self.words[row] for row in rows)
        if name in self._index:
            return np.array(self.vectors[self._index[name]])
        terms = {role: self.vectors[row] for row, (role, _) in zip(rows, slots, strict=True) if row is not None}
        if not terms:
            return np.zeros(self.vectors.shape[1], np.float32)
        return composed(kind, terms, self.tables.composition, self.info.get("settings", {}))
