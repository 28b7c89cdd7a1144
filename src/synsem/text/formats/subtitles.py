"""Subtitles in SubRip (SRT) and WebVTT. A cue is a line of times, perhaps after an identifier, and then its speech."""

import html
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.common.errors import SynsemError
from synsem.io.streams import split_lines
from synsem.text.formats import Format, sample_lines

_TIME = r"\d+(?::\d+){1,2}(?:[.,:]\d+)?"
_TIMES = re.compile(rf"\s*{_TIME}\s*-+>\s*{_TIME}")
_WORD_TIME = re.compile(rf"<{_TIME}>")  # automatic captions have these, and show each line again as they scroll
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")  # WebVTT's other blocks
# Tags such as <i> and <v Ann>, positions such as {\an8}, and descriptions such as [door slams].
_NOT_SPEECH = re.compile(rf"<rt>[^<]*|</?[A-Za-z][^<>]*>|<{_TIME}>|\{{(?:\\|[yYcC]:)[^{{}}]*\}}|\[[^\[\]]*\]")
_MOST_LINES = 1000  # in a cue
_LINES_PER_CUE = 8  # on average, at most


def _without_other_blocks(lines: Iterable[str]) -> Iterator[str]:
    """WebVTT's lines, without its header, comments and styles."""
    skipping, after_blank = False, True
    for line in lines:
        if after_blank and _NO_CUE.match(line):
            skipping = True
        elif not line.strip() or _TIMES.match(line):
            skipping = False
        after_blank = not line.strip()
        if not skipping:
            yield line


def _cues(name: str, lines: Iterable[str], webvtt: bool) -> Iterator[list[str]]:
    """The lines of speech of each cue. SubRip's identifiers are numbers, and WebVTT's may be any text."""
    held = [""]
    for line in lines:
        if _TIMES.match(line):
            if webvtt:
                has_identifier = len(held) > 1 and not held[-2]
            else:
                while held and not held[-1]:
                    held.pop()
                has_identifier = bool(held) and held[-1].strip().isdecimal()
            yield held[:-1] if has_identifier else held
            held = []
        elif len(held) == _MOST_LINES:
            raise SynsemError(
                f"{name} has {_MOST_LINES:,} lines with no time among them. If it is plain text, set format to text."
            )
        else:
            held.append(line if webvtt else line.strip())
    yield held


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    head = next(pieces, "")
    lines = split_lines(name, itertools.chain([head], pieces))
    webvtt = head.lstrip().startswith("WEBVTT")
    scrolls = webvtt and bool(_WORD_TIME.search(head))
    previous = ""
    for cue in _cues(name, _without_other_blocks(lines) if webvtt else lines, webvtt):
        speech = []
        for line in html.unescape(_NOT_SPEECH.sub("", "\n".join(cue))).split("\n"):
            line = " ".join(line.split())
            if scrolls and line and line == previous:
                notes["repeated lines of captions"] += 1
            elif line:
                speech.append(line)
                previous = line
        if speech:
            yield " ".join(speech)


def _recognises(name: str, head: str) -> bool:
    lines = sample_lines(head)
    timed = [place for place, line in enumerate(lines) if _TIMES.match(line)]
    if not timed:
        return False
    if head.startswith("WEBVTT"):
        return True
    starts_with_cue = timed[0] == 1 and lines[0].strip().isdecimal()
    return (starts_with_cue or len(timed) > 1) and len(lines) <= _LINES_PER_CUE * len(timed)


FORMAT = Format("subtitles", _recognises, _paragraphs, (".srt", ".vtt"))
