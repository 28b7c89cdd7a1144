"""Reading Enju's default output: a line per link from a predicate to an argument."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.common.errors import SynsemError
from synsem.io.parser_rows import is_blank, split_row
from synsem.io.tables import MAX_PREAMBLE
from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, CATEGORIES, NOUN_ARG1, PREP_ARG12, VERB_ARG12
from synsem.pas.structures.linking import LEFT_OUT, Relation, Tally, add_pairs
from synsem.pas.trees.kinds import ADJECTIVE, NOMINAL, kind_of
from synsem.pas.trees.words import Word, make_word
from synsem.text.formats.conllu import MAX_WORDS
from synsem.text.formats.enju import ENJU_FIELDS, ENJU_LABELS, ENJU_NO_PARSE

_POSITIONS = {str(number): number for number in range(-1, MAX_WORDS)}
_PLACEHOLDER = re.compile("-[a-z]+-")  # Enju gives 1984 the base form -YEAR-, and 12th -NUMBER-th

# A line has five fields for the predicate, then its category and the link's label, then five for the argument.
_CATEGORY_FIELD, _LABEL_FIELD = 5, 6

_Parse = tuple[list[Word], list[Relation], Tally]


class _Sentence:
    def __init__(self) -> None:
        self.words: dict[int, Word] = {}
        self.links: dict[tuple[int, str], dict[str, list[int]]] = {}

    def add_word(self, form: str, base: str, tag: str, _: str, position: str) -> int:
        if position not in _POSITIONS:
            raise ValueError(f"{position[:20]!r} is not a position below {MAX_WORDS:,}")
        index = _POSITIONS[position]
        if index != ABSENT:
            if any(mark not in form.lower() for mark in _PLACEHOLDER.findall(base.lower())):
                base = form
            word = make_word(form, base, "X", tag, "")
            if self.words.setdefault(index, word).form != word.form:
                raise ValueError(f"position {index} has two words, so an empty line is missing")
        return index

    def add(self, fields: list[str]) -> None:
        predicate = self.add_word(*fields[:_CATEGORY_FIELD])
        argument = self.add_word(*fields[_LABEL_FIELD + 1 :])
        if predicate != ABSENT:
            arguments = self.links.setdefault((predicate, fields[_CATEGORY_FIELD]), {})
            known = arguments.setdefault(fields[_LABEL_FIELD], [])
            if argument != ABSENT and argument not in known:
                known.append(argument)

    def relations(self, notes: Counter[str], tally: Tally) -> list[Relation]:
        joined: dict[int, list[int]] = {}  # a conjunction and its conjuncts
        partners: dict[int, list[int]] = {}  # a noun and those coordinated with it
        for (node, kind), arguments in self.links.items():
            if kind == "coord_arg12":
                joined[node] = arguments.get("ARG1", []) + arguments.get("ARG2", [])
                for first in arguments.get("ARG1", []):
                    if kind_of(self.words[first]) & NOMINAL:
                        partners.setdefault(first, []).extend(arguments.get("ARG2", []))

        def conjuncts(nodes: list[int], with_partners: bool) -> list[int]:
            found = list(nodes)
            for node in found:
                more = joined.get(node, []) + (partners.get(node, []) if with_partners else [])
                found += [other for other in dict.fromkeys(more) if other not in found]
            return sorted(node for node in found if node not in joined)

        relations: list[Relation] = []
        for (node, kind), arguments in sorted(self.links.items()):
            if kind not in CATEGORIES:
                notes["predicates of other categories"] += 1
                continue
            category = CATEGORIES.index(kind)
            arg1s = conjuncts(arguments.get("ARG1", []), with_partners=category == VERB_ARG12)
            arg2s = conjuncts(arguments.get("ARG2", []), with_partners=True)
            if category == ADJ_ARG1 and not kind_of(self.words[node]) & ADJECTIVE:
                notes["adj_arg1 predicates that are not adjectives"] += 1
            elif category in (ADJ_ARG1, NOUN_ARG1) and arg1s:
                add_pairs(relations, category, node, arg1s, [ABSENT], tally)
            elif arg2s and (category == VERB_ARG12 or (category == PREP_ARG12 and arg1s)):
                add_pairs(relations, category, node, arg1s or [ABSENT], arg2s, tally)
            else:
                notes["predicates that lack an argument"] += 1
        return relations

    def finish(self, notes: Counter[str]) -> _Parse:
        order = sorted(self.words)
        tally = [0] * len(LEFT_OUT)
        place = {position: index for index, position in enumerate(order)} | {ABSENT: ABSENT}
        found = [
            (category, place[predicate], place[arg1], place[arg2])
            for category, predicate, arg1, arg2 in self.relations(notes, tally)
        ]
        return [self.words[position] for position in order], found, tally


def _link_fields(line: str) -> list[str] | None:
    """The fields of a line that links a predicate to an argument, or None if it is another kind of line."""
    by_tabs = line.split("\t")
    if len(by_tabs) == ENJU_FIELDS and by_tabs[_LABEL_FIELD] in ENJU_LABELS:
        return by_tabs
    fields = split_row(line, ENJU_FIELDS)
    if fields and fields[_LABEL_FIELD] in ENJU_LABELS:
        return fields
    return None


def read_sentences(name: str, lines: Iterable[str], notes: Counter[str]) -> Iterator[_Parse]:
    """The words that take part in some link, and their structures. A failed parse has no words."""
    sentence: _Sentence | None = None
    preamble = 0
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            if sentence:
                yield sentence.finish(notes)
            sentence = None
            continue
        fields = _link_fields(line)
        if fields:
            sentence = sentence or _Sentence()
            try:
                sentence.add([field.strip() for field in fields])
            except ValueError as error:
                raise SynsemError(f"{name}, line {number}: {error}. Fix it, or run Enju again.") from None
        elif line.startswith(ENJU_NO_PARSE):
            notes["sentences that Enju did not parse"] += 1
            sentence = sentence or _Sentence()
        elif preamble < MAX_PREAMBLE:
            preamble += 1
            notes["title and header rows"] += 1
            continue
        else:
            raise SynsemError(
                f"{name}, line {number}: a line of Enju's output needs 12 tab-separated fields, the seventh "
                "a label such as ARG1. Fix it, or run Enju again with its default output format."
            )
        preamble = MAX_PREAMBLE
    if sentence:
        yield sentence.finish(notes)
