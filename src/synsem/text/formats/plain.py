"""Plain text, which is what a file is taken for when no other format recognises it."""

import itertools
from collections import Counter
from collections.abc import Iterator

from synsem.text.cutting import bounded_lines
from synsem.text.formats import File, Format
from synsem.text.wrapping import looks_wrapped, unwrap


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
