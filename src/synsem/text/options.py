"""The options that say how a corpus is read. Each is a flag, a keyword of `synsem.train` and a config key."""

import codecs
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, field_validator

from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.common.options import Count, Options
from synsem.text.formats import formats


class Reading(Options):
    format: Literal["auto", *formats()] = Field("auto", description="auto goes by a file's ending, else its start.")  # type: ignore[valid-type]
    field: str = Field("text", min_length=1, description="The text's key or column in JSON Lines, CSV and TSV.")
    paragraphs: bool | None = Field(
        None, description="Join lines, so that a blank line ends a unit. The default does so for hard-wrapped text."
    )
    language: str | None = Field(
        None, description="An ISO 639-1 code, such as cs. It chooses case rules, word breaks, lexicon and parser model."
    )
    tokeniser: Literal["text8", "unicode", "whitespace"] = Field("unicode", description="How text is split into words.")
    lowercase: bool = Field(True, description="Put the text in lower case.")
    encoding: str | None = Field(None, description="The code page of text that is not Unicode, such as cp1250.")
    max_words: Count | None = Field(None, description="Read only the first so many words of the corpus.")

    @field_validator("language", mode="before")
    @classmethod
    def _listed(cls, code: object) -> str | None:
        code = None if code is None else "no" if code is False else str(code).lower()  # YAML reads `no` as false
        language_named(code)
        return code

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str | None) -> str | None:
        try:
            "".encode(name or "utf-8")  # codecs.lookup would accept hex and zlib
        except LookupError:
            raise SynsemError(f"Python knows no encoding '{name}'. Give a name such as utf-8 or cp1251.") from None
        return name and codecs.lookup(name).name

    def tokenising(self) -> dict[str, Any]:
        """The options that a model keeps, to split later text as its corpus was."""
        return {"tokeniser": self.tokeniser, "lowercase": self.lowercase}

    def changed(self) -> set[str]:
        """The names of the options that ask for something else than the default does."""
        return {name for name, value in self.model_dump(exclude_defaults=True).items() if value or name == "lowercase"}


def refuse_ignored(names: Iterable[str], reason: str) -> None:
    for name in sorted(names):
        raise SynsemError(f"The option {name} would be ignored, since {reason}. Leave it out.")
