"""The queries that every model answers: for phrases, sentences, neighbours and analogies.

The other kinds of model are subclasses of `Vectors`.
"""

import functools
import itertools
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.vectors.analogies import best_answers
from synsem.vectors.composing import PHRASES
from synsem.vectors.cosines import Ranking, require_one
from synsem.vectors.phrase_reading import LONGEST_PHRASE, NOUN_PHRASES, PhraseReading, require_length
from synsem.vectors.words import WordVectors

if TYPE_CHECKING:
    from synsem.vectors.embedding import Embedder

SENTENCE = "sentence"  # the kind of any text that is not one of PHRASES

Query = str | np.ndarray  # a word, phrase, sentence or vector

_SENTENCE_ENDS = tuple(".!?…。")
_SAME_VECTOR = 1 - 1e-6  # the cosine from which two vectors differ only by rounding
_NO_SLOTS = "Only pas-lblm and pas-clblm learn which words fill a verb's slots. Train one of those."


def _is_one_query(item: Any) -> bool:
    """Whether this is a string or a vector, and not a list of them."""
    if isinstance(item, np.ndarray):
        return item.ndim == 1 and item.dtype.kind in "fiu"
    if isinstance(item, str) or not isinstance(item, Iterable):
        return True
    return hasattr(item, "__len__") and isinstance(next(iter(item), None), numbers.Number)


def _is_table(items: Any) -> bool:
    is_string_matrix = isinstance(items, np.ndarray) and items.ndim > 1 and items.dtype.kind in "OU"
    return is_string_matrix or hasattr(items, "columns")


def _not_a_list(texts: object) -> SynsemError:
    return SynsemError(f"The texts are a {type(texts).__name__}. Give a flat list, such as one column of a table.")


def _require_kind(kind: str | None) -> None:
    if kind not in (None, SENTENCE, *PHRASES):
        raise unknown("kind of text", kind, [*PHRASES, SENTENCE])


def _embedded(text: str, embedder: "Embedder") -> np.ndarray:
    vector = embedder.embed(text)
    if not vector.any():
        raise UnknownWordError(text, [], " It knows none of these words.")
    return vector


