"""The one reader of corpora, for word models and parsers alike, and the options that it follows."""

import codecs
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, field_validator

from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.common.options import Count, Options
from synsem.common.progress import log
from synsem.io.containers import Paths, Skipped, Unsuitable, is_about, is_output, members, paths
from synsem.io.streams import decode, split_lines
from synsem.text.formats import File, Format, formats, suffix
from synsem.text.formats.conllu import sentence_rows

T = TypeVar("T")
HEAD = 1 << 16  # characters that a format is recognised by

_NOT_TEXT = (b"%PDF-", b"%!PS", b"{\\rtf", b"GIF87a", b"GIF89a")  # such files may start as ASCII
_NOT_PROSE = {".css", ".js", ".dtd", ".ent", ".rnc", ".rng", ".xsd", ".xsl", ".xslt", ".svg", ".vec"}


class Reading(Options):
    """How a corpus is read. Each option is a flag, a keyword of `synsem.train` and a config key."""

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


class Reader:
    """Reads corpora with the given reading options. Used in a `with`, it ends by naming the files that it skipped."""

    def __init__(self, **options: Any) -> None:
        self.reading = Reading.check(options)
        self.notes: Counter[str] = Counter()  # what was left out of the files that were read
        self.skipped = Skipped()
        self._options = {name: self.reading.model_dump(include=set(kind.options)) for name, kind in formats().items()}
        self._unused = self.reading.changed() & {"field", "paragraphs"}  # until a file's format takes them
        self._in_turn = sorted(
            formats().values(), key=lambda kind: (not self._unused & set(kind.options), kind.general)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self.skipped.counts and failure in (None, GeneratorExit):
            log.warning("%s", self.skipped)
        if not failure and "field" in self._unused:
            refuse_ignored(["field"], "no file is a table or JSON Lines; if one is, set format to csv or jsonl")
        if not failure:
            refuse_ignored(self._unused, "the markup of these files says where their paragraphs end")

    def read(self, source: Paths, view: Callable[[File], Iterable[T]]) -> Iterator[T]:
        """What `view` makes of each file of `source`. A file is skipped if it, or the view, proves it `Unsuitable`."""
        named = {str(Path(path)) for path in paths(source)}
        for path in named:
            if is_output(Path(path)):
                raise SynsemError(f"{path} holds a model or results that synsem wrote. Name a corpus of text.")
        for name, chunks in members(source, self.skipped):
            try:
                yield from view(self._open(name, chunks, name in named))
            except Unsuitable as error:
                self.skipped.add(name, error.reason)

    def limited(self, items: Iterable[T], words: Callable[[T], int], first: Callable[[T, int], T]) -> Iterator[T]:
        """The items up to the option `max_words`. `first` shortens the last of them to so many words."""
        left = self.reading.max_words
        for item in items:
            if left and (left := left - (count := words(item))) <= 0:
                log.info("Stopping at the limit of %s words.", f"{self.reading.max_words:,}")
                yield first(item, left + count)
                return
            yield item

    def empty(self, source: Paths, problem: str) -> SynsemError:
        """The error for a source that gave nothing. The skipped files are usually the cause, so it names them."""
        advice = str(self.skipped) or "Check its path, format and tokeniser."
        return SynsemError(f"{', '.join(paths(source))} {problem}. {advice}")

    def _open(self, name: str, chunks: Iterator[bytes], named: bool) -> File:
        """`named` says that the user gave this very file, and not a folder or archive that holds it."""
        if not named and self.reading.format != "text":
            if is_about(name):
                raise Unsuitable(name, "about the corpus; to read it, name it or set format to text")
            if suffix(name) in _NOT_PROSE:
                raise Unsuitable(name, "not prose")
        if (first := next(chunks, b"")).startswith(_NOT_TEXT):
            raise Unsuitable(name, "not text")
        head, taken = "", [first]  # `taken` has the chunks that the head came from

        def recording() -> Iterator[bytes]:
            yield first
            for chunk in chunks:
                if len(head) < HEAD:
                    taken.append(chunk)
                yield chunk

        pieces = decode(name, recording(), self.reading.encoding, notes=self.notes, language=self.reading.language)
        for piece in pieces:
            if len(head := head + piece) >= HEAD:
                break
        start = head[:HEAD].lstrip()
        format = self._format(name, start, named)
        self._unused -= set(format.options)
        raw = None if self.reading.encoding or b"\0" in first[:64] else itertools.chain(taken, chunks)
        return File(name, format, start, itertools.chain([head], pieces), raw, self.notes, self._options[format.name])

    def _format(self, name: str, head: str, named: bool) -> Format:
        """The format that the user names, or else the file's ending, or else its start."""

        def fits(format: Format) -> bool:
            return format.recognises(name, head, **self._options[format.name])

        if chosen := formats().get(self.reading.format):
            if chosen.exclusive and not named and not fits(chosen):
                raise Unsuitable(name, f"not {chosen.name} XML")
            return chosen
        by_ending = (format for format in self._in_turn if suffix(name) in format.endings)
        if found := next(by_ending, None) or next(filter(fits, self._in_turn), None):
            return found
        if head[:9].lower().startswith(("<?xml", "<!doctype")) or (head.startswith("<") and suffix(name) == ".xml"):
            raise Unsuitable(name, "XML of an unknown kind; to read all the text in it, set format to html")
        return formats()["text"]


def records(file: File) -> Iterator[tuple[int, str]]:
    """The line number and text of each record, CoNLL-U sentence or line of plain text, even if that text is empty.

    Any other format gives its paragraphs or articles, numbered from 1.
    """
    if own := file.format.records:
        return ((line, "\n".join(texts)) for line, texts in own(file.name, file.pieces, file.options["field"]))
    lines = split_lines(file.name, file.pieces)
    if file.format.name == "conllu":
        return ((line, " ".join(row[1] for row in rows)) for line, rows in sentence_rows(file.name, lines, file.notes))
    if file.format.name == "text" and not file.options["paragraphs"]:
        return enumerate(lines, 1)
    return enumerate(filter(str.strip, split_lines(file.name, file.running_text())), 1)
