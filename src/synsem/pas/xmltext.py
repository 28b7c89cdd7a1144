"""Streaming readers for the BNC's XML edition and MediaWiki dumps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from synsem.errors import SynsemError
from synsem.pas import wikitext
from synsem.progress import log

MAX_DEPTH = 200
MAX_ELEMENT = 32 << 20  # characters in one page, sentence or tag; MediaWiki's own limit on a page is 2 MB
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


class _Reader:
    """Feeds expat. A subclass sets `text` to a list to collect characters, and adds results to `ready`."""

    def __init__(self, name: str, notes: Counter[str]) -> None:
        self.name, self.notes = name, notes
        self.path: list[str] = []
        self.text: list[str] | None = None
        self.ready: list[str] = []
        self.unfinished = 0  # characters fed since the last tag outside collected text
        self.blank_lines = 0  # before the first tag, where expat allows none
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.EntityDeclHandler = self._entity
        self.parser.SkippedEntityHandler = self._entity

    def opened(self, tag: str) -> None:
        raise NotImplementedError

    def closed(self, tag: str) -> None:
        raise NotImplementedError

    def cut_short(self) -> None:
        raise self.error("the XML is cut short. Fetch the file again.")

    def error(self, message: str) -> SynsemError:
        return SynsemError(f"{self.name}, line {self.parser.CurrentLineNumber + self.blank_lines}: {message}")

    def take(self) -> str:
        text, self.text = "".join(self.text or ()), None
        return text

    def _start(self, tag: str, _: dict[str, str]) -> None:
        if len(self.path) == MAX_DEPTH:
            raise self.error(f"elements are nested over {MAX_DEPTH} deep. Check the file's format.")
        self.path.append(tag)
        if self.text is None:
            self.unfinished = 0
        self.opened(tag)

    def _end(self, tag: str) -> None:
        self.path.pop()
        self.closed(tag)

    def _characters(self, data: str) -> None:
        if self.text is not None:
            self.text.append(data)

    def _entity(self, *_: object) -> None:
        raise self.error("declared XML entities are not read. Expand them first, with xmllint --noent --dropdtd.")

    def read(self, pieces: Iterable[str]) -> Iterator[str]:
        started = False
        try:
            for piece in pieces:
                if not started:
                    stripped = piece.lstrip()
                    self.blank_lines += piece.count("\n") - stripped.count("\n")
                    piece, started = stripped, bool(stripped)
                self.unfinished += len(piece)
                self.parser.Parse(piece, False)
                if self.unfinished > MAX_ELEMENT:
                    raise self.error(f"an element has over {MAX_ELEMENT:,} characters. Check the file's format.")
                yield from self.ready
                self.ready.clear()
            self.parser.Parse("", True)
        except expat.ExpatError as error:
            if error.code not in _CUT_SHORT:
                cause = expat.ErrorString(error.code)
                raise self.error(f"the XML is not valid ({cause}). Mend it, or fetch the file again.") from None
            self.cut_short()
        yield from self.ready


class Bnc(_Reader):
    """A sentence per <s>. Words carry the spaces that follow them, so the text is their concatenation."""

    words: list[str] | None = None
    size = 0

    def opened(self, tag: str) -> None:
        if tag == "s" and self.words is None and "teiHeader" not in self.path:
            self.words, self.size = [], 0
        elif tag in ("w", "c") and self.words is not None:
            self.text = self.text or []

    def closed(self, tag: str) -> None:
        if self.words is None:
            return
        if tag in ("w", "c"):
            self.words.append(self.take())
            self.size += len(self.words[-1]) + 1
            if self.size > MAX_ELEMENT:
                raise self.error(f"a sentence has over {MAX_ELEMENT:,} characters. Check the file's format.")
        elif tag in ("gap", "unclear", "pause", "vocal", "event"):
            self.words.append(" ")
        elif tag == "s" and "s" not in self.path:
            self.ready.append(" ".join("".join(self.words).split()))
            self.words = None


class MediaWiki(_Reader):
    """The prose of each article's last revision."""

    def __init__(self, name: str, notes: Counter[str]) -> None:
        super().__init__(name, notes)
        self.namespaces: set[str] = set()  # dumps before 2012 have no <ns>: a title's prefix tells
        self.page: dict[str, str] = {}

    def opened(self, tag: str) -> None:
        if tag == "page":
            self.page = {}
        elif tag in ("namespace", "title", "ns", "text", "redirect"):
            self.text = []

    def closed(self, tag: str) -> None:
        if tag == "namespace":
            self.namespaces.add(self.take().strip())
        elif tag in ("title", "ns", "text", "redirect"):
            self.page[tag] = self.take()
        elif tag == "page":
            markup = self.page.get("text", "")
            prefix, colon, _ = self.page.get("title", "").partition(":")
            if self.page.get("ns", "0").strip() != "0" or (colon and prefix and prefix in self.namespaces):
                self.notes["pages that are not articles"] += 1
            elif "redirect" in self.page or markup.lstrip()[:9].lower() == "#redirect":
                self.notes["redirects"] += 1
            else:
                self.ready += wikitext.prose(markup, self.notes)

    def cut_short(self) -> None:
        """enwik8 and enwik9 end in the middle of a page, so this is no error."""
        self.notes["dumps that are cut short"] += 1
        log.warning("%s ends before its XML does; an unfinished last page is left out.", self.name)
