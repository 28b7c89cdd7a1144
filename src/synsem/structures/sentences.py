"""A corpus, parsed first if it is raw, as sentences of tokens and linked predicate-argument structures."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from synsem.common.errors import SynsemError
from synsem.common.files import digest_file, digest_value
from synsem.common.progress import log
from synsem.parsing.parse import parse_shard
from synsem.parsing.parser_models import Parsing, default_model, import_parser, model_version
from synsem.structures import enju, rules
from synsem.structures.layout import ABSENT, CATEGORIES, NOUN_ARG1, PREP_ARG12, VERB_ARG12
from synsem.structures.rules import Relation
from synsem.text.containers import Paths, Unsuitable, paths, rereadable
from synsem.text.formats import File
from synsem.text.formats.enju import other_output
from synsem.text.prose import write_shards
from synsem.text.reader import Reader, Reading, refuse_ignored
from synsem.text.streams import split_lines
from synsem.text.tables import first_rows
from synsem.trees import conllu
from synsem.trees.words import Word

Structure = tuple[int, int, int, int, int, int]  # the columns of layout.py


class Sentence(NamedTuple):
    words: list[Word]  # without punctuation
    structures: list[Structure]


def _link(relations: list[Relation]) -> list[Structure]:
    """Give each argument the structure that makes a phrase of it (H14 section 3.3)."""
    modifiers: dict[int, list[int]] = {}
    clauses: dict[int, list[int]] = {}
    for index, (category, predicate, first, _) in enumerate(relations):
        if category <= NOUN_ARG1:
            modifiers.setdefault(first, []).append(index)
        elif category == VERB_ARG12:
            clauses.setdefault(predicate, []).append(index)
    for noun, indices in modifiers.items():
        if len(indices) > 1:  # a stable sort: of two equally near, the earlier wins
            distances = {index: abs(relations[index][1] - noun) for index in indices}
            indices.sort(key=distances.__getitem__)

    def choose(indices: list[int], predicate: int, other: int) -> int:
        for index in indices:
            words = relations[index][1:]
            if predicate not in words and (other == ABSENT or other not in words):
                return index
        return ABSENT

    structures = []
    for category, predicate, first, second in relations:
        link1 = link2 = ABSENT
        if category == PREP_ARG12 and first in clauses:
            link1 = choose(clauses[first], predicate, second)
        elif first in modifiers:
            link1 = choose(modifiers[first], predicate, second)
        if second in modifiers:
            link2 = choose(modifiers[second], predicate, first)
        structures.append((category, predicate, first, second, link1, link2))
    return structures


def _sentence(words: list[Word], relations: list[Relation], notes: Counter[str]) -> Sentence:
    kept = [index for index, word in enumerate(words) if word.token]
    notes["punctuation"] += len(words) - len(kept)
    place = dict(zip(kept, itertools.count()))
    place[ABSENT] = ABSENT
    sound = []
    for category, predicate, first, second in dict.fromkeys(relations):
        if predicate in place and first in place and second in place and predicate != first != second != predicate:
            sound.append((category, place[predicate], place[first], place[second]))
        else:
            notes["structures with punctuation or one word twice"] += 1
    return Sentence([words[index] for index in kept], _link(sound))


def conllu_sentences(name: str, lines: Iterable[str], notes: Counter[str], language: str | None) -> Iterator[Sentence]:
    for tree in conllu.read_trees(name, lines, notes, language):
        yield _sentence(tree.words, rules.relations(tree, notes), notes)


def file_sentences(file: File, language: str | None) -> Iterator[Sentence]:
    lines = split_lines(file.name, file.pieces)
    if file.format.name == "conllu":
        yield from conllu_sentences(file.name, lines, file.notes, language)
    elif file.format.name == "enju":
        if output := other_output(file.head):
            raise SynsemError(f"{file.name} is Enju's {output}, which is not read. Run Enju with its default output.")
        for words, relations in enju.read_sentences(file.name, lines, file.notes):
            yield _sentence(words, relations, file.notes)
    elif any(first_rows(file.head)):
        raise Unsuitable(file.name, "neither CoNLL-U, with 10 fields a row, nor Enju's output, with 12")


def read_sentences(source: Paths, reader: Reader) -> Iterator[Sentence]:
    """The sentences of CoNLL-U or Enju output, up to the one that reaches the option `max_words`."""
    sentences = reader.read(source, lambda file: file_sentences(file, reader.reading.language))
    return reader.limited(sentences, lambda sentence: len(sentence.words), lambda last, _: last)


def holds_parses(file: File) -> bool:
    return file.format.name == "enju" or (file.format.name == "conllu" and conllu.has_heads(file.head))


def is_parsed(source: Paths, **options: Any) -> bool:
    """Whether the first file with any text holds trees in CoNLL-U, or Enju's output."""

    def verdict(file: File) -> Iterator[bool]:
        if any(first_rows(file.head)):
            yield holds_parses(file)

    was, log.disabled = log.disabled, True  # whoever reads the corpus next will give the same warnings
    try:
        return next(Reader(**options).read(source, verdict), False)
    finally:
        log.disabled = was


def rows(source: Paths, **options: Any) -> Iterator[tuple[int, str, str, str, str]]:
    """Sentence number from 1, category, predicate, arg1 and arg2, with "-" for an absent argument."""
    number = 0
    with Reader(**options) as reader:
        for number, (words, structures) in enumerate(read_sentences(source, reader), 1):
            tokens = [word.token for word in words] + ["-"]  # the last entry serves ABSENT
            for category, predicate, first, second, _, _ in structures:
                yield number, CATEGORIES[category], tokens[predicate], tokens[first], tokens[second]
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
    write_shards(source, [prose := work / "prose.txt.gz"], **options)  # bad input fails before any download
    language = reading.language
    version = None if parsing.parser_model else model_version(parsing.parser, language)
    trees = work / f"{digest_value([digest_file(prose), parsing.model_dump(), language, version])[:16]}.conllu.gz"
    if not trees.exists():
        model = parsing.parser_model or default_model(parsing.parser, language)
        parse_shard(prose, model, trees, parsing.parser, threads, language=language)
    return trees, {"language": language}
