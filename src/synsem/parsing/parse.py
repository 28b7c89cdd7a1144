"""Paragraphs to CoNLL-U, through spaCy or stanza."""

import gzip
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from synsem.common.files import PathLike, replacing
from synsem.common.progress import bar, log
from synsem.parsing.parser_models import import_parser, pipeline_folder
from synsem.parsing.spacy_parser import SpacyParser
from synsem.parsing.stanza_parser import StanzaParser
from synsem.text.containers import members
from synsem.text.formats.conllu import format_sentence
from synsem.text.prose import parseable
from synsem.text.streams import bounded_lines, decode

BACK_ENDS: dict[str, Callable[..., SpacyParser | StanzaParser]] = {"spacy": SpacyParser, "stanza": StanzaParser}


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
    sentences = tokens = 0
    with (
        replacing(out) as draft,
        draft.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=4, fileobj=raw, mtime=0) as packed,
        bar(f"Parsing with {parser}", total=total, unit=" words") as progress,
    ):
        for batch in _batches(_lines(shard, notes), back_end.batch_characters, notes):
            for rows in back_end.parse(batch, notes):
                packed.write(format_sentence(rows).encode())
                sentences += 1
                tokens += len(rows)
            progress.update(sum(text.count(" ") + 1 for text in batch))
    log.info("%s: %s sentences, %s tokens. %s", out, f"{sentences:,}", f"{tokens:,}", dict(+notes))
