"""Embeds a text for a model of parsed text, by composing a phrase along each of its structures."""

import functools
import os
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from synsem.common.spelling import compose
from synsem.io.streams import bounded_lines
from synsem.pas.parsing.parse import BACK_ENDS
from synsem.pas.parsing.parser_models import Parsing, default_model, import_parser, pipeline_folder
from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, VERB_ARG12
from synsem.pas.structures.sentences import Sentence, conllu_sentences
from synsem.pas.trees.conllu import has_heads
from synsem.text.formats.conllu import format_sentence
from synsem.text.prose import parseable
from synsem.vectors.composing import composed
from synsem.vectors.embedding import Embedder
from synsem.vectors.lookup import WordVectors

_KINDS = {ADJ_ARG1: "AN", NOUN_ARG1: "NN", VERB_ARG12: "SVO"}  # H14 composes no phrase with a preposition


@functools.lru_cache(1)
def _parser(parser: str, model: str | None, language: str | None) -> Any:
    """The last parser used stays loaded, since loading takes seconds."""
    import_parser(parser)
    folder = pipeline_folder(os.path.expanduser(model) if model else default_model(parser, language), parser)
    return BACK_ENDS[parser](folder, 1, False, language)


class ParsedEmbedder(Embedder):
    def __init__(self, vectors: WordVectors, space: str, weights: np.ndarray, parsing: dict[str, Any]) -> None:
        super().__init__(vectors, space, weights)
        given = {name: value for name, value in parsing.items() if value is not None}
        stored = vectors.info.get("parsing", {})
        same_parser = given.get("parser") in (None, stored.get("parser", "spacy"))
        self.parsing = Parsing.take(stored | given if same_parser else given)

    def _parsed(self, text: str) -> Iterator[str]:
        """The lines of CoNLL-U for a raw text."""
        for line in bounded_lines([compose(text)], self.counts):
            for piece in parseable(line, self.counts):
                parser = _parser(self.parsing.parser, self.parsing.parser_model, self.vectors.language)
                for rows in parser.parse([piece], self.counts):
                    yield from format_sentence(rows).split("\n")

    def total(self, text: Any) -> tuple[np.ndarray, float]:
        if not isinstance(text, str):
            return super().total(text)
        lines = compose(text).removeprefix("\ufeff").splitlines() if has_heads(text) else self._parsed(text)
        name = f"Text {self.counts['texts'] + 1}"
        return self.sentence_total(conllu_sentences(name, lines, self.counts, self.vectors.language))

    def sentence_total(self, sentences: Iterable[Sentence]) -> tuple[np.ndarray, float]:
        """Each phrase has weight 1. A word that is in no phrase is added as a word model would add it."""
        total, weight = self.sum_of([])
        weights, settings = self.vectors.tables.composition, self.vectors.info.get("settings", {})
        for words, structures in sentences:
            rows, in_phrase = self.rows_of([word.token for word in words]), set[int]()
            for category, *places, _, _ in structures:
                known = {
                    role: place for role, place in enumerate(places) if place != ABSENT and rows[place] is not None
                }
                if category in _KINDS and len(known) >= 2:
                    kind = "VO" if category == VERB_ARG12 and 1 not in known else _KINDS[category]
                    terms = {role: self.matrix[rows[place]] for role, place in known.items()}
                    total, weight = total + composed(kind, terms, weights, settings), weight + 1
                    in_phrase.update(known.values())
            loose, loose_weight = self.sum_of(row for place, row in enumerate(rows) if place not in in_phrase)
            total, weight = total + loose, weight + loose_weight
        return total, weight
