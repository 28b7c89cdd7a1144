"""Plain text, which a file is if no other format fits. Lines that were broken at a fixed width are joined again."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.io.streams import bounded_lines
from synsem.text.formats import File, Format

_MAX_WIDTH = 120
_SAMPLE = 1 << 15  # characters
_STOP = re.compile("[.!?…।؟]")
_SENTENCE_END = re.compile(rf"{_STOP.pattern}[\"'”’)]?$")
_HYPHENS = ("-", "\xad", "\u2010", "¬")


def looks_wrapped(head: str) -> bool:
    """Whether many lines reach nearly the same width, and there stop in mid-sentence."""
    sample = head.lstrip()[:_SAMPLE]
    if not 0 < len(sample) <= _MAX_WIDTH * sample.count("\n") or sample.islower() or not _STOP.search(sample):
        return False  # text without capitals or full stops has been prepared, with a sentence on each line
    lines = [line.strip() for line in sample.split("\n")]
    widths = sorted(len(line) for line in lines if line)
    width = widths[len(widths) * 9 // 10]
    broken = sum(
        len(line) >= 0.8 * width and after[:1].isalpha() and not after[0].isupper() and not _SENTENCE_END.search(line)
        for line, after in itertools.pairwise(lines)
    )
    return 20 <= width <= _MAX_WIDTH and broken >= max(2, len(widths) / 4)


def unwrap(pieces: Iterable[str], notes: Counter[str], head: str | None = None) -> Iterator[str]:
    """Pieces of the same text with each paragraph on one line. A word that a line end broke is put together again.

    Editors also break "well-known" at its own hyphen. Given `head`, a hyphen stays unless the word is whole in there.
    """
    line = ""
    for following in itertools.chain(map(str.strip, bounded_lines(pieces, Counter())), [""]):
        if line.endswith(_HYPHENS) and line[-2:-1].isalpha() and following[:1].islower():
            word = line[:-1].rpartition(" ")[2] + re.split(r"\W", following, maxsplit=1)[0]
            mend = head is None or line[-1] != "-" or word in head
            notes["broken words joined"] += mend
            yield line[:-1] if mend else line
        elif line:
            yield line + (" " if following else "\n")
        line = following


def _joined(head: str, pieces: Iterator[str], notes: Counter[str], paragraphs: bool | None) -> Iterator[str]:
    """The text in pieces, since a line may be longer than memory. Hard-wrapped lines are joined."""
    if paragraphs is None and looks_wrapped(head):
        notes["hard-wrapped files joined"] += 1
        return unwrap(pieces, notes, head)
    return unwrap(pieces, notes) if paragraphs else pieces


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str], paragraphs: bool | None) -> Iterator[str]:
    head = next(pieces, "")
    return bounded_lines(_joined(head, itertools.chain([head], pieces), notes, paragraphs), notes)


def _running_text(file: File) -> Iterator[str]:
    return _joined(file.head, file.pieces, file.notes, **file.options)


FORMAT = Format("text", lambda name, head, **_: False, _paragraphs, options=("paragraphs",), running_text=_running_text)
