"""Takes Project Gutenberg's header and licence off its books."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

_MAX_NOTICE = 40_000  # characters in a header or a licence, which has about 20,000
_NAME = re.compile(r"project\sgutenberg", re.IGNORECASE)
_MARK = r"\s*\*{{3}}\s*{}\sOF\sTH(?:E|IS)\s.{{0,20}}PROJECT\sGUTENBERG"
_START = re.compile(_MARK.format("START") + r"|\s*\*END[* ]THE SMALL PRINT", re.IGNORECASE)
_END = re.compile(_MARK.format("END"), re.IGNORECASE)
_SIGN_OFF = re.compile(r"\W*End\sof\s(?:the\s|this\s)?Project\sGutenberg", re.IGNORECASE)  # in older books
_LAST_WORDS = "about new eBooks."  # of the licence


def is_book(head: str) -> bool:
    """Whether a text has the line that marks the start or the end of a book."""
    if "GUTENBERG" not in head and "SMALL PRINT" not in head:
        return False
    return any(_START.match(line) or _END.match(line) for line in head.split("\n"))


def book_lines(lines: Iterable[str], notes: Counter[str]) -> Iterator[str]:
    """The lines that are in no header or licence. Several books, and other text, may be joined end to end.

    Lines that may be such a notice are held back. They are dropped only once its last line proves it.
    """
    held: list[str] = []
    size = 0
    in_book = in_licence = False
    for line in lines:
        if _START.match(line):
            notes["Project Gutenberg headers"] += 1
            held, size = [], 0
            in_book, in_licence = True, False
        elif _END.match(line) or (in_book and _SIGN_OFF.match(line)):
            if not in_licence:
                notes["Project Gutenberg licences"] += 1
                yield from held
            held, size = [], 0
            in_book, in_licence = False, True
        elif in_licence and line.rstrip().endswith(_LAST_WORDS):
            held, size = [], 0
            in_licence = False
        elif held or in_licence or (not in_book and _NAME.search(line)):
            held.append(line)
            size += len(line) + 1
            if size > _MAX_NOTICE:
                yield from held
                held, size = [], 0
                in_licence = False
        else:
            yield line
    if not in_licence:
        yield from held
