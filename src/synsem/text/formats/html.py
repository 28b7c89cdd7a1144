"""Web pages: the text that a browser would show, with a paragraph for each block."""

import itertools
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser

from synsem.common.errors import SynsemError
from synsem.text.formats import Format
from synsem.text.streams import warn_once
from synsem.text.xmltext import MAX_ELEMENT, root_element

_UNSEEN = {
    "title",
    "script",
    "style",
    "template",
    "noscript",
    "svg",
    "math",
    "select",
    "iframe",
    "teiheader",
    "cesheader",
}
_INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i"),
    *("ins", "kbd", "mark", "nobr", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "time", "tt"),
    *("u", "var", "wbr", "ruby", "rb", "rt", "rp", "label"),
}
_SPACES = {"br", "img", "sup"}
_MAX_BRACKETS = 100_000  # in one unfinished tag, which the parser scans again for each piece


class _Page(HTMLParser):
    """Any element that is not known to lie within a line ends a paragraph, so other markup can be read too."""

    def __init__(self) -> None:
        super().__init__()
        self.ready: list[str] = []
        self.text: list[str] = []
        self.size = 0  # of `text`
        self.unseen: list[str] = []  # the open elements of the kind that is being passed over
        self.pronunciation = False  # inside <rt>, whose end tag may be left out

    def handle_starttag(self, tag: str, _: object) -> None:
        if tag in (self.unseen[:1] or _UNSEEN):
            self.unseen.append(tag)
        elif not self.unseen:
            self._border(tag)
        self.pronunciation = tag in ("rt", "rp")

    def handle_endtag(self, tag: str) -> None:
        if self.unseen[:1] == [tag]:
            self.unseen.pop()
        elif not self.unseen:
            self._border(tag)
        self.pronunciation = False

    def handle_data(self, data: str) -> None:
        if not self.unseen and not self.pronunciation:
            self.text.append(data)
            self.size += len(data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def _border(self, tag: str) -> None:
        if tag in _SPACES:
            self.handle_data(" ")
        elif tag not in _INLINE:
            if paragraph := " ".join("".join(self.text).split()):
                self.ready.append(paragraph)
            self.text, self.size = [], 0


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    page = _Page()
    for piece in itertools.chain(pieces, [None]):
        try:
            # close() would give unfinished markup as text. The spaces make the parser take up what it has put off.
            page.feed(" " * len(page.rawdata) + "\n<p>" if piece is None else piece)
        except AssertionError as error:  # how the parser refuses a malformed <![ section
            raise SynsemError(f"{name}, line {page.getpos()[0]}: the HTML is not valid ({error}). Mend it.") from None
        if page.size + len(page.rawdata) > MAX_ELEMENT:
            raise SynsemError(f"{name} has a tag or paragraph of over {MAX_ELEMENT:,} characters. Check its format.")
        if not page.unseen and page.rawdata[1:2].isalpha() and page.rawdata.count("<") > _MAX_BRACKETS:
            raise SynsemError(f"{name}, line {page.getpos()[0]}: a tag is never closed. Mend it.")
        yield from page.ready
        page.ready.clear()
    if page.rawdata or page.unseen:
        warn_once(notes, "pages cut short", f"{name} ends inside a tag, comment or script, which is left out.")
        page.unseen.clear()
        page.handle_endtag("p")
        yield from page.ready


def _recognises(name: str, head: str) -> bool:
    return head[:14].lower() == "<!doctype html" or (root_element(head) or "").lower() == "html"


FORMAT = Format("html", _recognises, _paragraphs, (".html", ".htm", ".xhtml"), general=True)
