"""Wikipedia articles as the WikiExtractor program writes them: as <doc> elements, or as JSON Lines."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from synsem.common.errors import SynsemError
from synsem.io.streams import bounded_lines, split_lines, tidy
from synsem.text.formats import File, Format, mostly, sample_lines
from synsem.text.formats.jsonl import records
from synsem.text.markup import EXTRACTOR_TAGS, WIKI_TAGS, strip_html
from synsem.text.records import printable

_TAGGED = re.compile(r"<doc\s[^\n]*?\b(?:id|url|title)=")
_JSON = re.compile(r'\{(?=.*"title": ")(?=.*"url": "[^"]*\?curid=)')
_JSON_START = re.compile(r"\s*\[?\s*\{")
_DOC = re.compile(r"\s*<doc\b[^<]*>\s*$")
_TITLE = re.compile(r'\btitle="(.*)"')
_ESCAPED_TAG = re.compile(r"&lt;(/?[a-z][a-z0-9]*(?: (?:(?!&[lg]t;).)*+)?/?)&gt;")


def _lines(name: str, pieces: Iterator[str], notes: Counter[str] | None = None) -> Iterator[str]:
    """The lines of the tagged form. With `notes`, long ones are cut for a parser."""
    head = next(pieces, "")
    pieces = itertools.chain([head], pieces)
    if _JSON_START.match(head):
        lines = _json_lines(name, pieces)
    else:
        lines = split_lines(name, pieces) if notes is None else bounded_lines(pieces, notes)
    for line in lines:  # since version 3, WikiExtractor escapes whatever markup it leaves in
        yield _ESCAPED_TAG.sub(r"<\1>", line).replace("&amp;", "&") if "&" in line else line


def _json_lines(name: str, pieces: Iterator[str]) -> Iterator[str]:
    for line, page in records(name, pieces):
        if not isinstance(page, dict) or not isinstance(page.get("text"), str):
            raise SynsemError(f'{name}, line {line}: not a JSON object with a "text". Run WikiExtractor again.')
        yield from printable(f'<doc title="{page.get("title", "")}">\n{page["text"]}\n</doc>').split("\n")


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    title = None
    for line in _lines(name, pieces, notes):
        if _DOC.match(line):
            match = _TITLE.search(line)
            title = tidy(strip_html(match[1], WIKI_TAGS)) if match else None
            continue
        text = tidy(strip_html(line, WIKI_TAGS))
        if not text:
            continue
        if text == title:
            notes["titles"] += 1
        else:
            yield text
        title = None


def _running_text(file: File) -> Iterator[str]:
    """A line for each article, with its title."""
    for line in _lines(file.name, file.pieces):
        yield "\n" if line.startswith(("<doc ", "</doc>")) else strip_html(line, EXTRACTOR_TAGS) + " "


def _recognises(name: str, head: str) -> bool:
    if _TAGGED.match(head):
        return bool(_DOC.match(head.partition("\n")[0])) or "\n</doc>" in head
    return bool(_JSON.match(head)) and mostly(_JSON.match, sample_lines(head))


FORMAT = Format("wikiextractor", _recognises, _paragraphs, running_text=_running_text)
