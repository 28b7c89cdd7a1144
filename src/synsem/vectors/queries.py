"""Word vectors apart from their trainer. Nothing here imports Numba or Snakemake."""

import dataclasses
import difflib
import functools
import itertools
import numbers
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.common.files import PathLike
from synsem.text.spelling import fold
from synsem.vectors.composing import PHRASES, composed
from synsem.vectors.lemmas import find_tagged
from synsem.vectors.lengths import unit
from synsem.vectors.nearest import Index, top
from synsem.vectors.parts import Parts
from synsem.vectors.prediction import SLOTS, Predictor
from synsem.vectors.tokenising import LongestEntries, as_the_corpus
from synsem.vectors.unseen import Splitter

SPACES = ("full", "semantic", "syntactic")
METHODS = ("offsets", "3cosmul", "equation12")
SENTENCE = "sentence"  # the kind of any text that is not one of PHRASES

Query = str | np.ndarray  # a word, phrase, sentence or vector
Ranking = list[tuple[str, float]]


def _is_one_query(item: Any) -> bool:
    if isinstance(item, np.ndarray):
        return item.ndim == 1 and item.dtype.kind in "fiu"
    if isinstance(item, str) or not isinstance(item, Iterable):
        return True
    return hasattr(item, "__len__") and isinstance(next(iter(item), None), numbers.Number)


def _is_table(items: Any) -> bool:
    return hasattr(items, "columns") or (isinstance(items, np.ndarray) and items.ndim > 1 and items.dtype.kind in "OU")


def _not_a_list(texts: object) -> SynsemError:
    return SynsemError(f"The texts are a {type(texts).__name__}. Give a flat list, such as one column of a table.")


def _require_one(count: int) -> None:
    if count < 1:
        raise SynsemError(f"Ask for one word or more, not {count}.")


