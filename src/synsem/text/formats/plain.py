"""Plain text, which a file is if no other format fits. Lines that were broken at a fixed width are joined again."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.io.streams import bounded_lines, peek, split_lines
from synsem.text import gutenberg
from synsem.text.formats import File, Format

_MIN_WIDTH, _MAX_WIDTH = 20, 120  # characters, between which editors wrap lines
_SAMPLE = 1 << 15  # characters
_FULL_LINE = 0.8  # of the width. A wrapped line falls short of it by at most a word.
_BROKEN_SHARE = 0.25  # of the lines of wrapped prose, at least, stop in mid-sentence
_RARE = 0.01  # of the lines. Prose has more sentence boundaries than that, so that one odd line does not decide.
_STOP = "[.!?…।؟]"
_SENTENCE_END = re.compile(rf"{_STOP}[\"'”’)]?$")
_NEXT_SENTENCE = re.compile(rf"{_STOP}[\"'”’)]?\s+[\"'“‘(]?(\w)")
_HYPHENS = ("-", "\xad", "\u2010", "¬")


def _is_prose(sample: str, lines: list[str]) -> bool:
    """Whether a text has sentences that end in stops and start with capitals.

    Lists of items have none. Nor has text that was prepared for training, with a sentence on each line.
    """
    ends = [line for line in lines if _SENTENCE_END.search(line)]
    starts = [letter for letter in _NEXT_SENTENCE.findall(". " + sample) if not letter.islower()]
    return min(len(ends), len(starts)) > _RARE * len(lines)


def _is_broken(line: str, following: str, width: int) -> bool:
    """Whether a line reaches nearly the width, and there stops in mid-sentence."""
    continues = following[:1].isalpha() and not following[0].isupper()
    return len(line) >= _FULL_LINE * width and continues and not _SENTENCE_END.search(line)


def looks_wrapped(head: str) -> bool:
    """Whether a text is prose whose lines were broken at a fixed width."""
    sample = head.lstrip()[:_SAMPLE]
    if not 0 < len(sample) <= _MAX_WIDTH * sample.count("\n"):
        return False
    lines = [line.strip() for line in sample.split("\n")]
    filled = [line for line in lines if line]
    widths = sorted(map(len, filled))
    width = widths[len(widths) * 9 // 10]
    if not _MIN_WIDTH <= width <= _MAX_WIDTH or not _is_prose(sample, filled):
        return False
    broken = [line for line, following in itertools.pairwise(lines) if _is_broken(line, following, width)]
    return len(broken) >= max(2, _BROKEN_SHARE * len(filled))


def unwrap(pieces: Iterable[str], notes: Counter[str], head: str | None = None) -> Iterator[str]:
    """Pieces of the same text with each paragraph on one line. A word that a line end broke is put together again.

    Editors also break "well-known" at its own hyphen. Given `head`, a hyphen stays unless the word is whole in there.
    """
    line = ""
    for following in itertools.chain(map(str.strip, bounded_lines(pieces, Counter())), [""]):
        if line.endswith(_HYPHENS) and line[-2:-1].isalpha() and following[:1].islower():
            word = line[:-1].rpartition(" ")[2] + re.split(r"\W", following, maxsplit=1)[0]
            if head is None or line[-1] != "-" or word in head:
                notes["broken words joined"] += 1
                line = line[:-1]
            yield line
        elif line:
            yield line + (" " if following else "\n")
        line = following


def _joined(name: str, head: str, pieces: Iterator[str], notes: Counter[str], paragraphs: bool | None) -> Iterator[str]:
    """The text in pieces, since a line may be longer than memory. Hard-wrapped lines are joined."""
    if gutenberg.is_book(head):
        lines = gutenberg.book_lines(split_lines(name, pieces), notes)
        head, pieces = peek((line + "\n" for line in lines), _SAMPLE)
    if paragraphs is None and looks_wrapped(head):
        notes["hard-wrapped files joined"] += 1
        return unwrap(pieces, notes, head)
    return unwrap(pieces, notes) if paragraphs else pieces


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str], paragraphs: bool | None) -> Iterator[str]:
    head = next(pieces, "")
    return bounded_lines(_joined(name, head, itertools.chain([head], pieces), notes, paragraphs), notes)


def _running_text(file: File) -> Iterator[str]:
    return _joined(file.name, file.head, file.pieces, file.notes, **file.options)


FORMAT = Format("text", lambda name, head, **_: False, _paragraphs, options=("paragraphs",), running_text=_running_text)
