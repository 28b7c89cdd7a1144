"""Paragraphs to CoNLL-U, through spaCy or stanza."""

import gzip
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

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

_Parsed = tuple[bytes, int, Counter[str]]  # a batch's CoNLL-U, its number of words, and its notes
_WORDS_A_PROCESS = 2000  # fewer are parsed before it has started
_own_back_end: BackEnd  # of a worker process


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


def _parse(back_end: BackEnd, batch: list[str]) -> _Parsed:
    notes: Counter[str] = Counter()
    text = "".join(map(format_sentence, back_end.parse(batch, notes)))
    return text.encode(), sum(paragraph.count(" ") + 1 for paragraph in batch), notes


def _start_worker(back_end: BackEnd) -> None:
    """The parent alone answers Ctrl-C. However it ends, this process ends with it."""

    def follow() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    global _own_back_end
    _own_back_end = back_end
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _parse_in_worker(batch: list[str]) -> _Parsed:
    return _parse(_own_back_end, batch)


def _in_processes(back_end: BackEnd, batches: Iterable[list[str]], processes: int) -> Iterator[_Parsed]:
    """Parse the batches in order. With spaCy's own n_process, this process would have to rebuild each document."""
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)  # a fork has the model loaded
    waiting: deque[Future[_Parsed]] = deque()
    try:
        with ProcessPoolExecutor(processes, context, _start_worker, (back_end,)) as pool:
            for batch in batches:
                waiting.append(pool.submit(_parse_in_worker, batch))
                if len(waiting) > 2 * processes:
                    yield waiting.popleft().result()
            yield from (parsed.result() for parsed in waiting)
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
    total = sum(len(line.split()) for line in _lines(shard, Counter()))
    back_end = BACK_ENDS[parser](pipeline_folder(model, parser), threads, gpu, language)
    notes: Counter[str] = Counter()
    batches = _batches(_lines(shard, notes), back_end.batch_characters, notes)
    processes = min(back_end.processes, total // _WORDS_A_PROCESS)
    parsed = _in_processes(back_end, batches, processes) if processes > 1 else (_parse(back_end, b) for b in batches)
    sentences = lines = 0
    with (
        replacing(out) as draft,
        draft.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=4, fileobj=raw, mtime=0) as packed,
        bar(f"Parsing with {parser}", total=total, unit=" words") as progress,
    ):
        for trees, words, own_notes in parsed:
            packed.write(trees)
            sentences += trees.count(b"\n\n")
            lines += trees.count(b"\n")
            notes.update(own_notes)
            progress.update(words)
    log.info("%s: %s sentences, %s tokens. %s", out, f"{sentences:,}", f"{lines - sentences:,}", dict(+notes))
