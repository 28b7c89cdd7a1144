"""A hash table from tokens to ids, in Numba, since a Python dict is most of the cost of reading a corpus."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from synsem.common.jit import hot_kernel, inline
from synsem.corpus.store import BREAK, MAX_TOKEN

_KEY = 16  # bytes. A shorter token is its own key, and a longer one's key is a hash.
_HASHED = np.uint64(1)  # the second half of such a key. No token has this byte.
_EACH_BYTE = np.uint64(0x0101010101010101)
_ID_BITS = np.uint64(28)
_SPACE, _NEWLINE = 32, 10
_DONE, _FULL, _TOO_LONG = range(3)  # why `_intern` returned
_PLACE, _MADE, _TYPES, _USED, _IN_LINE = range(5)  # the entries of its state


@inline
def _leading(eight: np.uint64) -> tuple[np.uint64, np.int64]:
    """Of eight bytes, return those before the first space or control character, and how many they are."""
    ends = (eight - np.uint64(33) * _EACH_BYTE) & ~eight & (np.uint64(128) * _EACH_BYTE)
    first = (ends & (np.uint64(0) - ends)) >> np.uint64(7)
    return eight & (first - np.uint64(1)), np.int64(trailing_zeros(ends)) >> 3


@inline
def _home(low: np.uint64, high: np.uint64, slots: np.ndarray) -> np.uint64:
    key = low + high * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (key ^ (key >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)) & np.uint64(len(slots) - 1)


@inline
def _same(a: np.ndarray, i: int, b: np.ndarray, j: int, size: int) -> bool:
    differs = b[np.uint64(j + size)] != _NEWLINE
    for k in range(size):
        differs |= a[np.uint64(i + k)] != b[np.uint64(j + k)]
    return not differs


@hot_kernel
def _intern(
    data: np.ndarray, eights: np.ndarray, ids: np.ndarray, slots: np.ndarray, pool: np.ndarray, state: np.ndarray
) -> int:
    """Number the tokens of `data`, which ends in a space. It stops early if a table is full or a token too long.

    `eights` has the eight bytes from each place of `data`, as one number. A slot is the two halves of a key, and then
    the type's place in `pool` and its id, packed. `state` is the place in `data`, the ids written, the types, the bytes
    in `pool`, and whether the line has a token yet.
    """
    place, made, types, used, in_line = state[_PLACE], state[_MADE], state[_TYPES], state[_USED], state[_IN_LINE]
    status = _DONE
    while place < len(data):
        low, size = _leading(eights[np.uint64(place)])
        if size == 0:
            if data[place] == _NEWLINE and in_line:
                ids[made] = BREAK
                made, in_line = made + 1, 0
            place += 1
            continue
        high, more = _leading(eights[np.uint64(place + 8)] * np.uint64(size >> 3))
        size += more
        if size == _KEY:
            low, high = low ^ (high * np.uint64(257)), _HASHED
            while data[place + size] > _SPACE:
                low, size = low * np.uint64(257) + np.uint64(data[place + size]), size + 1
            low |= np.uint64(1 << 63)  # a key of zero would mark an empty slot
        if size > MAX_TOKEN or 2 * types >= len(slots) or used + 2 * MAX_TOKEN + 2 > len(pool):
            status = _TOO_LONG if size > MAX_TOKEN else _FULL
            break
        slot = _home(low, high, slots)
        while slots[slot, 0] and not (
            slots[slot, 0] == low
            and slots[slot, 1] == high
            and (size < _KEY or _same(data, place, pool, np.int64(slots[slot, 2] >> _ID_BITS), size))
        ):
            slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
        if not slots[slot, 0]:
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = low, high, np.uint64(used) << _ID_BITS | np.uint64(types)
            for k in range(size):
                pool[used + k] = data[place + k]
            pool[used + size] = _NEWLINE
            types, used = types + 1, used + size + 1
        ids[np.uint64(made)] = slots[slot, 2] & ((np.uint64(1) << _ID_BITS) - np.uint64(1))
        place += size
        place += 1 if data[np.uint64(place)] == _SPACE else 0
        made += 1
        in_line = 1
    state[_PLACE], state[_MADE], state[_TYPES], state[_USED], state[_IN_LINE] = place, made, types, used, in_line
    return status


@hot_kernel
def _rehash(slots: np.ndarray, grown: np.ndarray) -> None:
    for old in range(len(slots)):
        if slots[old, 0]:
            slot = _home(slots[old, 0], slots[old, 1], grown)
            while grown[slot, 0]:
                slot = (slot + np.uint64(1)) & np.uint64(len(grown) - 1)
            grown[slot, 0], grown[slot, 1], grown[slot, 2] = slots[old, 0], slots[old, 1], slots[old, 2]


@hot_kernel
def _tally(ids: np.ndarray, counts: np.ndarray) -> None:
    for token in ids:
        if token >= 0:
            counts[np.uint64(token)] += 1


class TokenTooLong(Exception):
    def __init__(self, place: int) -> None:
        self.place = place


class Interner:
    def __init__(self) -> None:
        self._slots = np.zeros((1 << 12, 3), np.uint64)
        self._pool = np.zeros(1 << 16, np.uint8)
        self._counts = np.zeros(0, np.int64)
        self._state = np.zeros(5, np.int64)

    def number(self, tokens: bytes, continues: bool) -> np.ndarray:
        padded = tokens + b" " * (_KEY + 1)
        data = np.frombuffer(padded, np.uint8, len(tokens) + 1)
        eights = np.ndarray(len(data) + 8, "<u8", padded, strides=(1,))
        ids, state = np.empty(len(data) + 1, np.int32), self._state
        state[[_PLACE, _MADE, _IN_LINE]] = 0, 0, continues
        while True:
            status = _intern(data, eights, ids, self._slots, self._pool, state)
            if status == _DONE:
                break
            if status == _TOO_LONG:
                raise TokenTooLong(int(state[_PLACE]))
            if 2 * state[_TYPES] >= len(self._slots):
                slots, self._slots = self._slots, np.zeros((2 * len(self._slots), 3), np.uint64)
                _rehash(slots, self._slots)
            else:
                self._pool = np.pad(self._pool, (0, len(self._pool)))
        if len(self._counts) < len(self._slots) // 2:
            self._counts = np.pad(self._counts, (0, len(self._slots) // 2 - len(self._counts)))
        _tally(ids[: state[_MADE]], self._counts)
        return ids[: state[_MADE]]

    def types(self) -> tuple[bytes, np.ndarray]:
        """The distinct tokens in order of first appearance, each on a line, and their counts."""
        return self._pool[: self._state[_USED]].tobytes(), self._counts[: self._state[_TYPES]]
