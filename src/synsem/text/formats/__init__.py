"""The kinds of file that a corpus may hold. Each module here declares one as `FORMAT`."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from synsem.common.registry import discover
from synsem.common.spelling import compose

_SUFFIX = re.compile(r"(\.\w+)(?:\.(?:gz|bz2|xz|zstd?))*$")
_SAMPLE_LINES = 200

Record = tuple[int, list[str]]  # its line or row number, and the texts in its field


class File(NamedTuple):
    """An open file of a corpus. Take its content from `pieces` or from `raw`, and not from both."""

    name: str
    format: "Format"
    head: str  # the start of its text; for a binary file, the name of its format
    pieces: Iterator[str]
    raw: Iterator[bytes] | None  # its bytes as they are, unless they are known not to be UTF-8
    notes: Counter[str]
    options: dict[str, Any]  # those that its format asks for

    @property
    def content(self) -> Iterator[Any]:
        """What its format reads: bytes if that is binary, and else text."""
        return self.raw if self.raw and self.format.magic else self.pieces

    def paragraphs(self) -> Iterator[str]:
        return self.format.paragraphs(self.name, self.content, self.notes, **self.options)

    def running_text(self) -> Iterator[str]:
        """What word models read: pieces of text, in which a line end stops a window."""
        own = self.format.running_text
        return own(self) if own else map(one_line, self.paragraphs())


def sample_lines(head: str) -> list[str]:
    """The first lines that are not blank. Formats are recognised by most of these, and never by one odd line."""
    lines = head.split("\n", 2 * _SAMPLE_LINES)[: 2 * _SAMPLE_LINES]
    return [line for line in lines if line.strip()][:_SAMPLE_LINES]


def mostly(fits: Callable[[str], object], lines: list[str]) -> bool:
    """Whether at least half of the lines fit."""
    fitting = [line for line in lines if fits(line)]
    return bool(fitting) and len(fitting) >= len(lines) / 2


def one_line(text: str) -> str:
    return compose(text).replace("\n", " ") + "\n"


@dataclass(frozen=True)
class Format:
    """A format needs only the first three fields."""

    name: str
    # Whether a file is unmistakably in this format, given its name and the start of its text.
    recognises: Callable[..., bool]
    # Yields the paragraphs of a file, given its name, its text in pieces, and a Counter for what it leaves out.
    # Several paragraphs may be yielded as the lines of one string. A word model's window then runs across them.
    paragraphs: Callable[..., Iterator[str]]
    # The endings of file names that mean this format, whatever the file starts with.
    endings: tuple[str, ...] = ()
    # The names of the reading options that both functions take as keywords.
    options: tuple[str, ...] = ()
    # A general format, such as JSON, is tried after the others.
    general: bool = False
    # If the user names this format, the files of a folder or archive that it does not recognise are skipped.
    exclusive: bool = False
    # For a table or list of records: yields each record's line and the texts in its field, which may be none.
    # It takes the file's name, its text in pieces, and the field.
    records: Callable[[str, Iterator[Any], str], Iterator[Record]] | None = None
    # Gives word models something other than the paragraphs.
    running_text: Callable[[File], Iterator[str]] | None = None
    # The first bytes of a binary format's files. Its functions are given chunks of bytes in place of pieces of text.
    magic: tuple[bytes, ...] = ()


@functools.cache
def formats() -> dict[str, Format]:
    return discover(__name__, "FORMAT")


def suffix(name: str) -> str:
    """A file's ending in lower case, less that of its compression: .csv for Reviews.CSV.gz."""
    match = _SUFFIX.search(name.lower())
    return match[1] if match else ""
