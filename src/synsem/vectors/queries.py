"""A model as users have it, with all that it can be asked. Nothing here imports Numba or Snakemake."""

import functools
import itertools
import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.pas.plausibility import Predictor
from synsem.vectors.analogies import best_answers
from synsem.vectors.composing import PHRASES
from synsem.vectors.cosines import Ranking, require_one
from synsem.vectors.fillers import best_fillers
from synsem.vectors.lookup import WordVectors

if TYPE_CHECKING:
    from synsem.vectors.embedding import Embedder

SENTENCE = "sentence"  # the kind of any text that is not one of PHRASES

Query = str | np.ndarray  # a word, phrase, sentence or vector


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


def _embedded(text: str, embedder: "Embedder") -> np.ndarray:
    if not (vector := embedder.embed(text)).any():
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
        tables: Internal. It may change in any release.
    """

    def _hold(self, vectors: np.ndarray) -> None:
        super()._hold(vectors)
        self._whitenings: dict[str, np.ndarray | None] = {}

    @functools.cached_property
    def _weights(self) -> np.ndarray:
        from synsem.vectors.embedding import word_weights

        return word_weights(self)

    def embedder(self, space: str | None, weighted: bool, whitened: bool = True, **parsing: Any) -> "Embedder":
        """The embedder that suits the model. `parsing` may hold `parser` and `parser_model`, with None for not given.

        Unless `whitened`, it stays in the space of the words' own vectors. Embedders are imported late, so that a query
        for a word loads no reader or parser.
        """
        from synsem.vectors.embedding import Embedder
        from synsem.vectors.whitening import WhitenedEmbedder, whitening

        self.check_options(**parsing)
        space, weights = space or self.meaning_space, self._weights if weighted else np.ones(len(self), np.float32)
        if self.tables.lemmas is not None:
            from synsem.vectors.parsed_embedding import ParsedEmbedder

            return ParsedEmbedder(self, space, weights, parsing)
        if not (weighted and whitened):
            return Embedder(self, space, weights)
        if space not in self._whitenings:
            self._whitenings[space] = whitening(self, space, weights)
        return WhitenedEmbedder(self, space, weights, self._whitenings[space])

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
        words' vectors in `space`, which is the semantic one if the model has it. If `weighted`, frequent words count
        less, the vectors are whitened, and unknown words get a vector too. Compare such rows with each other, and give
        `neighbours` the text itself. Without `weighted`, a row is the plain mean of the known words.

        A PAS model takes the mean of the text's composed phrases. For it, a string is CoNLL-U, or else is parsed.
        """
        if isinstance(texts, str):
            return self.embed([texts], space, weighted, parser=parser, parser_model=parser_model)[0]
        if not isinstance(texts, Iterable) or isinstance(texts, Mapping | bytes) or _is_table(texts):
            raise _not_a_list(texts)
        own = self.embedder(space, weighted, parser=parser, parser_model=parser_model)
        rows = np.fromiter(map(own.embed, texts), np.dtype((np.float32, own.matrix.shape[1:])))
        own.report()
        return rows

    def query_vector(
        self, item: Query, space: str = "full", build: bool = False, kind: str | None = None, **parsing: Any
    ) -> np.ndarray:
        """The vector that `neighbours` and `similarity` take a query to mean, in the space of the words' vectors."""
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
        return _embedded(item, self.embedder(space, weighted=True, whitened=False, **parsing))

    def similarity(self, a: Query, b: Query, space: str = "full", build: bool = False) -> float:
        """The cosine between two words, phrases, sentences or vectors. Two sentences go through `embed`."""
        self.check_options(build)
        texts = [item for item in (a, b) if isinstance(item, str) and self.is_sentence(item) and not self.entry(item)]
        if len(texts) == 2:
            embedder = self.embedder(space, weighted=True)
            first, second = (_embedded(text, embedder) for text in texts)
        else:
            first, second = (self.query_vector(item, space, build) for item in (a, b))
        return float(unit(first) @ unit(second))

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
        `compose`, of that `kind`. A longer text, one that ends with a stop, or one of the kind "sentence" is the
        weighted mean of its words, not whitened. A PAS model embeds it, with the keywords `parser` and `parser_model`.
        """
        if _is_table(item):
            raise _not_a_list(item)
        options = {"build": build, "kind": kind, "parser": parser, "parser_model": parser_model}
        if _is_one_query(item):
            return next(self._rankings([item], count, space, options))
        return list(self._rankings(item, count, space, options))

    def _rankings(self, items: Iterable[Any], count: int, space: str, options: dict[str, Any]) -> Iterator[Ranking]:
        require_one(count)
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
        rows = [self._row((isinstance(word, str) and self.query_entry(word)) or word) for word in (a, b, c)]
        return best_answers(self, rows, method, count)

    def _predictor(self) -> Predictor:
        if self.tables.predictor:
            return self.tables.predictor
        if self.tables.composition is None:
            raise SynsemError("Only pas-lblm and pas-clblm learn which words fill a verb's slots. Train one of those.")
        raise SynsemError("This model was stored without its prediction weights. It must be trained again for this.")

    def _verb(self, verb: str) -> int:
        row = self._row(verb, "VB" if verb in self and self.find(verb, "VB") is not None else None)
        if not self.words[row].endswith("_VB"):
            raise SynsemError(f"'{verb}' is not a verb to this model. Give a verb, such as eat.")
        return row

    def plausibility(self, verb: str, subject: str | None = None, object: str | None = None) -> float:
        """How well a subject, an object or both suit a verb, as a PAS model's score for predicting them.

        With both, it is the mean of their two scores. Higher is better, and only one model's scores are comparable.
        """
        predictor, given = self._predictor(), {"subject": subject, "object": object}
        nouns = {slot: self._row(noun, "NN") for slot, noun in given.items() if noun is not None}
        return predictor.plausibility(self._verb(verb), nouns)

    def fillers(
        self, verb: str, role: str = "object", count: int = 10, min_count: int = 5, *, counts: bool = False
    ) -> list[Any]:
        """The nouns with the highest `plausibility` as a verb's subject or object.

        Only those that training saw `min_count` times in that role, with any verb, take part. With `counts`, each noun
        and its score are followed by how often training saw the verb, and the verb with that noun in that role. The
        last is None for a model that was stored without those counts.
        """
        predictor, row = self._predictor(), self._verb(verb)
        found = best_fillers(predictor, self.words, row, role, count, min_count)
        if not counts:
            return found
        assert self.tables.counts is not None
        pairs, unseen = predictor.seen_with(row, role), 0 if len(predictor.pair_counts) else None
        return [
            (noun, score, int(self.tables.counts[row]), pairs.get(self._row(noun), unseen)) for noun, score in found
        ]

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
