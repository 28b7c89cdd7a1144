"""A corpus, parsed first if it is raw, as sentences of tokens and linked predicate-argument structures."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synsem.common.digests import digest_file, digest_value
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.io.containers import Paths, Unsuitable, paths, rereadable
from synsem.io.parser_rows import first_rows
from synsem.io.streams import split_lines
from synsem.pas.parsing.parse import parse_shard
from synsem.pas.parsing.parser_models import Parsing, default_model, import_parser, model_version
from synsem.pas.structures import enju, rules
from synsem.pas.structures.blocks import Block, Sentence, unpacked
from synsem.pas.structures.layout import CATEGORIES
from synsem.pas.structures.linking import LEFT_OUT, Relation, Tally, linked
from synsem.pas.trees.conllu import TreeReader, has_heads
from synsem.pas.trees.roles import UNKNOWN
from synsem.pas.trees.words import Word, WordNumbers
from synsem.text.formats import File
from synsem.text.formats.enju import other_output
from synsem.text.prose import write_shards
from synsem.text.reader import Reader, Reading, refuse_ignored

if TYPE_CHECKING:
    from synsem.pas.trees.columns import ColumnReader

LARGE = 4 << 20  # characters of CoNLL-U. Python gets through these in a second, so fewer are not worth compiling for.


def _note(tally: Tally, notes: Counter[str]) -> None:
    for name, count in zip(LEFT_OUT, tally, strict=True):
        notes[name] += count


def _sentence(words: list[Word], relations: list[Relation], tally: Tally, notes: Counter[str]) -> Sentence:
    structures = linked([not word.token for word in words], relations, tally)
    _note(tally, notes)
    return Sentence([word for word in words if word.token], structures)


def _tree_sentences(trees: TreeReader, lines: Iterable[str], first_line: int = 1) -> Iterator[Sentence]:
    for words, tree in trees.read(lines, first_line):
        tally = [0] * len(LEFT_OUT)
        yield _sentence(words, rules.relations(tree, tally), tally, trees.notes)


def conllu_sentences(name: str, lines: Iterable[str], notes: Counter[str], language: str | None) -> Iterator[Sentence]:
    trees = TreeReader(name, notes, language)
    yield from _tree_sentences(trees, lines)
    trees.check_labels()


class Extractor:
    """Finds the structures in the files of one corpus.

    The tidy stretches of a large corpus go through the compiled rules, as blocks. All else goes through the same rules
    in Python, a sentence at a time, and that is where bad input gets its message.
    """

    def __init__(self, language: str | None, size: int = 0) -> None:
        """`size` is the corpus's size on disk, if that is known."""
        self.language = language
        self.numbers = WordNumbers()
        self._size = size
        self._wanted = math.inf  # words
        self._columns: ColumnReader | None = None

    def read(self, source: Paths, reader: Reader) -> Iterator[Sentence | Block]:
        """CoNLL-U or Enju output, up to the sentence that reaches the option `max_words`."""
        self._wanted = reader.reading.max_words or math.inf
        items = reader.read(source, self.of_file)
        for item in reader.limited(items, lambda item: len(item.words), lambda last, _: last):  # the last stays whole
            self._wanted -= len(item.words)
            yield item

    def sentences(self, items: Iterable[Sentence | Block]) -> Iterator[Sentence]:
        for item in items:
            if isinstance(item, Block):
                yield from unpacked(item, self.numbers)
            else:
                yield item

    def of_file(self, file: File) -> Iterator[Sentence | Block]:
        if file.format.name == "conllu":
            yield from self._of_conllu(file)
        elif file.format.name == "enju":
            output = other_output(file.head)
            if output:
                raise SynsemError(
                    f"{file.name} is Enju's {output}, which is not read. Run Enju with its default output."
                )
            lines = split_lines(file.name, file.pieces)
            for words, relations, tally in enju.read_sentences(file.name, lines, file.notes):
                yield _sentence(words, relations, tally, file.notes)
        elif any(first_rows(file.head)):
            raise Unsuitable(file.name, "neither CoNLL-U, with 10 fields a row, nor Enju's output, with 12")

    def _of_conllu(self, file: File) -> Iterator[Sentence | Block]:
        trees = TreeReader(file.name, file.notes, self.language)
        held = ""  # text that is not dealt with yet
        line = 1  # where that starts
        for piece in file.pieces:
            held += piece
            cut = held.rfind("\n1\t") + 1  # before the last sentence, which may be unfinished
            if cut == 0:
                break
            stretch, held = held[:cut], held[cut:]
            self._size += cut
            block = self._block(stretch, trees) if self._size >= LARGE else None
            if block:
                yield block
            else:
                yield from _tree_sentences(trees, stretch.split("\n"), line)
            line += stretch.count("\n")
        rest = itertools.chain([held], file.pieces)
        yield from _tree_sentences(trees, split_lines(file.name, rest), line)
        trees.check_labels()

    def _block(self, stretch: str, trees: TreeReader) -> Block | None:
        """None if the stretch is untidy, may hold bad input, or has the last sentence that is wanted."""
        from synsem.pas.structures.compiled import find_structures
        from synsem.pas.trees.columns import ColumnReader

        if self._columns is None:
            self._columns = ColumnReader(self.numbers, self.language)
        columns = self._columns.read(stretch)
        if columns is None:
            return None
        found = find_structures(columns)
        if found is None:
            return None
        block, tally = found
        unknown = int((columns.roles == UNKNOWN).sum())
        if len(block.words) >= self._wanted or not trees.tolerates(unknown):
            return None
        trees.count(len(columns.words), int(columns.without_lemma.sum()), unknown)
        _note(tally, trees.notes)
        return block


