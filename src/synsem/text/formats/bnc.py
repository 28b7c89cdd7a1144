"""The XML edition of the British National Corpus."""

from collections.abc import Mapping

from synsem.common.errors import SynsemError
from synsem.text.formats import Format
from synsem.text.markup import MAX_ELEMENT, XmlReader, root_element


class Bnc(XmlReader):
    """A sentence per <s>. Words carry the spaces that follow them, so the text is their concatenation."""

    words: list[str] | None = None
    size = 0

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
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
                raise SynsemError(f"{self.name}: a sentence has over {MAX_ELEMENT:,} characters. Check its format.")
        elif tag in ("gap", "unclear", "pause", "vocal", "event"):
            self.words.append(" ")
        elif tag == "s" and "s" not in self.path:
            self.ready.append(" ".join("".join(self.words).split()))
            self.words = None


FORMAT = Format(
    "bnc",
    lambda name, head: root_element(head) == "bncDoc",
    lambda name, pieces, notes: Bnc(name, notes).read(pieces),
    exclusive=True,
)
