"""Web pages: the text that a browser would show, with a paragraph for each block."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

from synsem.io.streams import warn_once
from synsem.text import gutenberg
from synsem.text.formats import Format
from synsem.text.markup import XmlReader, root_element, starts_as_markup

_UNSEEN = {
    *("title", "script", "style", "template", "noscript", "svg", "math", "select", "iframe"),
    *("rt", "rp", "teiheader", "cesheader"),  # how a word is pronounced, and the headers of corpora
}
_INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i"),
    *("ins", "kbd", "mark", "nobr", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "time", "tt"),
    *("u", "var", "wbr", "ruby", "rb", "label"),
}
_SPACES = {"br", "img", "sup"}
_STRAY_END = re.compile("</(?:br|p)>", re.IGNORECASE)  # even without their start tags, these separate words
_END = "end-of-page"  # a tag of our own, which an unfinished tag, comment or script would swallow


class Page(XmlReader):
    """Any element that is not known to lie within a line ends a paragraph, so other markup can be read too."""

    unseen = 0  # how many of the open elements are skipped
    border = ""  # the last tag that ended a paragraph
    ended = False

    def new_parser(self) -> Any:
        self.text = []
        return etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.path.append(tag)
        self.ended = tag == _END
        if tag in _UNSEEN:
            self.unseen += 1
        elif not self.unseen:
            self._border(tag)

    def end(self, tag: str) -> None:
        self.path.pop()
        if tag in _UNSEEN:
            self.unseen -= 1
        elif not self.unseen:
            self._border(tag)

    def data(self, characters: str) -> None:
        if not self.unseen:
            super().data(characters)

    def comment(self, text: str) -> None:
        if text.startswith("[CDATA["):
            self.data(text.removeprefix("[CDATA[").removesuffix("]]"))

    def _border(self, tag: str) -> None:
        if tag in _SPACES:
            self.data(" ")
        elif tag not in _INLINE:
            paragraph = " ".join(self.take().split())
            if paragraph:
                self.ready.append(paragraph)
            self.text, self.border = [], tag

    def feed(self, text: str) -> None:
        """lxml keeps all the HTML that it is fed, so it starts afresh if the last tag here ends a paragraph."""
        text = _STRAY_END.sub(r" \g<0>", text)
        start = max(text.rfind("<", 0, text.rfind(">") + 1), 0)
        stop = text.find(">", start) + 1
        super().feed(text[:start])
        self.border = ""
        super().feed(text[start:stop])
        if self.border and text.startswith((f"<{self.border}", f"</{self.border}"), start):
            still_open = "".join(f"<{tag}>" for tag in self.path)
            self.parser.close()
            super().feed(still_open)
        super().feed(text[stop:])

    def finish(self) -> None:
        super().feed(f"<{_END}>")
        self.parser.close()
        if not self.ended:
            message = f"{self.name} ends inside a tag, comment or script, which is left out."
            warn_once(self.notes, "pages cut short", message)


def _recognises(name: str, head: str) -> bool:
    if head[:100].lower().startswith("<!doctype html"):
        return starts_as_markup(head)
    return (root_element(head) or "").lower() == "html"


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    return gutenberg.book_lines(Page(name, notes).read(pieces), notes)


FORMAT = Format("html", _recognises, _paragraphs, (".html", ".htm", ".xhtml"), general=True)
