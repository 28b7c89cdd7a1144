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
_MAX_DIGITS = 9  # so that no number overflows
# A key is some fields of a row as one token. Its tabs and spaces are spelt with two bytes that UTF-8 never has.
_KEY_TAB, _KEY_SPACE = b"\xff\xfe"
_WORD_KEYS, _LABEL_KEYS = 0, 1  # the two rows of keys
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
    if not 0 < stop - start <= _MAX_DIGITS or (text[start] == _ZERO and stop - start > 1):
        return -1
    value = 0
    for place in range(start, stop):
        if not _ZERO <= text[place] <= _NINE:
            return -1
        value = 10 * value + (text[place] - _ZERO)
    return value


@inline
def _is_range_or_decimal(text: np.ndarray, start: int, stop: int) -> bool:
    """Whether some bytes name a multi-word token (3-4) or an empty node (8.1)."""
    for place in range(start, stop):
        if text[place] == _DASH or text[place] == _DOT:
            return _number(text, start, place) >= 0 and _number(text, place + 1, stop) >= 0
    return False


@inline
def _add_key(text: np.ndarray, start: int, stop: int, keys: np.ndarray, edges: np.ndarray, word: int) -> bool:
    """Copy some bytes as a word's key. Return False if they cannot be one."""
    fits = stop - start <= MAX_TOKEN
    shift = edges[word] - start
    for place in range(start, stop):
        byte = text[np.uint64(place)]  # an unsigned index spares Numba its check for a negative one
        fits &= (byte >= _SPACE) | (byte == _TAB)
        if byte == _TAB:
            keys[np.uint64(place + shift)] = _KEY_TAB
        elif byte == _SPACE:
            keys[np.uint64(place + shift)] = _KEY_SPACE
        else:
            keys[np.uint64(place + shift)] = byte
    keys[stop + shift] = _SPACE
    edges[word + 1] = stop + shift + 1
    return fits


@hot_kernel
def _scan(
    text: np.ndarray, tabs: np.ndarray, keys: np.ndarray, edges: np.ndarray, heads: np.ndarray, starts: np.ndarray
) -> int:
    """Fill in the columns for some whole lines. Return the number of sentences, or 0 at a line that is not tidy.

    `keys` has a row for the words' keys and one for the labels', and `edges` says where each key starts in its row.
    `tabs` is room for the places of one line's tabs.
    """
    end = -1  # of the last line
    words = sentences = 0
    last_position = 0
    while end + 1 < len(text):
        start = end + 1
        end = start
        tab_count = 0
        while text[np.uint64(end)] != _LINE_END:
            tabs[np.uint64(tab_count)] = end  # this stays only if it is a tab, which saves a branch for each byte
            tabs_here = int(text[np.uint64(end)] == _TAB)
            tab_count = min(tab_count + tabs_here, CONLLU_FIELDS)
            end += 1
        if end == start or text[start] == _HASH:
            continue
        if tab_count != CONLLU_FIELDS - 1:
            return 0
        position = _number(text, start, tabs[0])
        if position < 0 and _is_range_or_decimal(text, start, tabs[0]):
            continue
        if position == 1:
            starts[sentences] = words
            sentences += 1
            last_position = 0
        head = _number(text, tabs[_HEAD - 1] + 1, tabs[_HEAD])
        if position != last_position + 1 or position > MAX_WORDS or head < 0:
            return 0
        if not _add_key(text, tabs[_FORM - 1], tabs[_HEAD - 1], keys[_WORD_KEYS], edges[_WORD_KEYS], words):
            return 0
        if not _add_key(text, tabs[_LABEL - 1], tabs[_LABEL], keys[_LABEL_KEYS], edges[_LABEL_KEYS], words):
            return 0
        heads[words] = head - 1
        words += 1
        last_position = position
    starts[sentences] = words
    return sentences


class _KeyCache:
    """Calls a function on the fields of each new key, and remembers the `width` numbers that it gives."""

    def __init__(self, describe: Callable[..., tuple[int, ...]], width: int) -> None:
        self._describe = describe
        self._width = width
        self._interner = Interner()
        self._known = array("q")

    def look_up(self, keys: np.ndarray, edges: np.ndarray) -> np.ndarray:
        """A row for each of those numbers, with a column for each key."""
        text = keys[: edges[-1]].tobytes()
        ids = self._interner.number(text, False)
        unseen = np.flatnonzero(ids >= len(self._known) // self._width)
        _, first_occurrences = np.unique(ids[unseen], return_index=True)
        new = unseen[first_occurrences]
        for start, stop in zip(edges[new].tolist(), edges[new + 1].tolist(), strict=True):
            key = text[start + 1 : stop - 1]  # without the tab before it and the space after it
            fields = key.translate(_FROM_KEY).decode().split("\t")
            self._known.extend(self._describe(*fields))
        table = np.frombuffer(self._known, np.int64).reshape(-1, self._width)
        return table.take(ids, axis=0).T.copy()


class ColumnReader:
    def __init__(self, numbers: WordNumbers, language: str | None) -> None:
        def describe_word(form: str, lemma: str, universal: str, tag: str, features: str) -> tuple[int, int, int]:
            word = make_word.__wrapped__(form, lemma, universal, tag, features, language)  # one cache is enough
            return numbers[word], kind_of(word), int(lacks_lemma(form, lemma))

        def describe_label(label: str) -> tuple[int]:
            return (role_of(label),)

        self._words = _KeyCache(describe_word, width=3)
        self._labels = _KeyCache(describe_label, width=1)

    def read(self, lines: str) -> Columns | None:
        """The columns of some whole sentences, or None unless all their rows are tidy. Heads are not checked."""
        text = np.frombuffer(lines.encode(), np.uint8)
        most_words = len(text) // CONLLU_FIELDS + 1
        tabs = np.empty(CONLLU_FIELDS + 1, np.int64)
        keys = np.empty((2, len(text)), np.uint8)
        edges = np.empty((2, most_words), np.int64)
        edges[:, 0] = 0
        heads = np.empty(most_words, np.int64)
        starts = np.empty(most_words, np.int64)
        sentences = _scan(text, tabs, keys, edges, heads, starts)
        if sentences == 0:
            return None
        size = starts[sentences]
        try:
            words, kinds, without_lemma = self._words.look_up(keys[_WORD_KEYS], edges[_WORD_KEYS, : size + 1])
        except ValueError:  # a bad word, whose line `TreeReader` will name
            return None
        (roles,) = self._labels.look_up(keys[_LABEL_KEYS], edges[_LABEL_KEYS, : size + 1])
        return Columns(words, kinds, without_lemma, heads[:size], roles, starts[: sentences + 1])
