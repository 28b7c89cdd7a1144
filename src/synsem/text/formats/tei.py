"""TEI XML, the format of the Text Encoding Initiative, in which most literary corpora come, and its offshoot XCES."""

import re
from collections.abc import Mapping

from synsem.text.formats import Format
from synsem.text.markup import XmlReader, root_element

_BLOCK = re.compile(
    r"text|front|body|back|div\d?|p|ab|head|lg|sp|speaker|stage|u|item|label|cell|opener|closer|trailer|byline|"
    r"dateline|salute|signed|titlePart|docAuthor|docImprint|castItem|epigraph"
)
_ASIDE = {"teiHeader", "note", "fw", "figDesc", "desc", "formula", "del", "rdg", "index", "interp", "fs", "linkGrp"}
_REPLACED = {"sic", "orig", "abbr"}  # inside <choice>, beside the editor's reading
_SPACES = {"l", "lb", "pb", "cb", "s", "w", "tok", "gap", "space", "pause"}
_JOIN = "\0"  # marks a line break inside a word; XML itself cannot hold this character
_BROKEN_WORD = re.compile(r"[-¬\xad]?(?<!\s)\s*+\0\s*+")


class Tei(XmlReader):
    """The paragraphs of <text>, without the editor's notes and the printer's page headings."""

    aside = 0  # the depth of the element that is being skipped
    paused: list[str] | None = None

    def _is_block(self, tag: str) -> bool:
        return bool(_BLOCK.fullmatch(tag)) or (tag in ("s", "seg") and "cesDoc" in self.path)

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self.aside or "text" not in self.path:
            return
        if tag in _ASIDE or (tag in _REPLACED and self.path[-2] == "choice"):
            self.notes["notes and other asides"] += 1
            self.aside, self.paused, self.text = len(self.path), self.text, None
        elif self._is_block(tag):
            self._end_paragraph()
        elif tag in _SPACES and self.text is not None:
            self.text.append(_JOIN if attributes.get("break") == "no" else " ")

    def closed(self, tag: str) -> None:
        if self.aside > len(self.path):
            self.aside, self.text = 0, self.paused
        elif not self.aside and self.text is not None and self._is_block(tag):
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        text = self.take()
        if _JOIN in text:
            text = _BROKEN_WORD.sub("", text)
        paragraph = " ".join(text.split())
        if paragraph:
            self.ready.append(paragraph)
        self.text = [] if "text" in self.path else None


FORMAT = Format(
    "tei",
    lambda name, head: root_element(head) in ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2", "cesDoc", "cesCorpus"),
    lambda name, pieces, notes: Tei(name, notes).read(pieces),
    endings=(".tei",),
    exclusive=True,
)
