"""The one reader of corpora, for word models and parsers alike, and the options that it follows."""

import codecs
import itertools
import re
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
from synsem.io.streams import decode, peek, split_lines
from synsem.text.formats import File, Format, formats, suffix
from synsem.text.formats.conllu import sentence_rows
from synsem.text.markup import starts_as_markup
from synsem.text.records import NoField
from synsem.text.unread import unread_format

T = TypeVar("T")
HEAD = 1 << 16  # characters that a format is recognised by

_IMAGES = (b"GIF87a", b"GIF89a")  # they start as ASCII
_NOT_PROSE = {".css", ".js", ".dtd", ".ent", ".rnc", ".rng", ".xsd", ".xsl", ".xslt", ".svg", ".vec"}
# What Hugging Face's library `datasets` saves beside the data. A cache repeats the rows of the data.
_DATASETS_OWN = re.compile(r"[/\\:]((dataset_infos?|dataset_dict|state)\.json|cache-[0-9a-f]{16}\w*\.arrow)$")
# A table that lists a corpus's texts, and holds none.
_METADATA = re.compile(r"(?i)(metadata|meta|manifest|index|catalog|catalogue|config|datapackage)(\.\w+)+$")


class Reading(Options):
    """How a corpus is read. Each option is a flag, a keyword of `synsem.train` and a config key."""

    format: Literal["auto", *formats()] = Field("auto", description="auto goes by a file's ending, else its start.")  # type: ignore[valid-type]
    field: str = Field(
        "text", min_length=1, description="The text's key or column in JSON Lines, CSV, Parquet and vertical files."
    )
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
        if code is None:
            return None
        code = "no" if code is False else str(code).lower()  # YAML reads `no` as false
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
    first = min(names, default=None)
    if first:
        raise SynsemError(f"The option {first} would be ignored, since {reason}. Leave it out.")


