"""Paragraphs to CoNLL-U, through spaCy or stanza."""

import gzip
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import psutil

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.io.containers import members
from synsem.io.files import replacing
from synsem.io.streams import bounded_lines, decode
from synsem.pas.parsing.parser_models import import_parser, pipeline_folder
from synsem.pas.parsing.spacy_parser import SpacyParser
from synsem.pas.parsing.stanza_parser import StanzaParser
from synsem.text.formats.conllu import format_sentence
from synsem.text.prose import parseable

BackEnd = SpacyParser | StanzaParser
BACK_ENDS: dict[str, Callable[..., BackEnd]] = {"spacy": SpacyParser, "stanza": StanzaParser}

_WORDS_A_PROCESS = 2000  # fewer are parsed before it has started
_PARENT_CHECK_SECONDS = 0.2
_CAN_FORK = sys.platform == "linux"  # on macOS, a fork may crash in the system's libraries
_worker_back_end: BackEnd  # set in each worker process


class _ParsedBatch(NamedTuple):
    conllu: bytes
    words: int
    notes: Counter[str]


def _batches(lines: Iterable[str], characters: int, notes: Counter[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for line in lines:
        for text in parseable(line, notes):
            batch.append(text)
            size += len(text)
            if size >= characters:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _lines(shard: PathLike, notes: Counter[str]) -> Iterator[str]:
    for name, chunks in members(shard):
        yield from bounded_lines(decode(name, chunks), notes)


def _parse(back_end: BackEnd, batch: list[str]) -> _ParsedBatch:
    notes: Counter[str] = Counter()
    conllu = "".join(format_sentence(rows) for rows in back_end.parse(batch, notes))
    words = sum(paragraph.count(" ") + 1 for paragraph in batch)
    return _ParsedBatch(conllu.encode(), words, notes)


def _exit_with(parent_id: int) -> None:
    """End this process when its parent ends, however that happens."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


def _start_worker(back_end: BackEnd, parent_id: int) -> None:
    global _worker_back_end
    _worker_back_end = back_end
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent alone answers Ctrl-C
    threading.Thread(target=_exit_with, args=(parent_id,), daemon=True).start()


def _parse_in_worker(batch: list[str]) -> _ParsedBatch:
    return _parse(_worker_back_end, batch)


def _worker_pool(back_end: BackEnd, processes: int) -> Executor:
    """A forked worker has the model loaded already. Where we cannot fork, joblib's loky starts the workers.

    Python's own way would run the user's script again in each of them, unless it has a `__main__` guard.
    """
    arguments = (back_end, os.getpid())
    if _CAN_FORK:
        return ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _start_worker, arguments)
    from joblib.externals import loky

    return loky.ProcessPoolExecutor(processes, initializer=_start_worker, initargs=arguments)


def _parse_batches(back_end: BackEnd, batches: Iterable[list[str]], processes: int) -> Iterator[_ParsedBatch]:
    """Parse the batches in order. With spaCy's own n_process, this process would have to rebuild each document."""
    if processes <= 1:
        for batch in batches:
            yield _parse(back_end, batch)
        return
    waiting: deque[Future[_ParsedBatch]] = deque()
    try:
        with _worker_pool(back_end, processes) as pool:
            for batch in batches:
                waiting.append(pool.submit(_parse_in_worker, batch))
                if len(waiting) > 2 * processes:  # enough to keep each busy, without reading the whole shard
                    yield waiting.popleft().result()
            for future in waiting:
                yield future.result()
    except BrokenExecutor:
        raise SynsemError("A parsing process was killed, perhaps for lack of memory. Use fewer threads.") from None


def parse_shard(
    shard: PathLike,
    model: PathLike,
    out: PathLike,
    parser: str,
    threads: int = 1,
    gpu: bool = False,
    language: str | None = None,
) -> None:
    """Parse a paragraph per line into gzip CoNLL-U, with the model in a folder. Nothing is downloaded."""
    import_parser(parser)
    total_words = sum(len(line.split()) for line in _lines(shard, Counter()))
    back_end = BACK_ENDS[parser](pipeline_folder(model, parser), threads, gpu, language)
    notes: Counter[str] = Counter()
    batches = _batches(_lines(shard, notes), back_end.batch_characters, notes)
    processes = min(back_end.processes, total_words // _WORDS_A_PROCESS)
    sentences = lines = 0
    with (
        replacing(out) as draft,
        draft.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=4, fileobj=raw, mtime=0) as compressed,
        bar(f"Parsing with {parser}", total=total_words, unit=" words") as progress,
    ):
        for parsed in _parse_batches(back_end, batches, processes):
            compressed.write(parsed.conllu)
            sentences += parsed.conllu.count(b"\n\n")
            lines += parsed.conllu.count(b"\n")
            notes.update(parsed.notes)
            progress.update(parsed.words)
    tokens = lines - sentences  # an empty line ends each sentence
    log.info("%s: %s sentences, %s tokens. %s", out, f"{sentences:,}", f"{tokens:,}", dict(+notes))