class Vectors(WordVectors):
    """A model's words and vectors, as `synsem.load` and `synsem.train` return them.

    Attributes:
        words: The vocabulary. A trained model has the most frequent first.
        vectors: A float32 row per word, semantic dimensions first. It is read-only, but may be assigned a
            matrix of the same shape.
        info: The settings, corpus, digests and library versions behind a stored model.
        language: The code that the model was trained with, or None.
        semantic_dim: The dimensions of the semantic subspace, or None for a model without subspaces.
        counts: Each word's count in the corpus, or None for vectors from another tool.
    """

    # Telling a sentence from a phrase

    def is_sentence(self, text: str) -> bool:
        """Whether a text has too many words for a phrase, or has several and ends as a sentence does."""
        words = self.query_words(text)
        if len(words) > LONGEST_PHRASE:
            return True
        end = text.rstrip().rstrip("\"'”’)")[-1:]
        return len(words) > 1 and end in _SENTENCE_ENDS and not words[-1].endswith(end)

    def is_embedded(self, text: str, kind: str | None) -> bool:
        """Whether a query of this kind is embedded as a sentence, and not composed or looked up."""
        if kind is None:
            return self.is_sentence(text) and not self.entry(text)
        return kind == SENTENCE

    # Phrases

    def compose(
        self,
        phrase: str | Sequence[str],
        kind: str | None = None,
        strict: bool = True,
        *,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> np.ndarray:
        """A phrase's vector, by the model's composition function, or by addition if it has none.

        `kind` is AN, NN, VO, SV or SVO. Without it, a model of parsed text takes the phrase's likeliest `reading`, or
        the tags of the parser that you name. Unless `strict`, an out-of-vocabulary word adds nothing.
        """
        self.check_options(parser=parser, parser_model=parser_model)
        words = self._phrase_words(phrase)
        require_length(words, kind)
        find = self._row if strict else self.find
        return self._composed(kind or self.phrase_kind(words), [find(word) for word in words])

    def phrase_kind(self, words: Sequence[str]) -> str:
        """The kind that `compose` takes some words for. Without tags, only their number tells: SVO or NN."""
        require_length(words, None)
        return "SVO" if len(words) == LONGEST_PHRASE else "NN"

    def reading(
        self, text: str, kind: str | None = None, *, parser: str | None = None, parser_model: PathLike | None = None
    ) -> PhraseReading | None:
        """How a query is read as a phrase. None for a word or a sentence, and for a model whose words have no tags."""
        return None

    def _phrase_words(self, phrase: str | Sequence[str]) -> list[str]:
        if isinstance(phrase, str):
            return [word for piece in phrase.split() for word in self.query_words(piece)]
        return list(phrase)

    def _composed(self, kind: str, word_rows: Sequence[int | None]) -> np.ndarray:
        """The vector of one kind of phrase, from its words' rows in the order of speech."""
        _, slots = PHRASES[kind]
        rows = {role: row for (role, _), row in zip(slots, word_rows, strict=True)}
        own_entry = " ".join("?" if row is None else self.words[row] for row in rows.values())
        if own_entry in self._rows:
            return np.array(self.vectors[self._rows[own_entry]])
        known = {role: row for role, row in rows.items() if row is not None}
        if not known:
            return np.zeros(self.vectors.shape[1], np.float32)
        return self._combine(kind, known)

    def _combine(self, kind: str, rows: Mapping[int, int]) -> np.ndarray:
        """The composition function: a phrase's vector, from the row of the word in each role."""
        return np.sum([self.vectors[row] for row in rows.values()], axis=0)

    # Sentences

    def embedder(self, space: str | None, weighted: bool, whitened: bool = True, **parsing: Any) -> "Embedder":
        """What `embed` uses. `parsing` may hold `parser` and `parser_model`, with None for not given.

        Unless `whitened`, it stays in the space of the words' own vectors. Embedders are imported late, so that a query
        for a word loads no reader or parser.
        """
        from synsem.vectors.embedding import Embedder
        from synsem.vectors.whitening import WhitenedEmbedder, whitening

        self.check_options(**parsing)
        space = space or self.meaning_space
        if not (weighted and whitened):
            return Embedder(self, space, weighted)
        if space not in self._whitenings:
            self._whitenings[space] = whitening(self, space)
        return WhitenedEmbedder(self, space, self._whitenings[space])

    def embed(
        self,
        texts: str | Iterable[str | Iterable[str]],
        space: str | None = None,
        weighted: bool = True,
        *,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> np.ndarray:
        """A float32 row for each text, or one vector for one string. A text with no known or built word gives zeros.

        A text is a string, which is tokenised as the corpus was, or a list of words. Its vector is the mean of its
        words' vectors in `space`, which is the semantic one if the model has it. If `weighted`, words have SIF weights,
        the vectors are whitened, and out-of-vocabulary words get a vector too. Compare such rows with each other, and
        give `neighbours` the text itself. Without `weighted`, a row is the plain mean of the known words.

        A PAS model takes the mean of the text's composed phrases. For it, a string is CoNLL-U, or else is parsed.
        """
        if isinstance(texts, str):
            return self.embed([texts], space, weighted, parser=parser, parser_model=parser_model)[0]
        if not isinstance(texts, Iterable) or isinstance(texts, Mapping | bytes) or _is_table(texts):
            raise _not_a_list(texts)
        embedder = self.embedder(space, weighted, parser=parser, parser_model=parser_model)
        rows = embedder.embed_all(texts)
        embedder.report()
        return rows

    # Similarity, neighbours and analogies

    def query_vector(
        self, item: Query, space: str = "full", build: bool = False, kind: str | None = None, **parsing: Any
    ) -> np.ndarray:
        """The vector that `neighbours` and `similarity` take a query to mean, in the space of the words' vectors."""
        self.check_options(build, **parsing)
        if not isinstance(item, str):
            return self._checked_vector(item, space)
        if kind is None:
            entry = self.query_entry(item)
            if entry:
                return self.vector(entry, space)
        words = self.query_words(item)
        if kind is None and len(words) <= 1:
            return self.vector(words[0] if words else item, space, build)
        if build and not all(word in self for word in words):
            return self._built_query(item, space, kind)
        if self.is_embedded(item, kind):
            return _embedded(item, self.embedder(space, weighted=True, whitened=False, **parsing))
        if len(item.split()) == 1 and not all(word in self for word in words):
            self._row(item)  # the error names what was typed, and not a piece of it
        return self.compose(item if kind else words, kind, **parsing)[self._columns(space)]

    def _built_query(self, text: str, space: str, kind: str | None) -> np.ndarray:
        """A phrase or a sentence that has an out-of-vocabulary word. Models that build words compose by addition."""
        if self.is_embedded(text, kind):
            from synsem.vectors.embedding import BuildingEmbedder

            return _embedded(text, BuildingEmbedder(self, space, weighted=True))
        words = self._phrase_words(text) if kind else self.query_words(text)
        require_length(words, kind)
        return np.sum([self.vector(word, space, build=True) for word in words], axis=0)

    def _checked_vector(self, item: np.ndarray, space: str) -> np.ndarray:
        if np.shape(item) != self.matrix(space).shape[1:]:
            sizes = ", ".join(f"{self.matrix(one).shape[1]} for the {one} space" for one in self.spaces)
            raise SynsemError(
                f"{item!r:.40} is neither a string nor a vector of the {space} space. Vectors' dimensions are "
                f"{sizes}. Set space to match."
            )
        vector = np.asarray(item, np.float32)
        if not np.isfinite(vector).all():
            raise SynsemError("A vector holds a number that is not finite. Leave that vector out.")
        return vector

    def similarity(
        self,
        a: Query,
        b: Query,
        space: str = "full",
        build: bool = False,
        kind: str | None = None,
        *,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> float:
        """The cosine between two words, phrases, sentences or vectors. Two sentences go through `embed`.

        `kind` is that of both, but a phrase of any kind may be compared with a single word.
        """
        _require_kind(kind)
        parsing: dict[str, Any] = {"parser": parser, "parser_model": parser_model}
        self.check_options(build, **parsing)
        sentences = [item for item in (a, b) if isinstance(item, str) and self.is_embedded(item, kind)]
        if len(sentences) == 2:
            embedder = self.embedder(space, weighted=True, **parsing)
            first, second = (_embedded(text, embedder) for text in sentences)
            return float(unit(first) @ unit(second))
        kinds = [self.kind_in_pair(item, kind) for item in (a, b)]
        if kind and not any(kinds):
            raise SynsemError(f"Neither query is a phrase, so neither is of the kind {kind}. Leave out kind.")
        first = self.query_vector(a, space, build, kinds[0], **parsing)
        second = self.query_vector(b, space, build, kinds[1], **parsing)
        return float(unit(first) @ unit(second))

    def kind_in_pair(self, item: Query, kind: str | None) -> str | None:
        """The kind of one of the two queries of `similarity`. A word or a vector has none."""
        is_text = isinstance(item, str) and len(self.query_words(item)) > 1
        return kind if is_text else None

    def neighbours(
        self,
        item: Query | Iterable[Query],
        count: int = 10,
        space: str = "full",
        build: bool = False,
        kind: str | None = None,
        *,
        other_stems: bool = False,
        parser: str | None = None,
        parser_model: PathLike | None = None,
        phrases: bool = False,
    ) -> Any:
        """The words nearest to a word, phrase, sentence or vector, with their cosines. Ties go to the more frequent.

        Given a list of queries, it returns a list with the answer to each. Two or three words are a phrase for
        `compose`, of that `kind`. A longer text, one that ends with a stop, or one of the kind "sentence" is the
        weighted mean of its words, not whitened. A PAS model embeds it, with the keywords `parser` and `parser_model`.

        With `phrases`, a PAS model lists its corpus's nearest phrases, each with its kind, its cosine and its count.
        With `other_stems`, CBOM and CBSOWM leave out the words that share a stem with a word of the query.
        """
        if _is_table(item):
            raise _not_a_list(item)
        require_one(count)
        _require_kind(kind)
        self.check_options(build, parser=parser, parser_model=parser_model)
        vector_of = functools.partial(
            self.query_vector, space=space, build=build, kind=kind, parser=parser, parser_model=parser_model
        )
        index = self._index_of(space)

        is_single = _is_one_query(item)
        items: Iterator[Any] = iter([item] if is_single else item)
        if phrases:
            if other_stems:
                raise SynsemError("other_stems is for lists of words. Leave out that or phrases.")
            read = functools.partial(self.reading, kind=kind, parser=parser, parser_model=parser_model)
            nearest_phrases = [
                self._phrases_near(vector_of(query), read(query) if isinstance(query, str) else None, count)
                for query in items
            ]
            return nearest_phrases[0] if is_single else nearest_phrases
        rankings = []
        while block := list(itertools.islice(items, index.block)):
            own_rows = [self._own_row(query) for query in block]
            queries = index.matrix[[row or 0 for row in own_rows]]  # words are fetched at once, and the rest below
            for place, row in enumerate(own_rows):
                if row is None or kind:
                    queries[place] = vector_of(block[place])
            forms = [self.forms_of(query) if other_stems else set() for query in block]
            nearest = index.nearest(queries, count + 2 + max(map(len, forms)))  # with room for those that are left out
            for query, own_row, own_forms, (rows, cosines) in zip(block, own_rows, forms, nearest, strict=True):
                ranking = self._without_query(query, own_row, rows, cosines)
                rankings.append([(word, cosine) for word, cosine in ranking if word not in own_forms][:count])
        return rankings[0] if is_single else rankings

    def _phrases_near(self, vector: np.ndarray, reading: PhraseReading | None, count: int) -> list[Any]:
        """A phrase is answered with others of its sort, and a word, a sentence or a vector with phrases of any."""
        if reading is None or not reading.parts:
            return self.nearest_phrases(vector, count)
        main = reading.parts[0]
        kinds = NOUN_PHRASES if main.kind in NOUN_PHRASES else (main.kind,)
        found = self.nearest_phrases(vector, count + 1, kinds)
        is_whole_query = len(reading.parts) == 1 and not reading.loose
        if is_whole_query:
            found = [near for near in found if near.phrase != reading.spelt(main)]
        return found[:count]

    def _own_row(self, query: Query) -> int | None:
        """The row of the entry that a query stands for, if there is one."""
        if not isinstance(query, str):
            return None
        return self.find(self.query_entry(query) or query)

    def _without_query(self, query: Query, own_row: int | None, rows: list[int], cosines: list[float]) -> Ranking:
        """The words of these rows with their cosines. A word is no neighbour of itself, nor is a phrase."""
        ranking = list(zip(map(self.words.__getitem__, rows), cosines, strict=True))
        if own_row is None and isinstance(query, str):
            return [(word, cosine) for word, cosine in ranking if cosine < _SAME_VECTOR or " " not in word]
        if own_row in rows:
            del ranking[rows.index(own_row)]
        return ranking

    def analogy(self, a: str, b: str, c: str, count: int = 1, method: str = "offsets") -> Ranking:
        """The best answers to "a is to b as c is to what?", the three given words aside.

        `method` is `offsets` (b - a + c), `3cosmul` (Levy and Goldberg 2014) or `equation12` (the semantic
        vector of c with the syntactic vector of b).
        """
        rows = []
        for word in (a, b, c):
            entry = self.query_entry(word) if isinstance(word, str) else None
            rows.append(self._row(entry or word))
        answers = best_answers(self.matrix, rows, method, count)
        return [(self.words[row], score) for row, score in answers]

    # What only some kinds of model can do

    def forms_of(self, query: Query) -> set[str]:
        """The words that share a stem with a word of the query."""
        raise SynsemError("Only cbom and cbsowm know their words' stems. Leave out other_stems.")

    def with_parser(self, parser: str | None = None, parser_model: PathLike | None = None) -> Self:
        """The same model, which takes these options for every text that it reads."""
        self.check_options(parser=parser, parser_model=parser_model)
        return self

    def nearest_phrases(self, vector: np.ndarray, count: int = 10, kinds: Sequence[str] = ()) -> list[Any]:
        """The corpus's phrases that are nearest to a vector. Only a PAS model keeps them."""
        raise SynsemError("Only pas-lblm and pas-clblm keep their corpus's phrases. Train one, or leave out phrases.")

    def plausibility(self, verb: str, subject: str | None = None, object: str | None = None) -> float:
        """How well a subject, an object or both suit a verb. Only a PAS model can say."""
        raise SynsemError(_NO_SLOTS)

    def fillers(
        self, verb: str, role: str = "object", count: int = 10, min_count: int = 5, *, counts: bool = False
    ) -> list[Any]:
        """The nouns that best suit a verb as its subject or object. Only a PAS model can say."""
        raise SynsemError(_NO_SLOTS)