class Vectors:
    """A model's words and vectors, as `synsem.load` and `synsem.train` return them.

    Attributes:
        words: The vocabulary, most frequent first.
        vectors: A float32 row per word, semantic dimensions first. It is read-only, but may be replaced whole.
        info: The settings, corpus, digests and library versions behind a stored model.
        language: The code that the model was trained with, or None.
        parts: Internal. It may change in any release.
    """

    def __init__(self, words: list[str], vectors: np.ndarray, info: dict[str, Any], parts: Parts) -> None:
        self.words, self.info, self.parts = words, info, parts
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
        self._hold(np.array(vectors, np.float32))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the model, and not the tables that speed up its queries."""
        return Vectors, (self.words, np.asarray(self.vectors), self.info, self.parts)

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

    @property
    def spaces(self) -> tuple[str, ...]:
        """The spaces that this model has: all three, or only `full`."""
        return SPACES if self.parts.semantic_dim else SPACES[:1]

    def matrix(self, space: str = "full") -> np.ndarray:
        """The columns of `vectors` that make up a space."""
        return self.vectors[:, self._columns(space)]

    def _columns(self, space: str) -> slice:
        if space not in SPACES:
            raise unknown("space", space, SPACES)
        if space not in self.spaces:
            raise SynsemError(f"This model has no {space} space: only cbsow, cbom and cbsowm are split.")
        cut = self.parts.semantic_dim
        return {"full": slice(None), "semantic": slice(cut), "syntactic": slice(cut, None)}[space]

    def find(self, word: str, tag: str | None = None) -> int | None:
        """A word's row, or None. Failing an exact match, letter case is ignored.

        A model of parsed text takes `cause_VB`, or `cause` for its most frequent reading, or a `tag`.
        """
        word = unicodedata.normalize("NFC", word)
        if (row := self._index.get(word)) is None and self.parts.lemmas is not None:
            row = find_tagged(self._index, self.parts.lemmas, fold(word, self.language), *([[tag]] if tag else []))
        return self._folded.get(fold(word, self.language)) if row is None else row

    def _row(self, word: str, tag: str | None = None) -> int:
        if not isinstance(word, str):
            raise SynsemError(f"Give each word as a string, and not as {word!r:.60}.")
        if (row := self.find(word, tag)) is None:
            hint = " It can be built from its stem and suffix (build=True, or --build)."
            raise UnknownWordError(word, lambda: self._close_matches(word), hint if self._split(word) else "")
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
        spellings = [text, text.replace(" ", "_")] if self.parts.lemmas is None else [text]
        return next((spelling for spelling in spellings if spelling in self), None)

    def _entry_in_text(self, text: str) -> str | None:
        """As `entry`. But "the end" is not the title The_End, and a model of parsed text composes its own phrases."""
        if (entry := self.entry(text)) and " " in text:
            is_name = text.islower() and not self.words[self._row(entry)].islower()
            return None if is_name or self.parts.lemmas is not None else entry
        return entry

    @functools.cached_property
    def tokenise(self) -> Callable[[str], list[str]]:
        """Splits a text into words as the corpus was split or, if that is not stored, into the longest entries."""
        if "tokeniser" not in self.info or self.parts.lemmas is not None:
            return LongestEntries(self.words, self._entry_in_text, self.language)
        stored = {name: self.info[name] for name in ("tokeniser", "lowercase")}
        return functools.partial(as_the_corpus, knows=self.__contains__, **stored, language=self.language)

    def check_options(self, build: bool = False, **parsing: object) -> None:
        """Refuse an option that means nothing to this model."""
        if build and not self.parts.suffixes:
            raise SynsemError("Only cbom and cbsowm can build unseen words from stems and suffixes. Leave out build.")
        for name, value in parsing.items():
            if value is not None and self.parts.lemmas is None:
                raise SynsemError(f"Only a model of parsed text parses what it is given. Leave out {name}.")

    @functools.cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.words, self.parts.splits)

    def _split(self, word: str) -> tuple[str, str] | None:
        if not self.parts.suffixes:
            return None
        word = unicodedata.normalize("NFC", word)
        return self._splitter.split(word) or self._splitter.split(fold(word, self.language))

    def _built(self, word: str) -> np.ndarray | None:
        """The semantic half of the commonest word with the same stem, beside the vector of the suffix."""
        if not (parts := self._split(word)):
            return None
        stem, suffix = parts
        return np.concatenate([self.matrix("semantic")[self._splitter.kin[stem][0]], self.parts.suffixes[suffix]])

    def with_built(self, words: Iterable[str]) -> "Vectors":
        """A model that also has those of `words` that this one lacks and can build. They come last in its `words`."""
        self.check_options(build=True)
        unseen = dict.fromkeys(word for word in words if word not in self)
        built = {word: vector for word in unseen if (vector := self._built(word)) is not None}
        if not built:
            return self
        counts = None if self.parts.counts is None else np.pad(self.parts.counts, (0, len(built)), constant_values=1)
        parts = dataclasses.replace(self.parts, counts=counts)
        return Vectors([*self.words, *built], np.vstack([self.vectors, *built.values()]), self.info, parts)

    def vector(self, word: str, space: str = "full", build: bool = False) -> np.ndarray:
        """A word's vector. With `build`, CBOM and CBSOWM make one for an unseen word from its stem and suffix."""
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
        return composed(kind, terms, self.parts.composition, self.info.get("settings", {}))

    def embed(
        self,
        texts: str | Iterable[str | Iterable[str]],
        space: str | None = None,
        weighted: bool = True,
        *,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> np.ndarray:
        """A float32 row for each text, or one vector for one string. A text with no known word gives zeros.

        A text is a string, which is tokenised as the corpus was, or a list of words. Its vector is the mean of its
        words' vectors in `space`, which is the semantic one if the model has it. If `weighted`, frequent words count
        less. A PAS model takes the mean of the text's composed phrases. For it, a string is CoNLL-U, or else is parsed.
        """
        from synsem.vectors.embedding import embedder  # a look-up needs no reader of text

        if isinstance(texts, str):
            return self.embed([texts], space, weighted, parser=parser, parser_model=parser_model)[0]
        if not isinstance(texts, Iterable) or isinstance(texts, Mapping | bytes) or _is_table(texts):
            raise _not_a_list(texts)
        own = embedder(self, space, weighted, parser=parser, parser_model=parser_model)
        rows = np.fromiter(map(own.embed, texts), np.dtype((np.float32, own.matrix.shape[1:])))
        own.report()
        return rows

    def query_words(self, text: str) -> list[str]:
        """The words of a query, without its punctuation."""
        return [word for word in self.tokenise(text) if any(unicodedata.category(sign)[0] != "P" for sign in word)]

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

    def query_vector(
        self, item: Query, space: str = "full", build: bool = False, kind: str | None = None, **parsing: Any
    ) -> np.ndarray:
        """The vector that `neighbours` and `similarity` take a query to mean."""
        self.check_options(build, **parsing)
        if not isinstance(item, str):
            if np.shape(item) != self.matrix(space).shape[1:]:
                sizes = ", ".join(f"{self.matrix(one).shape[1]} for the {one} space" for one in self.spaces)
                raise SynsemError(
                    f"{item!r:.40} is neither a string nor a vector of the {space} space. Vectors' dimensions are "
                    f"{sizes}. Set space to match."
                )
            if not np.isfinite(vector := np.asarray(item, np.float32)).all():
                raise SynsemError("A vector holds a number that is not finite. Leave that vector out.")
            return vector
        if kind is None and (entry := self.query_entry(item)):
            return self.vector(entry, space)
        words = self.query_words(item)
        if kind is None and len(words) <= 1:
            return self.vector(words[0] if words else item, space, build)
        if build:
            return self.with_built(words).query_vector(item, space, kind=kind)
        if kind != SENTENCE and (kind or not self.is_sentence(item)):
            if len(item.split()) == 1 and not all(word in self for word in words):
                self._row(item)  # the error names what was typed, and not a piece of it
            return self.compose(item if kind else words, kind)[self._columns(space)]
        from synsem.vectors.embedding import embedder

        if not (vector := embedder(self, space, True, **parsing).embed(item)).any():
            raise UnknownWordError(item, [], " It knows none of these words.")
        return vector

    def _index_of(self, space: str) -> Index:
        if space not in self._indexes:
            self._indexes[space] = Index(self.matrix(space))
        return self._indexes[space]

    def similarity(self, a: Query, b: Query, space: str = "full", build: bool = False) -> float:
        """The cosine between two words, phrases, sentences or vectors."""
        return float(unit(self.query_vector(a, space, build)) @ unit(self.query_vector(b, space, build)))

    def neighbours(
        self,
        item: Query | Iterable[Query],
        count: int = 10,
        space: str = "full",
        build: bool = False,
        kind: str | None = None,
        *,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> Any:
        """The words nearest to a word, phrase, sentence or vector, with their cosines. Ties go to the more frequent.

        Given a list of queries, it returns a list with the answer to each. Two or three words are a phrase for
        `compose`, of that `kind`. A longer text, one that ends with a stop, or one of the kind "sentence" goes to
        `embed`, which takes the keywords `parser` and `parser_model`.
        """
        if _is_table(item):
            raise _not_a_list(item)
        options = {"build": build, "kind": kind, "parser": parser, "parser_model": parser_model}
        if _is_one_query(item):
            return next(self._rankings([item], count, space, options))
        return list(self._rankings(item, count, space, options))

    def _rankings(self, items: Iterable[Any], count: int, space: str, options: dict[str, Any]) -> Iterator[Ranking]:
        _require_one(count)
        if (kind := options["kind"]) not in (None, SENTENCE, *PHRASES):
            raise unknown("kind of text", kind, [*PHRASES, SENTENCE])
        self.check_options(options["build"], parser=options["parser"], parser_model=options["parser_model"])
        index, items, words = self._index_of(space), iter(items), self.words
        while block := list(itertools.islice(items, index.block)):
            own = [self.find(self.query_entry(item) or item) if isinstance(item, str) else -1 for item in block]
            queries = index.matrix[[row or 0 for row in own]]
            for place, row in enumerate(own):
                if row in (None, -1) or kind:
                    queries[place] = self.query_vector(block[place], space, **options)
            for row, (rows, cosines) in zip(own, index.nearest(queries, count + 2), strict=True):
                found = list(zip(map(words.__getitem__, rows), cosines, strict=True))
                if row in rows:
                    del found[rows.index(row)]
                elif row is None:  # a phrase that the model holds as one word is no neighbour of itself
                    found = [(word, cosine) for word, cosine in found if cosine < 1 - 1e-6 or " " not in word]
                yield found[:count]

    def analogy(self, a: str, b: str, c: str, count: int = 1, method: str = "offsets") -> Ranking:
        """The best answers to "a is to b as c is to what?", the three given words aside.

        `method` is `offsets` (b - a + c), `3cosmul` (Levy and Goldberg 2014) or `equation12` (the semantic
        half of c with the syntactic half of b).
        """
        if method not in METHODS:
            raise unknown("method", method, METHODS)
        a, b, c = ((isinstance(word, str) and self.query_entry(word)) or word for word in (a, b, c))
        rows = [self._row(word) for word in (a, b, c)]
        given, full = unit(self.vectors[rows]), self._index_of("full")
        if method == "equation12":
            halves = (c, "semantic"), (b, "syntactic")
            scores = np.mean([self._index_of(half).cosines(self.vector(word, half)[None]) for word, half in halves], 0)
        elif method == "offsets":
            scores = full.cosines((given[1] - given[0] + given[2])[None])
        else:
            to_a, to_b, to_c = (full.cosines(given).T + 1) / 2
            scores = to_b * to_c / (to_a + 1e-6)
        _require_one(count)
        scores = scores.ravel()
        return [(self.words[row], float(scores[row])) for row in top(scores, count + 3) if row not in rows][:count]

    def _predictor(self) -> Predictor:
        if self.parts.predictor:
            return self.parts.predictor
        if self.parts.composition is None:
            raise SynsemError("Only pas-lblm and pas-clblm learn which words fill a verb's slots. Train one of those.")
        raise SynsemError("This model was stored without its prediction weights. It must be trained again for this.")

    def _slot_rows(self, verb: str, nouns: Mapping[str, str | None]) -> dict[int, int]:
        """The row of the word in each role that is given."""
        rows = {SLOTS[slot]: self._row(noun, "NN") for slot, noun in nouns.items() if noun is not None}
        row = self._row(verb, None if self.find(verb, "VB") is None else "VB")
        if not self.words[row].endswith("_VB"):
            raise SynsemError(f"'{verb}' is not a verb to this model. Give a verb, such as eat.")
        return {0: row} | rows

    def plausibility(self, verb: str, subject: str | None = None, object: str | None = None) -> float:
        """How well a subject, an object or both suit a verb, as a PAS model's score for predicting them.

        With both, it is the mean of their two scores. Higher is better, and only one model's scores are comparable.
        """
        predictor, rows = self._predictor(), self._slot_rows(verb, {"subject": subject, "object": object})
        if len(rows) == 1:
            raise SynsemError("Give a subject, an object or both, as in plausibility('eat', object='pizza').")
        others = {role: {other: row for other, row in rows.items() if other != role} for role in rows if role}
        return float(np.mean([predictor.scores(role, rows[role], others[role]) for role in others]))

    def fillers(self, verb: str, role: str = "object", count: int = 10, min_count: int = 5) -> Ranking:
        """The nouns with the highest `plausibility` as a verb's subject or object.

        Only those that training saw `min_count` times in that role, with any verb, take part.
        """
        predictor = self._predictor()
        if role not in SLOTS:
            raise unknown("role", role, SLOTS)
        _require_one(count)
        seen = np.flatnonzero(predictor.slot_counts[:, SLOTS[role]] >= min_count).tolist()
        if not (nouns := [row for row in seen if self.words[row].endswith("_NN")]):
            raise SynsemError(f"Training saw no noun {min_count} times as {role}. Lower min_count.")
        scores = predictor.scores(SLOTS[role], np.array(nouns), self._slot_rows(verb, {}))
        return [(self.words[nouns[place]], float(scores[place])) for place in top(scores, count)]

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
