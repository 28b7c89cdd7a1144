"""Reads tidy CoNLL-U straight into columns of integers. Only a word or label that is new is looked at in Python."""

from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.corpus.interning import Interner
from synsem.corpus.store import MAX_TOKEN
from synsem.pas.trees.conllu import lacks_lemma
from synsem.pas.trees.kinds import kind_of
from synsem.pas.trees.roles import role_of
from synsem.pas.trees.words import WordNumbers, make_word
from synsem.text.formats.conllu import CONLLU_FIELDS, MAX_WORDS

_TAB, _LINE_END, _SPACE, _HASH, _DASH, _DOT, _ZERO, _NINE = b"\t\n #-.09"
_FORM, _HEAD, _LABEL = 1, 6, 7  # fields of a row
# A key is some fields of a row as one token. Its tabs and spaces are spelt with two bytes that UTF-8 never has.
_KEY_TAB, _KEY_SPACE = b"\xff\xfe"
_FROM_KEY = bytes.maketrans(b"\xff\xfe", b"\t ")


class Columns(NamedTuple):
    """Some sentences, with an entry for each word."""

    words: np.ndarray  # its number among the `WordNumbers`
    kinds: np.ndarray
    without_lemma: np.ndarray
    heads: np.ndarray
    roles: np.ndarray
    starts: np.ndarray  # where each sentence starts, and then the number of words


@inline
def _number(text: np.ndarray, start: int, stop: int) -> int:
    """The number that some bytes spell, with no zero in front, or -1."""
    if not 0 < stop - start < 10 or (text[start] == _ZERO and stop - start > 1):
        return -1
    value = 0
    for place in range(start, stop):
        if not _ZERO <= text[place] <= _NINE:
            return -1
        value = 10 * value + (text[place] - _ZERO)
    return value


@inline
def _is_no_word(text: np.ndarray, start: int, stop: int) -> bool:
    """Whether some bytes name a multi-word token (3-4) or an empty node (8.1)."""
    for place in range(start, stop):
        if text[place] == _DASH or text[place] == _DOT:
            return _number(text, start, place) >= 0 and _number(text, place + 1, stop) >= 0
    return False


@inline
def _add_key(text: np.ndarray, start: int, stop: int, keys: np.ndarray, edges: np.ndarray, word: int) -> bool:
    """Copy some bytes as a word's key. Return False if they cannot be one."""
    fits, shift = stop - start <= MAX_TOKEN, edges[word] - start
    for place in range(start, stop):
        byte = text[np.uint64(place)]
        keys[np.uint64(place + shift)] = _KEY_TAB if byte == _TAB else _KEY_SPACE if byte == _SPACE else byte
        fits &= (byte >= _SPACE) | (byte == _TAB)
    keys[stop + shift], edges[word + 1] = _SPACE, stop + shift + 1
    return fits


@hot_kernel
def _scan(
    text: np.ndarray, tabs: np.ndarray, keys: np.ndarray, edges: np.ndarray, heads: np.ndarray, starts: np.ndarray
) -> int:
    """Fill in the columns for some whole lines. Return the number of sentences, or 0 at a line that is not tidy.

    `keys` has a row for the words' keys and one for the labels', and `edges` says where each key starts in its row.
    `tabs` is room for the places of one line's tabs.
    """
    end, words, sentences, size = -1, 0, 0, 0
    while end + 1 < len(text):
        start = end = end + 1
        count = 0
        while text[np.uint64(end)] != _LINE_END:
            tabs[np.uint64(count)] = end
            count, end = min(count + (text[np.uint64(end)] == _TAB), CONLLU_FIELDS), end + 1
        if end == start or text[start] == _HASH:
            continue
        if count != CONLLU_FIELDS - 1:
            return 0
        position = _number(text, start, tabs[0])
        if position < 0 and _is_no_word(text, start, tabs[0]):
            continue
        if position == 1:
            starts[sentences], sentences, size = words, sentences + 1, 0
        head = _number(text, tabs[_HEAD - 1] + 1, tabs[_HEAD])
        if not (
            position == size + 1 <= MAX_WORDS
            and head >= 0
            and _add_key(text, tabs[_FORM - 1], tabs[_HEAD - 1], keys[0], edges[0], words)
            and _add_key(text, tabs[_LABEL - 1], tabs[_LABEL], keys[1], edges[1], words)
        ):
            return 0
        heads[words], words, size = head - 1, words + 1, position
    starts[sentences] = words
    return sentences


class _Meanings:
    """Remembers the few numbers that a function gives for the fields of each key."""

    def __init__(self, meaning: Callable[..., tuple[int, ...]], width: int) -> None:
        self._meaning, self._width = meaning, width
        self._interner, self._known = Interner(), array("q")

    def of(self, keys: np.ndarray, edges: np.ndarray) -> np.ndarray:
        """A row for each of those numbers, with a column for each key."""
        text = keys[: edges[-1]].tobytes()
        ids = self._interner.number(text, False)
        new = np.flatnonzero(ids >= len(self._known) // self._width)
        new = new[np.unique(ids[new], return_index=True)[1]]
        for start, stop in zip(edges[new].tolist(), edges[new + 1].tolist(), strict=True):
            self._known.extend(self._meaning(*text[start + 1 : stop - 1].translate(_FROM_KEY).decode().split("\t")))
        return np.frombuffer(self._known, np.int64).reshape(-1, self._width).take(ids, axis=0).T.copy()


class ColumnReader:
    def __init__(self, numbers: WordNumbers, language: str | None) -> None:
        def meaning(form: str, lemma: str, universal: str, tag: str, features: str) -> tuple[int, int, int]:
            word = make_word.__wrapped__(form, lemma, universal, tag, features, language)
            return numbers[word], kind_of(word), lacks_lemma(form, lemma)

        self._words, self._labels = _Meanings(meaning, 3), _Meanings(lambda label: (role_of(label),), 1)

    def read(self, lines: str) -> Columns | None:
        """The columns of some whole sentences, or None unless all their rows are tidy. Heads are not checked."""
        text = np.frombuffer(lines.encode(), np.uint8)
        room = len(text) // CONLLU_FIELDS + 1
        keys, edges = np.empty((2, len(text)), np.uint8), np.empty((2, room), np.int64)
        heads, starts = np.empty((2, room), np.int64)
        edges[:, 0] = 0
        if not (sentences := _scan(text, np.empty(CONLLU_FIELDS + 1, np.int64), keys, edges, heads, starts)):
            return None
        size = starts[sentences]
        try:
            words, kinds, without_lemma = self._words.of(keys[0], edges[0, : size + 1])
        except ValueError:  # a bad word, whose line `TreeReader` will name
            return None
        (roles,) = self._labels.of(keys[1], edges[1, : size + 1])
        return Columns(words, kinds, without_lemma, heads[:size], roles, starts[: sentences + 1])
