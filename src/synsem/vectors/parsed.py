"""Vectors of a parsed corpus, whose words are lemma_TAG: those of PAS models, and of H14's skip-gram baseline."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from synsem.storage.lemmas import TAGS, Lemmas, find_tagged
from synsem.storage.model_files import ModelFiles
from synsem.vectors.queries import Vectors
from synsem.vectors.tokenising import LongestEntries

if TYPE_CHECKING:
    from synsem.vectors.embedding import Embedder


class ParsedVectors(Vectors):
    """Vectors that find a word by its lemma and tag, and parse a sentence to embed it.

    Attributes:
        lemmas: The entry for a form with a tag, where that is not form_TAG.
    """

    def __init__(self, *args: Any, lemmas: Lemmas, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lemmas = lemmas

    @staticmethod
    def is_stored_in(files: ModelFiles) -> bool:
        return "lemmas.tsv" in files

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        lemmas = {(form, tag): entry for form, tag, entry in files.rows("lemmas.tsv")}
        return super()._stored_arguments(files) | {"lemmas": lemmas}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"lemmas": self.lemmas}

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

    def embedder(self, space: str | None, weighted: bool, whitened: bool = True, **parsing: Any) -> "Embedder":
        """It composes a sentence's phrases, and never whitens."""
        from synsem.vectors.parsed_embedding import ParsedEmbedder, chosen_parsing

        chosen = chosen_parsing(self.info.get("parsing", {}), parsing)
        return ParsedEmbedder(self, space or self.meaning_space, weighted, self._combine, chosen)
