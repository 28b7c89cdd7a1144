"""Reading a parsed corpus's structures in chunks, and the statistics that PAS models take from them."""

from collections.abc import Iterator

import numpy as np

from synsem.corpus.store import Corpus, StoredArray
from synsem.kernels.pas import CATEGORY, ROLES, TARGET, WORD
from synsem.kernels.pas_samples import CLASSES, NOUN, OTHER, UNKNOWN, VERB, gather
from synsem.kernels.sampling import alias_table
from synsem.models.pas_settings import PasSettings
from synsem.models.trainers.trainer import NOISE_POWER
from synsem.pas.structures.layout import CATEGORIES, PREP_ARG12, VERB_ARG12

CHUNK = 2048  # sentences
_CLASS_OF = {"_NN": NOUN, "_VB": VERB}

Gathered = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # what `gather` returns
Noise = tuple[np.ndarray, np.ndarray, np.ndarray]


class Structures:
    def __init__(self, corpus: Corpus, words: list[str], settings: PasSettings) -> None:
        self.corpus, self.size, self.held_out_every = corpus, len(words), settings.held_out
        shards = range(len(corpus.shards))
        self.offsets = [StoredArray(corpus.folder / f"sentences-{shard}.npy") for shard in shards]
        self.stored = [StoredArray(corpus.folder / f"structures-{shard}.npy") for shard in shards]
        self.chunks = [(shard, first) for shard in shards for first in range(0, len(self.offsets[shard]) - 1, CHUNK)]
        self.classes = np.array([*(_CLASS_OF.get(word[-3:], OTHER) for word in words), UNKNOWN], np.uint8)
        self.predicted = np.tile(np.array(CLASSES) != UNKNOWN, (len(CATEGORIES), ROLES, 1))
        self.predicted[PREP_ARG12, 1, VERB] = settings.predict_verb

    def read(
        self,
        chunk: int,
        compose: bool,
        generator: np.random.Generator | None = None,
        keep: np.ndarray | None = None,
        held_out: bool = False,
    ) -> Gathered:
        """A chunk's training samples, or its `held_out` ones.

        A generator shuffles the sentences, and keeps each token at its word's chance in `keep`.
        """
        shard, first = self.chunks[chunk]
        offsets = self.offsets[shard].read(first, first + CHUNK + 1)
        tokens = self.corpus.shards[shard].read(offsets[0, 0], offsets[-1, 0])
        stored = self.stored[shard].read(offsets[0, 1], offsets[-1, 1])
        order = generator.permutation(len(offsets) - 1) if generator else np.arange(len(offsets) - 1)
        if self.held_out_every:
            is_held_out = (first + order + 1) % self.held_out_every == 0
            order = order[is_held_out if held_out else ~is_held_out]
        if generator and keep is not None:
            dropped = generator.random(len(tokens), np.float32) >= keep.take(tokens, mode="clip")
            tokens[dropped] = self.size  # as an unknown word
        return gather(tokens, stored, offsets - offsets[0], order, self.classes, self.predicted, compose)

    def each(self, compose: bool) -> Iterator[np.ndarray]:
        return (self.read(chunk, compose)[0] for chunk in range(len(self.chunks)))

    def clauses(self, held_out: bool = False) -> Iterator[np.ndarray]:
        """The verb, subject and object of each structure of a known verb, a chunk at a time."""
        for chunk in range(len(self.chunks)):
            rows = self.read(chunk, False, held_out=held_out)[0]
            of_known_verb = (rows[:, CATEGORY] == VERB_ARG12) & (rows[:, WORD] >= 0)
            yield rows[of_known_verb, WORD : WORD + ROLES].astype(np.int64)

    def words_by_category(self) -> Iterator[np.ndarray]:
        """The category, predicate, arg1 and arg2 of each structure, a chunk at a time."""
        return (rows[:, CATEGORY : WORD + ROLES] for rows in self.each(compose=False))

    def role_counts(self) -> np.ndarray:
        """How often each word is the target in each role of each category."""
        counts = np.zeros((len(CATEGORIES), ROLES, self.size), np.int64)
        for structures in self.each(compose=False):
            s, role = np.nonzero(structures[:, TARGET : TARGET + ROLES])
            cells = (structures[s, CATEGORY] * ROLES + role) * self.size + structures[s, WORD + role]
            np.add.at(counts.reshape(-1), cells, 1)
        return counts


def noise_tables(counts: np.ndarray) -> Noise:
    """`noise`, `words` and `spans` for `draw_negatives`, from counts per word, or per category, role and word."""
    rows = counts.reshape(-1, counts.shape[-1])
    words = [np.flatnonzero(row) if row.any() else np.zeros(1, np.int64) for row in rows]
    noise = [alias_table(np.maximum(row[seen], 1) ** NOISE_POWER) for row, seen in zip(rows, words, strict=True)]
    edges = np.cumsum([0, *map(len, words)])
    spans = np.broadcast_to(np.stack([edges[:-1], edges[1:]], axis=1), (len(CATEGORIES) * ROLES, 2))
    return np.concatenate(noise), np.concatenate(words).astype(np.int32), spans.reshape(-1, ROLES, 2).copy()