def file_sentences(file: File, language: str | None) -> Iterator[Sentence]:
    extractor = Extractor(language)
    return extractor.sentences(extractor.of_file(file))


def read_sentences(source: Paths, reader: Reader) -> Iterator[Sentence]:
    extractor = Extractor(reader.reading.language)
    return extractor.sentences(extractor.read(source, reader))


def holds_parses(file: File) -> bool:
    return file.format.name == "enju" or (file.format.name == "conllu" and has_heads(file.head))


def is_parsed(source: Paths, **options: Any) -> bool:
    """Whether the first file with any text holds trees in CoNLL-U, or Enju's output."""

    def verdict(file: File) -> Iterator[bool]:
        if any(first_rows(file.head)):
            yield holds_parses(file)

    was_disabled = log.disabled
    log.disabled = True  # whoever reads the corpus next will give the same warnings
    try:
        return next(Reader(**options).read(source, verdict), False)
    finally:
        log.disabled = was_disabled


def rows(source: Paths, **options: Any) -> Iterator[tuple[int, str, str, str, str]]:
    """Sentence number from 1, category, predicate, arg1 and arg2, with "-" for an absent argument."""
    number = 0
    with Reader(**options) as reader:
        for number, (words, structures) in enumerate(read_sentences(source, reader), 1):
            tokens = [word.token for word in words] + ["-"]  # the last entry serves ABSENT
            for category, predicate, arg1, arg2, _, _ in structures:
                yield number, CATEGORIES[category], tokens[predicate], tokens[arg1], tokens[arg2]
        if not number and reader.skipped.counts:
            raise reader.empty(source, "holds no parsed sentences")
    log.info("%s: left out %s", ", ".join(paths(source)), dict(+reader.notes))


def parsed(
    source: Paths, work: Path, parsing: Parsing, threads: int = 1, **options: Any
) -> tuple[Paths, dict[str, Any]]:
    """The files of the parsed corpus, and the reading options that apply to them.

    Raw text is parsed into `work`. Parsing is slow, so an interrupted run finds the result there again.
    """
    reading = Reading.check(options)
    refuse_ignored(reading.changed() & {"tokeniser", "lowercase"}, "the parser finds the words of a parsed corpus")
    source = rereadable(source, work)
    if is_parsed(source, **options):
        refuse_ignored(reading.changed() & {"field", "paragraphs"}, "the corpus is parsed already")
        return source, options
    import_parser(parsing.parser)
    prose = work / "prose.txt.gz"
    write_shards(source, [prose], **options)  # bad input fails before any download
    language = reading.language
    version = None if parsing.parser_model else model_version(parsing.parser, language)
    digest = digest_value([digest_file(prose), parsing.model_dump(), language, version])
    trees = work / f"{digest[:16]}.conllu.gz"
    if not trees.exists():
        model = parsing.parser_model or default_model(parsing.parser, language)
        parse_shard(prose, model, trees, parsing.parser, threads, language=language)
    return trees, {"language": language}
