"""Reading a parsed corpus's structures in chunks, and the statistics that PAS models take from them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from synsem.corpus.store import Corpus, Rows
from synsem.kernels.pas import CATEGORY, LINK, ROLES, TARGET, WORD, Samples
from synsem.kernels.pas_samples import gather
from synsem.kernels.sampling import alias_table
from synsem.models.trainers.vocabulary import NOISE_POWER
from synsem.structures.layout import ABSENT, ARG1, ARG2, CATEGORIES, PREDICATE, PREP_ARG12, VERB_ARG12

CHUNK = 2048  # sentences

Gathered = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
Noise = tuple[np.ndarray, np.ndarray, np.ndarray]


class Structures:
    def __init__(self, corpus: Corpus, words: list[str], settings: dict[str, Any]) -> None:
        self.corpus, self.size, self.settings = corpus, len(words), settings
        self.offsets, self.stored = (
            [Rows(corpus.folder / f"{name}-{shard}.npy") for shard in range(len(corpus.shards))]
            for name in ("sentences", "structures")
        )
        self.chunks = [(k, first) for k, rows in enumerate(self.offsets) for first in range(0, len(rows) - 1, CHUNK)]
        verb = np.array([word.endswith("_VB") for word in words])
        self.verbs, self.copulas = np.flatnonzero(verb), np.flatnonzero([word == "be_VB" for word in words])
        self.bag_word = verb | np.array([word.endswith("_NN") for word in words])
        self.target_word = np.ones((len(CATEGORIES), ROLES, len(words)), bool)
        if not settings["predict_verb"]:
            self.target_word[PREP_ARG12, 1] = ~verb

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
        if every := self.settings["held_out"]:
            order = order[((first + order + 1) % every == 0) == held_out]
        self._leave_out(stored, tokens, offsets - offsets[0])
        if generator and keep is not None:
            tokens[generator.random(len(tokens), np.float32) >= keep.take(tokens, mode="clip")] = self.size
        return gather(tokens, stored, offsets - offsets[0], order, self.bag_word, self.target_word, compose)

    def _leave_out(self, stored: np.ndarray, tokens: np.ndarray, offsets: np.ndarray) -> None:
        """Remove the words of the structures that the settings exclude, so that `gather` drops those."""

        def filled_by(words: np.ndarray, column: int) -> np.ndarray:
            return np.isin(tokens[np.repeat(offsets[:-1, 0], np.diff(offsets[:, 1])) + stored[:, column]], words)

        category, roles = stored[:, CATEGORY], stored[:, PREDICATE : ARG2 + 1]
        if not self.settings["copula"]:
            roles[(category == VERB_ARG12) & filled_by(self.copulas, PREDICATE)] = ABSENT
        if not self.settings["subjectless"]:
            roles[(category == VERB_ARG12) & (stored[:, ARG1] == ABSENT)] = ABSENT
        if not self.settings["noun_prepositions"]:
            roles[(category == PREP_ARG12) & ~filled_by(self.verbs, ARG1)] = ABSENT

    def each(self, compose: bool) -> Iterator[np.ndarray]:
        return (self.read(chunk, compose)[0] for chunk in range(len(self.chunks)))

    def clauses(self, held_out: bool = False) -> Iterator[np.ndarray]:
        """The verb, subject and object of each structure of a known verb, a chunk at a time."""
        for chunk in range(len(self.chunks)):
            rows = self.read(chunk, False, held_out=held_out)[0]
            yield rows[(rows[:, CATEGORY] == VERB_ARG12) & (rows[:, WORD] >= 0), WORD : WORD + ROLES].astype(np.int64)

    def role_counts(self) -> np.ndarray:
        """How often each word is the target in each role of each category."""
        counts = np.zeros(self.target_word.shape, np.int64)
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


def mixed(parts: Sequence[Samples], generator: np.random.Generator) -> Samples:
    """All the parts' structures in a random order. Each becomes a sentence of its own, with a copy of its bag."""
    structures, in_bag, negatives, _, bags = map(np.concatenate, zip(*parts, strict=True))
    counts = [len(part.structures) for part in parts]
    bag_sizes, members = np.concatenate([np.diff(part.sentences, axis=0) for part in parts]).T
    order = generator.permutation(len(structures))

    links = structures[:, LINK : LINK + ROLES]
    first_of_part = np.repeat(np.cumsum(counts) - counts, counts)[:, None]
    links[:] = np.where(links >= 0, np.argsort(order)[links + first_of_part], -1)

    sentence = np.repeat(np.arange(len(members)), members)[order]
    sizes, old_starts = bag_sizes[sentence], (np.cumsum(bag_sizes) - bag_sizes)[sentence]
    starts = np.concatenate([[0], np.cumsum(sizes)])
    copies = bags[np.repeat(old_starts - starts[:-1], sizes) + np.arange(starts[-1])]
    sentences = np.stack([starts, np.arange(len(starts))], axis=1)
    return Samples(structures[order], in_bag[order], negatives[order], sentences, copies)
