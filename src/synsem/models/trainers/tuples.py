"""The frequent phrases that get vectors of their own, with the composition `tuples`."""

import numpy as np

from synsem.common.errors import SynsemError
from synsem.kernels.pas import CATEGORY, INPUT, LINK, ROLES, WORD
from synsem.models.trainers.structures import Structures
from synsem.pas.structures.layout import CATEGORIES, VERB_ARG12

KEY_BITS = 20  # per word, where a tuple's category and words are packed into one number, its key
_CHUNKS_PER_MERGE = 256  # the keys of so many chunks are counted at a time


def _keys(phrases: np.ndarray, subject: bool) -> np.ndarray:
    """A tuple's category and words in one number, verb phrases with or without their subject."""
    parts = phrases[:, WORD : WORD + ROLES].astype(np.int64) + 1
    if not subject:
        parts[phrases[:, CATEGORY] == VERB_ARG12, 1] = 0
    key = phrases[:, CATEGORY].astype(np.int64)
    for role in range(ROLES):
        key = key << KEY_BITS | parts[:, role]
    return key


class Tuples:
    """The phrases that most often serve as context, taken as words of their own (H14 section 6)."""

    def __init__(self, structures: Structures, limit: int) -> None:
        if structures.size >= (1 << KEY_BITS) - 1:
            raise SynsemError("composition=tuples takes at most a million words. Set max_vocabulary.")
        keys, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
        waiting: list[np.ndarray] = []
        for chunk, rows in enumerate(structures.each(compose=True), 1):
            links = rows[:, LINK : LINK + ROLES]
            phrases = rows[links[links >= 0]]
            whole, bare = _keys(phrases, True), _keys(phrases, False)
            bare = bare[(bare != whole) & (phrases[:, WORD] >= 0) & (phrases[:, WORD + 2] >= 0)]
            waiting += [whole, bare]
            if chunk % _CHUNKS_PER_MERGE == 0 or chunk == len(structures.chunks):
                new = np.concatenate(waiting)
                keys, where = np.unique(np.concatenate([keys, new]), return_inverse=True)
                counts = np.bincount(where, np.concatenate([counts, np.ones(len(new))])).astype(np.int64)
                waiting = []
        order = np.argsort(-counts, kind="stable")
        kinds = keys[order] >> ROLES * KEY_BITS
        chosen = np.sort(np.concatenate([order[kinds == kind][:limit] for kind in range(len(CATEGORIES))]))
        self.keys, self.first_row = keys[chosen], structures.size
        uses = self._uses(structures)
        self.keys, self.counts = self.keys[uses > 0], uses[uses > 0]
        self._stored_only: dict[str, list[int]] = {}  # the members of stored tuples that this corpus does not train

    def _uses(self, structures: Structures) -> np.ndarray:
        """How often an epoch trains each tuple. One without a subject stands in only where the whole is not listed."""
        uses = np.zeros(len(self.keys), np.int64)
        for rows in structures.each(compose=True):
            self.substitute(rows)
            inputs = rows[:, INPUT : INPUT + ROLES]
            np.add.at(uses, inputs[inputs >= self.first_row] - self.first_row, 1)
        return uses

    def add_stored(self, counts: dict[str, int], words: list[str]) -> None:
        """Add the counts of a stored model's tuples. Those that are not among ours follow ours."""
        names, rows = self.names(words), {word: row for row, word in enumerate(words)}
        for name in sorted(counts.keys() - set(names)):
            self._stored_only[name] = [*(rows[word] for word in name.split(" ")), -1][:ROLES]
        self.counts = np.pad(self.counts, (0, len(self._stored_only)))
        self.counts += np.array([counts.get(name, 0) for name in [*names, *self._stored_only]], np.int64)

    def substitute(self, structures: np.ndarray) -> None:
        """Let each linked argument stand as its tuple if that is listed, and as its bare word if not."""
        s, role = np.nonzero(structures[:, LINK : LINK + ROLES] >= 0)
        phrases = structures[structures[s, LINK + role]]
        rows = structures[s, WORD + role]
        if len(self.keys):
            for subject in (False, True):  # a tuple with its subject is preferred
                keys = _keys(phrases, subject)
                place = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
                rows = np.where(self.keys[place] == keys, self.first_row + place, rows)
        structures[s, INPUT + role] = rows
        bare = rows < self.first_row
        structures[s[bare], LINK + role[bare]] = -1

    def members(self) -> np.ndarray:
        """Each tuple's words, with -1 for one that is absent. For those with a key: predicate, arg1 and arg2."""
        shifts = KEY_BITS * np.array([2, 1, 0])
        mask = (1 << KEY_BITS) - 1
        own = ((self.keys[:, None] >> shifts) & mask) - 1
        return np.vstack([own, *self._stored_only.values()])

    def names(self, words: list[str]) -> list[str]:
        """Each tuple's words in the order of speech."""
        names = []
        for key, (predicate, arg1, arg2) in zip(self.keys.tolist(), self.members().tolist(), strict=False):
            parts = (arg1, predicate, arg2) if key >> ROLES * KEY_BITS == VERB_ARG12 else (predicate, arg1)
            names.append(" ".join(words[part] for part in parts if part >= 0))
        return [*names, *self._stored_only]
