"""Prose from MediaWiki markup, with case and punctuation kept. Every step takes linear time."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from synsem.text.markup import WIKI_TAGS, strip_html

_NOT_PROSE = "ref|references|math|chem|ce|gallery|imagemap|timeline|score|source|syntaxhighlight|pre|table|hiero"
_HIDDEN_START = re.compile(rf"<!--|<({_NOT_PROSE})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_TEMPLATE = re.compile(r"(\{\{)|\}\}")
_TABLE = re.compile(r"^[ :]*(\{\|)|^ *\|\}", re.MULTILINE)
_LINK = re.compile(r"(\[\[)|\]\]")
_NOT_A_WORD_LINK = re.compile(
    r"\s*(?i:file|image|category|media)\s*:"  # these names work in every language
    r"|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):"  # the same article in another language
    r"|[^:|\[]{1,30}:[^|\[]{1,250}\.(?i:jpe?g|png|svg|gif|tiff?|og[agv]|web[mp])\s*(?:\||$)"  # a file under any name
)
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_STYLE = re.compile(r"'{2,}|__[^\s_a-z]++(?:_[^\s_a-z]++){0,5}__")
_EMPTIED = re.compile(r" ?\([ ,;:]*+\)|(?<=\()[ ,;:]++| (?=[,;.](?: |$))")  # what a removed template leaves
_LEFTOVER = re.compile(r"\{\{|\}\}|\[\[|\]\]|\{\||\|\}|<!--")


def _without_hidden(text: str) -> str:
    """Without comments, footnotes, formulae and the like."""
    kept, start, position = [], 0, 0
    never_closed = set()
    while match := _HIDDEN_START.search(text, position):
        position = match.end()
        closer = rf"</{match[1].lower()}\s*>" if match[1] else "-->"
        if not match[0].endswith("/>"):
            end = None if closer in never_closed else re.compile(closer, re.IGNORECASE).search(text, position)
            if end is None:
                never_closed.add(closer)
                continue
            position = end.end()
        kept.append(text[start : match.start()])
        start = position
    return "".join(kept) + text[start:]


def _outermost(text: str, brackets: re.Pattern[str]) -> list[tuple[int, int]]:
    """The spans of matched brackets that lie in no other. Group 1 of the pattern is the opening one."""
    spans: list[tuple[int, int]] = []
    opened = []
    for match in brackets.finditer(text):
        if match[1]:
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, match.end()))
    return spans


def _shown(link: str, unseen: Collection[str]) -> str:
    if _NOT_A_WORD_LINK.match(link) or (":" in link and link.partition(":")[0].strip().lower() in unseen):
        return ""
    target, _, label = link.partition("|")
    return label or target.lstrip(":")


def _without(text: str, brackets: re.Pattern[str], unseen: Collection[str]) -> str:
    kept, position = [], 0
    for start, end in _outermost(text, brackets):
        kept.append(text[position:start])
        if brackets is _LINK:
            kept.append(_shown(text[start + 2 : end - 2], unseen))
        position = end
    return "".join(kept) + text[position:]


def prose(markup: str, notes: Counter[str], unseen: Collection[str] = ()) -> Iterator[str]:
    """The paragraphs of one page. As in MediaWiki, a single line end does not end a paragraph.

    `unseen` holds the wiki's own words for File and Category, in lower case. Links to those are not part of the text.
    """
    text = _without_hidden(markup)
    for brackets in (_TEMPLATE, _TABLE, _LINK):
        text = _without(text, brackets, unseen)
    text = _STYLE.sub("", _WEB_LINK.sub(r"\1", text))
    lines: list[str] = []
    for line in [*text.split("\n"), ""]:
        line = line.strip()
        if line.startswith(("=", "*", "#", ":", ";", "|", "!", "----")):
            notes["headings and list items"] += 1
        else:
            line = strip_html(line, WIKI_TAGS)
            if _LEFTOVER.search(line):
                notes["lines with broken markup"] += 1
            elif line:
                lines.append(line)
                continue
        paragraph = _EMPTIED.sub("", " ".join(" ".join(lines).split())).strip()
        if any(char.isalnum() for char in paragraph):
            yield paragraph
        lines = []
