"""Reads WordNet's database files. NLTK's reader takes ten times as long, and the first training would wait for it.

WordNet's manual pages wndb(5) and senseidx(5) define the two formats.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from synsem.common.paths import PathLike
from synsem.io.containers import members

# The symbols of the pointers that we follow. The first three link synsets, and the others link single words.
HYPERNYM, SIMILAR, ATTRIBUTE = "@", "&", "="
DERIVATION, PERTAINYM, ANTONYM = "+", "\\", "!"

_FILES = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}  # by part of speech
_SENSES = "index.sense"
_PARTS_OF_KEYS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # 5 is a satellite adjective
_EXAMPLE = re.compile(r'".*?"')

Address = tuple[str, int]  # a synset's part of speech, and where its line starts in that part's file


class Pointer(NamedTuple):
    symbol: str
    address: Address
    source: int  # the word that it leaves from, counted from 1. With 0, it links whole synsets.
    target: int


class Synset(NamedTuple):
    words: list[str]
    pointers: list[Pointer]
    gloss: str

    @property
    def definition(self) -> str:
        return _EXAMPLE.sub("", self.gloss)

    def linked(self, *symbols: str) -> list[Address]:
        """The synsets that the whole of this one points to."""
        return [pointer.address for pointer in self.pointers if pointer.symbol in symbols and not pointer.source]


class Sense(NamedTuple):
    """One meaning of a word."""

    number: int  # among the word's senses with this part of speech. The commonest is 1.
    address: Address
    uses: int  # in a text that was tagged with senses


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition("|")
    cells = head.split()
    after_words = 4 + 2 * int(cells[3], 16)
    words = [cell.partition("(")[0] for cell in cells[4:after_words:2]]  # without a marker such as (p)
    pointers = []
    for first in range(after_words + 1, after_words + 1 + 4 * int(cells[after_words]), 4):
        symbol, offset, part, numbers = cells[first : first + 4]
        pointers.append(Pointer(symbol, (part, int(offset)), int(numbers[:2], 16), int(numbers[2:], 16)))
    return Synset(words, pointers, gloss)


class WordNet:
    def __init__(self, archive: PathLike) -> None:
        self._texts = {}
        for name, chunks in members(archive):
            file = PurePath(name).name
            if file in (*_FILES.values(), _SENSES):
                self._texts[file] = b"".join(chunks).decode("latin-1")  # a byte for each character, as offsets need
        self.synset = functools.cache(self._synset_at)

    def _synset_at(self, address: Address) -> Synset:
        part, start = address
        text = self._texts[_FILES[part]]
        return _synset(text[start : text.index("\n", start)])

    def with_pointers(self, *symbols: str) -> Iterator[Synset]:
        """The synsets that have any of these pointers."""
        has_pointer = re.compile(rf" [{re.escape(''.join(symbols))}] \d{{8}} ").search
        for file in _FILES.values():
            yield from map(_synset, filter(has_pointer, self._texts[file].splitlines()))

    def linked_words(self, synset: Synset, *symbols: str) -> Iterator[tuple[str, str]]:
        """Each of the synset's words that has one of these pointers, with the word that it points to."""
        for symbol, address, source, target in synset.pointers:
            if symbol in symbols and source:
                yield synset.words[source - 1], self.synset(address).words[target - 1]

    @functools.cached_property
    def _sense_lines(self) -> dict[str, list[str]]:
        lines: dict[str, list[str]] = {}
        for line in self._texts[_SENSES].splitlines():
            word, _, rest = line.partition("%")
            lines.setdefault(word, []).append(rest)
        return lines

    def __contains__(self, word: str) -> bool:
        return word in self._sense_lines

    def senses(self, word: str) -> list[list[Sense]]:
        """For each part of speech that a lower-cased word has, its senses with the commonest first."""
        by_part: dict[str, list[Sense]] = {part: [] for part in _FILES}
        for line in self._sense_lines.get(word, []):
            key, offset, number, uses = line.split()
            part = _PARTS_OF_KEYS[key[0]]
            by_part[part].append(Sense(int(number), (part, int(offset)), int(uses)))
        return [sorted(senses) for senses in by_part.values() if senses]
