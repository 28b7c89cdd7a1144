"""Takes apart an out-of-vocabulary word: into a stem and a suffix, or into known words."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from os.path import commonprefix

from synsem.morphology.segmentation import NULL

_LEAST_KEPT = 2  # letters that a word must share with its stem
_LEAST_PIECE = 4  # letters in a known word that counts as a piece of another
_LONGEST_WORD = 64  # letters that are searched for pieces


class Splitter:
    """Each stored split shows a change of spelling: "carried" = "carry" + "ed" turns a last "y" into "ied".

    A new word is split by a change that leads back to a known stem. Common changes, and stems with many forms, win.
    """

    def __init__(self, words: Sequence[str], splits: Mapping[str, tuple[str, str]]) -> None:
        self._splits = splits
        self.stem_rows: dict[str, list[int]] = defaultdict(list)  # the rows of each stem's words
        # For a word's prefix and ending: the ending that its stem has instead, with the name of the suffix.
        self._changes: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for row, word in enumerate(words):
            stem, suffix = splits.get(word, (word, NULL))
            self.stem_rows[stem].append(row)
            prefix, dash, _ = suffix.partition("-")  # a name such as "ge-t" holds a prefix too
            prefix = prefix if dash and word.startswith(prefix) else ""
            rest = word.removeprefix(prefix)
            kept = len(commonprefix([rest, stem]))
            self._changes[prefix, rest[kept:]][stem[kept:], suffix] += 1
        self._prefixes = sorted({prefix for prefix, _ in self._changes})

    def _candidates(self, word: str) -> Iterator[tuple[int, str, str]]:
        for prefix in filter(word.startswith, self._prefixes):
            for cut in range(len(prefix) + _LEAST_KEPT, len(word) + 1):
                for (ending, suffix), count in self._changes.get((prefix, word[cut:]), {}).items():
                    stem = word[len(prefix) : cut] + ending
                    if stem in self.stem_rows:
                        yield count * len(self.stem_rows[stem]), stem, suffix

    def split(self, word: str) -> tuple[str, str] | None:
        """The word's stem and suffix, or None if it has no known stem."""
        if word in self._splits:
            return self._splits[word]
        best = max(self._candidates(word), default=None)
        if best is None:
            return None
        _, stem, suffix = best
        return stem, suffix


def known_pieces(word: str, known: Container[str]) -> list[str]:
    """The longest known word within this one, and so on in what is left. That finds compounds and strips affixes."""
    word = word[:_LONGEST_WORD]
    for size in range(len(word), _LEAST_PIECE - 1, -1):
        for start in range(len(word) - size + 1):
            piece = word[start : start + size]
            if piece in known:
                return [*known_pieces(word[:start], known), piece, *known_pieces(word[start + size :], known)]
    return []
