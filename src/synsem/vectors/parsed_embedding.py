"""Embeds a text for a model of parsed text, by composing a phrase along each of its structures."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from synsem.common.spelling import compose
from synsem.io.streams import bounded_lines
from synsem.pas.parsing.parse import BACK_ENDS
from synsem.pas.parsing.parser_models import Parsing, default_model, import_parser, pipeline_folder
from synsem.pas.plausibility import SUBJECT
from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, VERB_ARG12
from synsem.pas.structures.sentences import Sentence, conllu_sentences
from synsem.pas.trees.conllu import has_heads
from synsem.text.formats.conllu import format_sentence
from synsem.text.prose import parseable
from synsem.vectors.embedding import Embedder, WeightedSum
from synsem.vectors.words import WordVectors

_KINDS = {ADJ_ARG1: "AN", NOUN_ARG1: "NN", VERB_ARG12: "SVO"}  # H14 composes no phrase with a preposition

Composition = Callable[[str, Mapping[int, int]], np.ndarray]  # of a kind of phrase, and each role's row


@functools.lru_cache(1)
def _parser(parser: str, model: str | None, language: str | None) -> Any:
    """The last parser used stays loaded, since loading takes seconds."""
    import_parser(parser)
    folder = pipeline_folder(os.path.expanduser(model) if model else default_model(parser, language), parser)
    return BACK_ENDS[parser](folder, 1, False, language)


def chosen_parsing(stored: dict[str, Any], options: dict[str, Any]) -> Parsing:
    """How the corpus was parsed, changed by the options that are not None. Another parser takes over nothing."""
    given = {name: value for name, value in options.items() if value is not None}
    same_parser = given.get("parser") in (None, stored.get("parser", "spacy"))
    return Parsing.take(stored | given if same_parser else given)


class ParsedEmbedder(Embedder):
    def __init__(
        self, vectors: WordVectors, space: str, weighted: bool, combine: Composition, parsing: Parsing
    ) -> None:
        super().__init__(vectors, space, weighted)
        self.combine = combine
        self.parsing = parsing

    def _parsed(self, text: str) -> Iterator[str]:
        """The lines of CoNLL-U for a raw text."""
        for line in bounded_lines([compose(text)], self.counts):
            for piece in parseable(line, self.counts):
                parser = _parser(self.parsing.parser, self.parsing.parser_model, self.vectors.language)
                for rows in parser.parse([piece], self.counts):
                    yield from format_sentence(rows).split("\n")

    def total(self, text: Any) -> WeightedSum:
        if not isinstance(text, str):
            return super().total(text)
        return self.sentence_total(self.sentences(text))

    def sentences(self, text: str) -> Iterator[Sentence]:
        """The sentences of a text, which is CoNLL-U or else is parsed."""
        lines = compose(text).removeprefix("\ufeff").splitlines() if has_heads(text) else self._parsed(text)
        name = f"Text {self.counts['texts'] + 1}"
        return conllu_sentences(name, lines, self.counts, self.vectors.language)

    def sentence_total(self, sentences: Iterable[Sentence]) -> WeightedSum:
        """Each phrase has weight 1. A word that is in no phrase is added as a word model would add it."""
        total, weight = self.sum_of([])
        for words, structures in sentences:
            rows = self.rows_of([word.token for word in words])
            in_phrase: set[int] = set()
            for category, *places, _, _ in structures:
                present = {role: place for role, place in enumerate(places) if place != ABSENT}
                found = {role: rows[place] for role, place in present.items()}
                known = {role: row for role, row in found.items() if row is not None}
                if category not in _KINDS or len(known) < 2:
                    continue
                kind = _KINDS[category]
                if kind == "SVO" and SUBJECT not in known:
                    kind = "VO"
                total = total + self.combine(kind, known)
                weight += 1
                in_phrase.update(present[role] for role in known)
            loose, loose_weight = self.sum_of(row for place, row in enumerate(rows) if place not in in_phrase)
            total = total + loose
            weight += loose_weight
        return total, weight
