"""Reads dependency trees from CoNLL-U row by row, however the file was saved, and says what is wrong with bad ones."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.common.errors import SynsemError
from synsem.io.parser_rows import first_rows, split_row
from synsem.pas.trees.kinds import kind_of
from synsem.pas.trees.roles import UNKNOWN, role_of
from synsem.pas.trees.shape import Node, Tree, has_cycle
from synsem.pas.trees.words import Word, make_word
from synsem.text.formats.conllu import CONLLU_FIELDS, MAX_WORDS, is_word, sentence_rows

_LABEL_SAMPLE = 1000  # words after which a foreign label scheme is refused
_WORDS_PER_UNKNOWN_LABEL = 3  # a scheme is foreign if unknown labels are more frequent than this
_HEAD_FIELD = 6
_HEADS = {str(number): number - 1 for number in range(MAX_WORDS + 1)}


def has_heads(start: str) -> bool:
    """Whether the start of a CoNLL-U file has trees. One that was only tokenised or tagged has _ for each head."""
    for line in first_rows(start):
        row = split_row(line, CONLLU_FIELDS)
        if row and is_word(row[0]) and row[_HEAD_FIELD].isdecimal():
            return True
    return False


def lacks_lemma(form: str, lemma: str) -> bool:
    return lemma == "_" and form != "_"


def _heads(cells: tuple[str, ...]) -> list[int]:
    """The heads counted from 0. A cell that is no number is taken as a head beyond the last word."""
    size = len(cells)
    heads = [_HEADS.get(cell.strip(), size) for cell in cells]
    if max(heads) >= size:
        word = next(index for index, head in enumerate(heads) if head >= size)
        raise ValueError(f"word {word + 1} has the head {cells[word][:20]!r}, which is not among its words")
    if has_cycle(heads):
        raise ValueError("its heads form a cycle")
    return heads


class TreeReader:
    """Reads one file, in one or more stretches of whole sentences. Call `check_labels` after the last."""

    def __init__(self, name: str, notes: Counter[str], language: str | None) -> None:
        self.name = name
        self.notes = notes
        self.language = language
        self._words = self._unknown = 0
        self._example = ""  # of an unknown label

    def read(self, lines: Iterable[str], first_line: int = 1) -> Iterator[tuple[list[Word], Tree]]:
        for start, rows in sentence_rows(self.name, lines, self.notes, first_line, titled=not self._words):
            _, forms, lemmas, universal, tags, features, cells, labels, _, _ = zip(*rows, strict=True)
            try:
                heads = _heads(cells)
                words = list(map(make_word, forms, lemmas, universal, tags, features, itertools.repeat(self.language)))
            except ValueError as error:
                raise SynsemError(
                    f"{self.name}, line {start}: in this sentence {error}. Fix or remove it, or parse the text again."
                ) from None
            roles = list(map(role_of, labels))
            without_lemma = sum(map(lacks_lemma, forms, lemmas))
            self.count(len(words), without_lemma, roles.count(UNKNOWN))
            if self._unknown and not self._example:
                label = labels[roles.index(UNKNOWN)]
                self._example = f"line {start}: the label {label[:20]!r}"
            if self._words >= _LABEL_SAMPLE:
                self.check_labels()
            tree = list(map(Node, map(kind_of, words), heads, roles))
            tree.append(Node())  # which ROOT indexes
            yield words, tree

    def count(self, words: int, without_lemma: int, unknown: int) -> None:
        self._words += words
        self._unknown += unknown
        self.notes["words with no lemma, kept as spelt"] += without_lemma
        self.notes["words with an unknown label"] += unknown

    def tolerates(self, unknown: int) -> bool:
        """Whether the next stretch may have so many unknown labels, wherever they stand, without a closer look."""
        if unknown == 0:
            return True
        if not self._example:
            return False
        return _WORDS_PER_UNKNOWN_LABEL * (self._unknown + unknown) <= self._words

    def check_labels(self) -> None:
        if _WORDS_PER_UNKNOWN_LABEL * self._unknown > self._words:
            raise SynsemError(
                f"{self.name}, {self._example} is unknown, like {self._unknown:,} of {self._words:,} labels. "
                "Give trees with Universal Dependencies labels or those of spaCy's English models."
            )
