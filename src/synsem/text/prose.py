"""A corpus as parsers read it: paragraphs, with case and punctuation kept (H14 section 4.1)."""

import gzip
import heapq
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.common.spelling import compose
from synsem.io.containers import Paths, paths
from synsem.io.files import replacing_files
from synsem.io.streams import bounded_lines, tidy
from synsem.text.formats import File
from synsem.text.reader import Reader

MAX_SENTENCE = 250  # words
MAX_RUN = 1000  # characters with no space among them
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*(?=\s|$)")
_BUFFER = 1 << 16  # characters held for each shard


def _lines(file: File) -> Iterator[list[str]]:
    """The words of each paragraph, or of each piece of a long one."""
    for text in file.paragraphs():
        for line in bounded_lines([text], file.notes):
            words = compose(tidy(line)).split()
            if words:
                yield words


def paragraphs(source: Paths, **options: Any) -> Iterator[str]:
    """The paragraphs or sentences of a corpus, each on one line of bounded length, up to the option `max_words`."""
    with Reader(**options) as reader:
        words: list[str] = []
        for words in reader.limited(reader.read(source, _lines), len, lambda last, count: last[:count]):
            yield " ".join(words)
        if not words:
            raise reader.empty(source, "holds no prose")
        log.info("Read %s. %s", ", ".join(paths(source)), dict(reader.notes))


def parseable(paragraph: str, notes: Counter[str]) -> Iterator[str]:
    """A paragraph, cut after MAX_SENTENCE words with no full stop, and MAX_RUN characters with no space."""
    words: list[str] = []
    since_stop = 0
    for run in tidy(paragraph).split():
        for start in range(0, len(run), MAX_RUN):
            if start:
                notes["cuts in long words"] += 1
            if since_stop == MAX_SENTENCE:
                notes["cuts in long sentences"] += 1
                yield " ".join(words)
                words, since_stop = [], 0
            words.append(run[start : start + MAX_RUN])
            since_stop = 0 if _SENTENCE_END.search(words[-1]) else since_stop + 1
    if words:
        yield " ".join(words)


def _append(shard: Path, lines: list[str]) -> None:
    """Add a gzip member. No file stays open, so there may be thousands of shards."""
    with shard.open("ab") as handle:
        handle.write(gzip.compress("".join(lines).encode(), compresslevel=4, mtime=0))
    lines.clear()


def write_shards(source: Paths, shards: Sequence[PathLike], **options: Any) -> None:
    """Deal the paragraphs of a corpus to gzip files, each to the file that is shortest so far."""
    sizes = [(0, index) for index in range(len(shards))]
    waiting: list[list[str]] = [[] for _ in shards]
    progress = bar("Prose", total=options.get("max_words"), unit=" words")
    with replacing_files(dict.fromkeys(shards)) as drafts, progress:
        for paragraph in paragraphs(source, **options):
            size, index = sizes[0]
            heapq.heapreplace(sizes, (size + len(paragraph), index))
            waiting[index].append(paragraph + "\n")
            if (size + len(paragraph)) // _BUFFER > size // _BUFFER:
                _append(drafts[index], waiting[index])
            progress.update(paragraph.count(" ") + 1)
        for draft, lines in zip(drafts, waiting, strict=True):
            _append(draft, lines)
