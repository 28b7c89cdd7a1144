"""XML and HTML: reads a file of either a piece at a time, and takes the tags out of a short text."""

import functools
import html.entities
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lxml import etree

from synsem.common.errors import SynsemError
from synsem.text.formats import mostly, sample_lines

MAX_DEPTH = 200
MAX_ELEMENT = 32 << 20  # characters in one page, sentence or tag; MediaWiki's own limit on a page is 2 MB

_ANY_TAG = re.compile(r"<[/!]?[A-Za-z_-]")
_START_TAG = re.compile(r"<([A-Za-z_][\w:.-]*+)[\s>/]")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BREAKS = "br|p|div|li|ul|ol|h[1-6]|hr|img|blockquote|table|t[rdh]"
_ENTITY = r"(?P<entity>&#?\w{1,10};)"
# In a wiki whatever looks like a tag is one. In a review or post, "a<b or c>d" and "List<String>" are text.
WIKI_TAGS = re.compile(rf"{_ENTITY}|<(?P<break>(?i:br))\s*+/?>|</?[A-Za-z][A-Za-z0-9]*+(?:\s[^<>]*+)?/?>")
EXTRACTOR_TAGS = re.compile(r"(?P<entity>&#?\w+;?)|(?P<break></?[a-z][a-z0-9]*(?: [^<>]*)?/?>)")  # each separates words
COMMON_TAGS = re.compile(
    rf"{_ENTITY}|</?(?:(?P<break>{_BREAKS})|a|b|i|u|em|strong|span|font)(?:\s+[\w-]+=[^<>]*+|\s*+/?)>", re.IGNORECASE
)


def strip_html(text: str, tags: re.Pattern[str], gap: str = " ") -> str:
    """The text without these tags, and with entities decoded. A tag that breaks the line leaves `gap`."""
    if "<" not in text and "&" not in text:
        return text

    def replacement(found: re.Match[str]) -> str:
        if found["entity"]:
            return html.unescape(found[0])
        return gap if found["break"] else ""

    return tags.sub(replacement, text)


def starts_as_markup(head: str) -> bool:
    """Whether a text starts as an XML or HTML document does, and not as plain text with tags in an odd line."""
    if not head.startswith("<"):
        return False
    lines = sample_lines(head)
    if len(lines) == 1:
        return True
    if "</html>" in lines[0].lower():  # that page is over, so the other lines must be pages too
        return mostly(_ANY_TAG.search, lines[1:])
    return bool(_ANY_TAG.search(head, len(lines[0]))) or not lines[0].rstrip().endswith(">")


def root_element(head: str) -> str | None:
    """The name of the outermost element, if `head` is the start of an XML file."""
    if not starts_as_markup(head):
        return None
    first = _START_TAG.search(_COMMENT.sub("", head))
    return first[1].rpartition(":")[2] if first else None


@functools.cache
def _html_dtd() -> str:
    spelt = {name: "".join(f"&#38;#{ord(c)};" for c in text) for name, text in html.entities.html5.items()}
    return "".join(f'<!ENTITY {name[:-1]} "{text}">' for name, text in spelt.items() if name.endswith(";"))


class _HtmlEntities(etree.Resolver):
    """Stands in for any DTD, so that none is fetched. The usual entities, such as &eacute;, are those of HTML."""

    def resolve(self, address: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(_html_dtd(), context)


class XmlReader:
    """A target for lxml's parser. A subclass sets `text` to a list to collect characters, and adds to `ready`."""

    def __init__(self, name: str, notes: Counter[str]) -> None:
        self.name, self.notes = name, notes
        self.path: list[str] = []
        self.text: list[str] | None = None
        self.ready: list[str] = []
        self.unfinished = 0  # characters fed since the last tag outside collected text, or the last `take`
        self.parser = self.new_parser()

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        raise NotImplementedError

    def closed(self, tag: str) -> None:
        raise NotImplementedError

    def take(self) -> str:
        """Stop collecting characters, and return them."""
        text = "".join(self.text or ())
        self.text = None
        self.unfinished = 0
        return text

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.path) == MAX_DEPTH:
            raise SynsemError(f"{self.name} has elements nested over {MAX_DEPTH} deep. Check its format.")
        self.path.append(tag.rpartition("}")[2])
        if self.text is None:
            self.unfinished = 0
        self.opened(self.path[-1], attributes)

    def end(self, _: str) -> None:
        self.closed(self.path.pop())

    def data(self, characters: str) -> None:
        if self.text is not None:
            self.text.append(characters)

    def close(self) -> None:
        """The parser calls this at the end."""

    def new_parser(self) -> Any:
        parser = etree.XMLParser(target=self, encoding="utf-8", load_dtd=True, resolve_entities="internal")
        parser.resolvers.add(_HtmlEntities())
        return parser

    def feed(self, text: str) -> None:
        self.parser.feed(text.encode())
        undeclared = self.parser.feed_error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY])
        if undeclared:  # lxml would leave the entity out
            entry = undeclared[0]
            raise etree.XMLSyntaxError(entry.message, entry.type, entry.line, entry.column)

    def finish(self) -> None:
        self.parser.close()

    def read(self, pieces: Iterable[str]) -> Iterator[str]:
        started, blank_lines = False, 0
        try:
            for piece in pieces:
                if not started:  # XML allows nothing before its declaration
                    stripped = piece.lstrip()
                    blank_lines += piece.count("\n") - stripped.count("\n")
                    piece, started = stripped, bool(stripped)
                self.unfinished += len(piece)
                self.feed(piece)
                if self.unfinished > MAX_ELEMENT:
                    raise SynsemError(f"{self.name}: an element has over {MAX_ELEMENT:,} characters. Check its format.")
                yield from self.ready
                self.ready.clear()
            self.finish()
        except etree.XMLSyntaxError as error:
            cause = error.msg.partition(", line ")[0].strip()
            raise SynsemError(
                f"{self.name}, line {error.lineno + blank_lines}: the XML is not valid ({cause}). "
                "Fix it, or if it is cut short, fetch the file again."
            ) from None
        yield from self.ready
