"""Dumps of Wikipedia and of other MediaWiki sites, in any language."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from synsem.io.streams import warn_once
from synsem.text import text8, wikitext
from synsem.text.formats import File, Format
from synsem.text.markup import XmlReader, root_element

_UNSEEN_NAMESPACES = ("-2", "6", "14")  # the keys of Media, File and Category
_REDIRECT = re.compile(r"\s*#(?:redirect|[^\s\[#]++\s*+:?\s*+\[\[)", re.IGNORECASE)
_ADDRESS = re.compile(r"\b(?:https?|ftp)://\S*")
_VERSION = re.compile(r"<generator>MediaWiki 1\.(\d+)")
_LAST_OLD_VERSION = 27  # of May 2016


class MediaWiki(XmlReader):
    """The prose of each article's last revision."""

    def __init__(self, name: str, notes: Counter[str]) -> None:
        super().__init__(name, notes)
        self.namespaces: dict[str, str] = {}  # by key. Dumps before 2012 have no <ns>: a title's prefix tells.
        self.key = ""
        self.page: dict[str, str] = {}

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "page":
            self.page = {}
        elif tag in ("namespace", "title", "ns", "text", "redirect"):
            self.text, self.key = [], attributes.get("key", "")

    def closed(self, tag: str) -> None:
        if tag == "namespace":
            self.namespaces[self.key] = self.take().strip()
        elif tag in ("title", "ns", "text", "redirect"):
            self.page[tag] = self.take()
        elif tag == "page":
            markup = self.page.get("text", "")
            prefix, colon, _ = self.page.get("title", "").partition(":")
            if self.page.get("ns", "0").strip() != "0" or (colon and prefix and prefix in self.namespaces.values()):
                self.notes["pages that are not articles"] += 1
            elif "redirect" in self.page or _REDIRECT.match(markup):
                self.notes["redirects"] += 1
            else:
                unseen = {self.namespaces[key].lower() for key in _UNSEEN_NAMESPACES if key in self.namespaces}
                self.ready.append("\n".join(wikitext.prose(markup, self.notes, unseen)))

    def finish(self) -> None:
        """enwik8 and enwik9 end in the middle of a page, so the XML need not be complete."""
        if len(self.path) > 1:
            message = f"{self.name} ends before its XML does; an unfinished last page is left out."
            warn_once(self.notes, "dumps that are cut short", message)


def _articles(name: str, pieces: Iterator[str], notes: Counter[str], **_: object) -> Iterator[str]:
    """An outer element is added, so that dumps may be joined end to end, and pages may come without a dump."""
    start = re.sub(r"\A(\s*<\?xml[^>]*>)?", "<dumps>", next(pieces, ""))
    return MediaWiki(name, notes).read(itertools.chain([start], pieces))


def _is_old(head: str) -> bool:
    """Whether a dump is of the kind that text8's cleaning was written for, or not much later."""
    if "<text>" in head or re.search(r"<text [^<>]*bytes=", head):
        return False
    version = _VERSION.search(head)
    if version:
        return int(version[1]) <= _LAST_OLD_VERSION
    return "<ns>" not in head


def _recognises(name: str, head: str, **_: object) -> bool:
    root = root_element(head)
    return root == "mediawiki" or (root == "page" and "<text" in head)


def _running_text(file: File) -> Iterator[str]:
    """A line for each article. For the tokeniser text8, an old dump is one line, cleaned to the byte as text8 was."""
    if file.options["tokeniser"] == "text8" and _is_old(file.head):
        records = text8.article_records(file.name, file.raw or (piece.encode() for piece in file.pieces))
        return (text8.strip_markup(record).decode(errors="replace") for record in records)
    return (_ADDRESS.sub("", text).replace("\n", " ") + "\n" for text in file.paragraphs())


FORMAT = Format(
    "mediawiki",
    _recognises,
    _articles,
    options=("tokeniser",),
    exclusive=True,
    running_text=_running_text,
)
