"""Reads dependency trees from CoNLL-U."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from synsem.common.errors import SynsemError
from synsem.text.formats.conllu import CONLLU_FIELDS, MAX_WORDS, is_word, sentence_rows
from synsem.text.tables import first_rows, split_row
from synsem.trees.shape import UNKNOWN, Tree, has_cycle, role_of
from synsem.trees.words import make_word

_LABEL_SAMPLE = 1000  # words after which a foreign label scheme is refused
_HEADS = {str(number): number - 1 for number in range(MAX_WORDS + 1)}


def has_heads(start: str) -> bool:
    """Whether the start of a CoNLL-U file has trees. One that was only tokenised or tagged has _ for each head."""
    rows = filter(None, (split_row(line, CONLLU_FIELDS) for line in first_rows(start)))
    return any(is_word(row[0]) and row[6].isdecimal() for row in rows)


def _tree(rows: list[list[str]], notes: Counter[str], language: str | None) -> Tree:
    _, forms, lemmas, universal, tags, features, heads, labels, _, _ = zip(*rows, strict=True)
    if "_" in lemmas:
        notes["words with no lemma, kept as spelt"] += sum(row[1] != row[2] == "_" for row in rows)
    size = len(rows)
    numbers = list(map(_HEADS.get, map(str.strip, heads), itertools.repeat(size)))
    if max(numbers) >= size:
        word = next(index for index, head in enumerate(numbers) if head >= size)
        raise ValueError(f"word {word + 1} has the head {heads[word][:20]!r}, which is not among its words")
    if has_cycle(numbers):
        raise ValueError("its heads form a cycle")
    words = list(map(make_word, forms, lemmas, universal, tags, features, itertools.repeat(language)))
    return Tree(words, numbers, list(map(role_of, labels)))


def read_trees(name: str, lines: Iterable[str], notes: Counter[str], language: str | None = None) -> Iterator[Tree]:
    words = unknown = 0
    example = ""
    for start, rows in sentence_rows(name, lines, notes):
        try:
            tree = _tree(rows, notes, language)
        except ValueError as error:
            raise SynsemError(
                f"{name}, line {start}: in this sentence {error}. Mend or remove it, or parse the text again."
            ) from None
        words += len(rows)
        if count := tree.roles.count(UNKNOWN):
            unknown += count
            notes["words with an unknown label"] += count
            example = example or f"line {start}: the label {rows[tree.roles.index(UNKNOWN)][7][:20]!r}"
        if words >= _LABEL_SAMPLE and 3 * unknown > words:
            break
        yield tree
    if 3 * unknown > words:
        raise SynsemError(
            f"{name}, {example} is unknown, like {unknown:,} of {words:,} labels. "
            "Give trees with Universal Dependencies labels or those of spaCy's English models."
        )
