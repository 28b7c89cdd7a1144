"""Vectors of a parsed corpus, whose words are lemma_TAG: those of PAS models, and of H14's skip-gram baseline."""

import functools
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.languages import is_english
from synsem.common.paths import PathLike
from synsem.common.spelling import fold
from synsem.storage.lemmas import TAGS, Lemmas, find_tagged
from synsem.storage.model_files import ModelFiles
from synsem.vectors.composing import PHRASES
from synsem.vectors.phrase_reading import PhraseReader, PhraseReading, require_length
from synsem.vectors.queries import Vectors
from synsem.vectors.tokenising import LongestEntries

if TYPE_CHECKING:
    from synsem.pas.phrase_counts import PhraseCounts
    from synsem.vectors.parsed_embedding import ParsedEmbedder


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


class ParsedVectors(Vectors):
    """Vectors that find a word by its lemma and tag, and parse a sentence to embed it.

    Attributes:
        lemmas: The entry for a form with a tag, where that is not form_TAG.
        parsing: The options that `with_parser` gave.
    """

    phrases: "PhraseCounts | None" = None  # only a PAS model stores its corpus's phrases

    def __init__(self, *args: Any, lemmas: Lemmas, parsing: dict[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lemmas = lemmas
        self.parsing = parsing or {}

    @staticmethod
    def is_stored_in(files: ModelFiles) -> bool:
        return "lemmas.tsv" in files

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        lemmas = {(form, tag): entry for form, tag, entry in files.rows("lemmas.tsv")}
        return super()._stored_arguments(files) | {"lemmas": lemmas}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"lemmas": self.lemmas, "parsing": self.parsing}

    def _find_folded(self, word: str, tag: str | None) -> int | None:
        row = find_tagged(self._rows, self.lemmas, word, [tag] if tag else TAGS)
        if row is None:
            return super()._find_folded(word, tag)
        return row

    def entry(self, text: str) -> str | None:
        """Here an underscore starts a tag, so it does not stand for a space."""
        return text if text in self else None

    @functools.cached_property
    def tokenise(self) -> Callable[[str], list[str]]:
        return LongestEntries(self.words, self._entry_in_text, self.language)

    def _entry_in_text(self, text: str) -> str | None:
        """A text is split into single words, since phrases are composed from those."""
        return None if " " in text else self.entry(text)

    def check_options(self, build: bool = False, **parsing: object) -> None:
        super().check_options(build)

    def with_parser(self, parser: str | None = None, parser_model: PathLike | None = None) -> Self:
        given = _given(parser=parser, parser_model=parser_model)
        return self.replace(parsing=given) if given else self

    def embedder(self, space: str | None, weighted: bool, whitened: bool = True, **parsing: Any) -> "ParsedEmbedder":
        """It composes a sentence's phrases, and never whitens."""
        from synsem.vectors.parsed_embedding import ParsedEmbedder, chosen_parsing

        chosen = chosen_parsing(self.info.get("parsing", {}), _given(**parsing) or self.parsing)
        return ParsedEmbedder(self, space or self.meaning_space, weighted, self._combine, chosen)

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
        reading = self.read_words(self._phrase_words(phrase), kind, strict, parser=parser, parser_model=parser_model)
        return self.vector_of_reading(reading)

    def phrase_kind(self, words: Sequence[str]) -> str:
        """The kind of the main part of the words' reading."""
        reading = self.read_words(words)
        if not reading.parts:
            raise SynsemError(f"'{' '.join(words)}' is read as {reading}, which is none of {', '.join(PHRASES)}.")
        return reading.parts[0].kind

    def vector_of_reading(self, reading: PhraseReading) -> np.ndarray:
        """The sum of the composed parts. A word that is in none is added with its weight in `embed`."""
        rows = [self._rows.get(entry) for entry in reading.entries]
        total = np.zeros(self.vectors.shape[1], np.float32)
        for part in reading.parts:
            total += self._composed(part.kind, [rows[place] for place in part.places])
        for place in reading.loose:
            row = rows[place]
            if row is not None:
                total += self.word_weights[row] * self.vectors[row]
        return total

    def reading(
        self, text: str, kind: str | None = None, *, parser: str | None = None, parser_model: PathLike | None = None
    ) -> PhraseReading | None:
        words = self._phrase_words(text)
        is_word = kind is None and (len(words) <= 1 or self.query_entry(text) is not None)
        if is_word or self.is_embedded(text, kind):
            return None
        return self.read_words(words, kind, parser=parser, parser_model=parser_model)

    @functools.cached_property
    def _reader(self) -> PhraseReader:
        counts = zip(self.words, self.estimated_counts().tolist(), strict=True)
        of_single_words = {entry: count for entry, count in counts if " " not in entry}
        return PhraseReader(of_single_words, self.lemmas, is_english(self.language), self._corpus_count)

    def phrase_count(self, kind: str, rows: Mapping[int, int]) -> int:
        """How often the corpus has a phrase. Only a PAS model can say."""
        raise SynsemError("Only pas-lblm and pas-clblm count their corpus's phrases. Train one of those.")

    def _corpus_count(self, kind: str, entries: Sequence[str]) -> int:
        """As `phrase_count`, for entries in the order of speech, and 0 where it is not known."""
        if self.phrases is None or not all(entry in self._rows for entry in entries):
            return 0
        _, slots = PHRASES[kind]
        rows = {role: self._rows[entry] for (role, _), entry in zip(slots, entries, strict=True)}
        return self.phrase_count(kind, rows)

    def read_words(
        self, typed: Sequence[str], kind: str | None = None, strict: bool = True, **parsing: Any
    ) -> PhraseReading:
        """The reading of a phrase's words. Without a kind, any parser that is named gives their lemmas and tags."""
        words = [self._spelling(word) for word in typed]
        if kind is None:
            require_length(words, kind)
            has_tags = any(word in self._rows for word in words)
            if (_given(**parsing) or self.parsing) and not has_tags:
                typed = words = self._tagged_by_parser(" ".join(typed), parsing)
        if strict:
            for typed_word, word in zip(typed, words, strict=True):
                if not self._reader.knows(word):
                    self._row(typed_word)  # raises the error that suggests other spellings
        if kind is None:
            return self._reader.read(words)
        return self._reader.read_as(words, kind, strict)

    def _spelling(self, word: str) -> str:
        """A word as the reader takes it: an entry if it is given with its tag, and else in lower case."""
        if not isinstance(word, str):
            self._row(word)  # raises the error for that
        word = unicodedata.normalize("NFC", word)
        if word in self._rows:
            return word
        folded = fold(word, self.language)
        if "_" in folded and folded in self._folded_rows:
            return self.words[self._folded_rows[folded]]
        return folded

    def _tagged_by_parser(self, text: str, parsing: dict[str, Any]) -> list[str]:
        sentences = self.embedder(None, weighted=False, **parsing).sentences(text)
        return [word.token for sentence in sentences for word in sentence.words]
