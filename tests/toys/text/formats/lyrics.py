"""Song lyrics in the LRC format. Each line starts with its time in brackets, as in [01:02.50]."""

from collections import Counter
from collections.abc import Iterator

from synsem.io.streams import split_lines
from synsem.text.formats import Format


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    for line in split_lines(name, pieces):
        yield line.rpartition("]")[2]


FORMAT = Format("lyrics", recognises=lambda name, head: name.endswith(".lrc"), paragraphs=_paragraphs)
