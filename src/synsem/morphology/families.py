"""Word families: the words that a lexicon gives one stem, as a tree in which each word hangs on its *base*.

"letters" hangs on "letter", and "letter" on "let". "Letter" hangs on "letter". Any other form hangs on the bare stem
or, if the vocabulary lacks that, on the stem's commonest form.
"""

from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

import numpy as np

from synsem.common.spelling import fold
from synsem.morphology.segmentation import NULL, Splits, split

NO_BASE = -1


def _is_regular(word: str, stem: str) -> bool:
    """Whether a word is spelt like its stem, as "carried" is and "went" is not."""
    return fold(word).startswith(fold(stem)[:-1])


class _Bases:
    """Finds the word to which another adds its suffix, as "letters" adds to "letter"."""

    def __init__(self, words: Sequence[str], lexicon: Splits) -> None:
        spellings = [(fold(split(lexicon, word)[0]), fold(word), word) for word in reversed(words)]
        self._whole = {(stem, folded): word for stem, folded, word in spellings}
        self._shortened = {(stem, folded[:-1], folded[-1:]): word for stem, folded, word in spellings}
        # An ending may replace a base's last letter if it replaces a stem's: "activities" is like "cities".
        self._replaced_by: dict[str, set[str]] = defaultdict(set)
        for word, (stem, _) in lexicon.items():
            if word.startswith(stem[:-1]):
                self._replaced_by[word[len(stem) - 1 :]].add(stem[-1:])

    def of(self, word: str, stem: str, suffix: str) -> str | None:
        """The longest base that is more than the stem, if there is one."""
        if suffix == NULL:
            return None
        word, stem = fold(word), fold(stem)
        for end in range(len(word) - len(suffix), len(commonprefix([word, stem])), -1):
            start, ending = word[:end], word[end:]
            letters = sorted(self._replaced_by.get(ending, ()))
            shortened = [self._shortened.get((stem, start, letter)) for letter in letters]
            for base in (self._whole.get((stem, start)), *shortened):
                if base is not None and len(fold(base)) < len(word):
                    return base
        return None


def _on_base(word: str, suffix: str, base: str, base_stem: str) -> tuple[str, str]:
    """A word's split, given its base's stem. An irregular form takes no suffix, so "roses" is no form of "rise"."""
    if word == base + suffix and not _is_regular(base, base_stem):
        return base, suffix
    return base_stem, suffix


def follow_bases(lexicon: Splits, decided: Splits) -> Splits:
    """The lexicon with the `decided` splits, which its other words follow: a whole "boxer" makes boxer + s."""
    bases = _Bases(list(decided), lexicon)
    splits = lexicon | decided
    for word, (stem, suffix) in lexicon.items():
        base = None if word in decided else bases.of(word, stem, suffix)
        if base:
            splits[word] = _on_base(word, suffix, base, decided[base][0])
    return splits


class Families:
    """The trees of a vocabulary that is in order of frequency.

    Attributes:
        bases: The row of each word's base, or NO_BASE for the root of a tree.
        levels: The rows of the words that hang on a root, then of those that hang on these, and so on.
        derived: Whether each word has a suffix and takes further ones, as "singer" and "letter" do.
    """

    def __init__(self, words: Sequence[str], lexicon: Splits) -> None:
        self._words, self._lexicon = words, lexicon
        self._splits = [split(lexicon, word) for word in words]
        rows = {word: row for row, word in enumerate(words)}
        capitalised = [word for word in words if fold(word) != word and fold(word) in rows]
        self._lower_case = {rows[word]: rows[fold(word)] for word in capitalised}
        finder = _Bases([word for word, row in rows.items() if row not in self._lower_case], lexicon)

        self.bases = np.full(len(words), NO_BASE)
        self.bases[list(self._lower_case)] = list(self._lower_case.values())
        for word, row in rows.items():
            base = None if row in self._lower_case else finder.of(word, *self._splits[row])
            if base:
                self.bases[row] = rows[base]
        self._is_on_stem = self.bases == NO_BASE
        self._hang_on_stems()

        self.levels: list[np.ndarray] = []
        level = np.flatnonzero(self.bases == NO_BASE)
        while level.size:
            level = np.flatnonzero(np.isin(self.bases, level))
            self.levels.append(level)

        takes_suffixes = {finder.of(word, *pair) for word, pair in lexicon.items()}
        self.derived = np.array([word in takes_suffixes and self._is_regular(row) for word, row in rows.items()])

    def _is_regular(self, row: int) -> bool:
        return _is_regular(self._words[row], self._splits[row][0])

    def _hang_on_stems(self) -> None:
        rows = np.flatnonzero(self._is_on_stem).tolist()
        bare_first = sorted(rows, key=lambda row: self._splits[row][1] != NULL)
        roots: dict[str, int] = {}
        for row in bare_first:
            root = roots.setdefault(fold(self._splits[row][0]), row)
            if root != row:
                self.bases[row] = root

    def splits(self, detached: np.ndarray) -> Splits:
        """The lexicon, once these words have left their bases. They are then whole, and their own forms follow them.

        Only spelling can mislead a lexicon, so an irregular form keeps its split. A derived word whose stem never
        occurs shares nothing with that stem, so it is whole too.
        """
        is_root = self.bases == NO_BASE
        decided: Splits = {}
        for row in np.concatenate([np.flatnonzero(is_root), *self.levels]).tolist():
            word, base = self._words[row], self._words[self.bases[row]]
            is_whole = self.derived[row] if is_root[row] else detached[row] and self._is_regular(row)
            if is_whole:
                decided[word] = word, NULL
            elif self._is_on_stem[row]:
                decided[word] = self._splits[row]
            elif row in self._lower_case:
                decided[word] = decided[base]
            else:
                decided[word] = _on_base(word, self._splits[row][1], base, decided[base][0])
        return follow_bases(self._lexicon, decided)
