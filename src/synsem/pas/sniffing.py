"""Telling a file's format from its start."""

import itertools
import re
from collections.abc import Iterator

from synsem.pas import conllu, enju

PARSED = ("conllu", "enju")
OTHER_MARKUP = "markup"
_HEAD = 1 << 16  # characters
_MAGIC = (
    b"%PDF-",
    b"%!PS",
    b"\x89PNG",
    b"GIF87a",
    b"GIF89a",
    b"\xff\xd8\xff",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
)
_CODE = (".css", ".js", ".dtd", ".ent", ".rnc", ".rng", ".xsd", ".xsl", ".xslt")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ROOT = re.compile(r"<([A-Za-z_][\w:.-]*+)[\s>/]")
_ROOTS = {"bncDoc": "bnc", "mediawiki": "mediawiki"}
_EXTRACTED = re.compile(r'<doc\s[^\n]*?\b(?:id|url|title)=|\{\s*"(?:id|revid|url|title|text)"\s*:')


def is_binary(name: str, chunks: Iterator[bytes], wide: bool = False) -> tuple[bool, Iterator[bytes]]:
    """Whether a file is an image, program or the like, and its bytes again. `wide` says it may hold NULs."""
    head = next(chunks, b"")
    again = itertools.chain([head] if head else [], chunks)
    if head.startswith(_MAGIC) or name.lower().endswith(_CODE):
        return True, again
    if wide or b"\0" not in head or head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return False, again
    fewer, more = sorted((head[::2].count(0), head[1::2].count(0)))
    return not (4 * more > len(head) and 20 * fewer < len(head)), again  # UTF-16 with no mark


def _markup(name: str, head: str) -> str | None:
    if not head.startswith("<"):
        return None
    root = _ROOT.search(_COMMENT.sub("", head))
    doctype = re.search(r"<!DOCTYPE\s+(\w+)", head[:1000])
    for match in (doctype, root):
        if match and match[1] in _ROOTS:
            return _ROOTS[match[1]]
    declared = head[:9].lower().startswith(("<?xml", "<!doctype", "<html"))
    return OTHER_MARKUP if declared or name.lower().endswith((".xml", ".html", ".htm")) else None


def _format(name: str, head: str) -> str:
    if _EXTRACTED.match(head):
        return "wikiextractor"
    if markup := _markup(name, head):
        return markup
    rows = (line for line in head.split("\n") if not conllu.is_blank(line) and not conllu.is_comment(line))
    first = list(itertools.islice(rows, conllu.MAX_PREAMBLE + 1))
    for line in first:
        if conllu.is_row(line):
            return "conllu"
        if enju.is_row(line):
            return "enju"
    return "text" if first or len(head) >= _HEAD // 2 else "empty"


def sniff(name: str, pieces: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The format, and the text again from its start.

    One of conllu, enju, bnc, mediawiki, wikiextractor, markup (other XML or HTML), text, and empty
    (nothing but blank lines and comments).
    """
    head = ""
    for piece in pieces:
        head += piece
        if len(head) > _HEAD:
            break
    return _format(name, head[:_HEAD].lstrip()), itertools.chain([head], pieces)