class Reader:
    """Reads corpora with the given reading options. Used in a `with`, it ends by naming the files that it skipped."""

    def __init__(self, **options: Any) -> None:
        self.reading = Reading.check(options)
        self.notes: Counter[str] = Counter()  # what was left out of the files that were read
        self.skipped = Skipped()
        self._options = {name: self.reading.model_dump(include=set(kind.options)) for name, kind in formats().items()}
        self._unused = self.reading.changed() & {"field", "paragraphs"}  # until a file's format takes them
        self._in_turn = sorted(formats().values(), key=self._priority)

    def _priority(self, format: Format) -> tuple[bool, bool]:
        """The formats that take an option which the user gave are tried first, and general ones last."""
        return self._unused.isdisjoint(format.options), format.general

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self.skipped.counts and failure in (None, GeneratorExit):
            log.warning("%s", self.skipped)
        if not failure and "field" in self._unused:
            refuse_ignored(
                ["field"], "no file is a table or JSON Lines; if one is, set format to csv, jsonl or vertical"
            )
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
                self._skip(error, name, name in named)

    def _skip(self, error: Unsuitable, name: str, named: bool) -> None:
        """Records that lack the field may hold text under another, so only a table of metadata is skipped."""
        if not named and _DATASETS_OWN.search(name):
            log.info("Skipped %s, which the library datasets keeps beside its data.", name)
        elif not isinstance(error, NoField) or (not named and _METADATA.search(name)):
            self.skipped.add(name, error.reason)
        else:
            raise SynsemError(f"{error} If it is no part of the corpus, leave it out.") from None

    def limited(self, items: Iterable[T], words: Callable[[T], int], first: Callable[[T, int], T]) -> Iterator[T]:
        """The items up to the option `max_words`. `first` shortens the last of them to so many words."""
        left = self.reading.max_words
        for item in items:
            if left is not None:
                count = words(item)
                if count >= left:
                    log.info("Stopping at the limit of %s words.", f"{self.reading.max_words:,}")
                    yield first(item, left)
                    return
                left -= count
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
        if not named and suffix(name) == ".arrow" and _DATASETS_OWN.search(name):
            raise Unsuitable(name, "a cache")
        first = next(chunks, b"")
        self._refuse_unread(name, first, named)
        for format in self._in_turn:
            if first.startswith(format.magic) and (named or self.reading.format in ("auto", format.name)):
                return self._file(name, format, format.name, iter(()), itertools.chain([first], chunks))
        return self._open_text(name, first, chunks, named)

    def _refuse_unread(self, name: str, first: bytes, named: bool) -> None:
        """A document that we cannot read stops the reading, unless the user has named the format of those to read."""
        if first.startswith(_IMAGES):
            raise Unsuitable(name, "not text")
        unread = unread_format(name, first)
        if not unread or (unread.is_text and self.reading.format == "text"):
            return
        if named:
            raise SynsemError(unread.refusal(name))
        if self.reading.format != "auto":
            raise Unsuitable(name, unread.name)
        raise SynsemError(
            f"{unread.refusal(name)}\nThen move it away, or set format to that of the files to read, such as text."
        )

    def _open_text(self, name: str, first: bytes, chunks: Iterator[bytes], named: bool) -> File:
        taken = [first]  # the chunks that the head came from
        has_head = False

        def recording() -> Iterator[bytes]:
            yield first
            for chunk in chunks:
                if not has_head:
                    taken.append(chunk)
                yield chunk

        pieces = decode(name, recording(), self.reading.encoding, notes=self.notes, language=self.reading.language)
        start, pieces = peek(pieces, HEAD)
        has_head = True
        head = start[:HEAD].lstrip()
        may_be_utf8 = not self.reading.encoding and b"\0" not in first[:64]
        raw = itertools.chain(taken, chunks) if may_be_utf8 else None
        return self._file(name, self._format(name, head, named), head, pieces, raw)

    def _file(self, name: str, format: Format, head: str, pieces: Iterator[str], raw: Iterator[bytes] | None) -> File:
        self._unused -= set(format.options)
        return File(name, format, head, pieces, raw, self.notes, self._options[format.name])

    def _format(self, name: str, head: str, named: bool) -> Format:
        """The format of a file of text: the one that the user names, or else its ending, or else its start."""

        def fits(format: Format) -> bool:
            return format.recognises(name, head, **self._options[format.name])

        chosen = formats().get(self.reading.format)
        if chosen and chosen.exclusive and not named and not fits(chosen):
            raise Unsuitable(name, f"not in the format {chosen.name}")
        by_ending = (format for format in self._in_turn if suffix(name) in format.endings)
        found = chosen or next(by_ending, None) or next(filter(fits, self._in_turn), None)
        if found and found.magic:
            raise SynsemError(f"{name} is text, and not in the format {found.name}. Check its name and its format.")
        if found:
            return found
        declared = head[:9].lower().startswith(("<?xml", "<!doctype"))
        if (declared and starts_as_markup(head)) or (head.startswith("<") and suffix(name) == ".xml"):
            raise Unsuitable(name, "XML of an unknown kind; to read all the text in it, set format to html")
        return formats()["text"]


def records(file: File) -> Iterator[tuple[int, str]]:
    """The line number and text of each record, CoNLL-U sentence or line of plain text, even if that text is empty.

    Any other format gives its sentences, paragraphs or articles, numbered from 1.
    """
    if file.format.records:
        found = file.format.records(file.name, file.content, file.options["field"])
        return ((line, "\n".join(texts)) for line, texts in found)
    lines = split_lines(file.name, file.pieces)
    if file.format.name == "conllu":
        return ((line, " ".join(row[1] for row in rows)) for line, rows in sentence_rows(file.name, lines, file.notes))
    if file.format.name == "text" and not file.options["paragraphs"]:
        return enumerate(lines, 1)
    return enumerate(filter(str.strip, split_lines(file.name, file.running_text())), 1)
