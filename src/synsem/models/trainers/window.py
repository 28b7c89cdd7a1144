"""The trainer of the window models: the CBOW family and skip-gram. kernels/cbow.py has the equations.

A model's architecture says which tables it has.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from synsem.kernels import examples as make
from synsem.kernels import tables
from synsem.kernels.cbow import SEMANTIC, SYNTACTIC, Encoder, Lookup, Network
from synsem.kernels.deterministic import Deterministic, partition_count, tree_partitions
from synsem.kernels.deterministic_blocks import train_cbow_blocks, train_skipgram_blocks
from synsem.kernels.examples import Chunk, Examples, Huffman, huffman_tree
from synsem.kernels.hogwild import Hogwild, spare_rows
from synsem.kernels.sampling import alias_table, generator_state
from synsem.kernels.single import Single
from synsem.models.cbsowm import CbsowmSettings
from synsem.models.model import Architecture
from synsem.models.settings import BagSettings, FamilySettings, SequenceSettings, SplitSettings, WindowSettings
from synsem.models.trainers.trainer import NOISE_POWER, Setup, Trainer, keep_chances
from synsem.morphology.segmentation import Segmentation
from synsem.storage.lemmas import corpus_lemmas, lemma_rows
from synsem.storage.stored import Result

CHUNK = 1 << 15  # tokens; no window crosses a chunk's edge
CHUNKS_PER_STEP = 8  # for each Hogwild thread
DETERMINISTIC_CHUNKS = 32  # in a step of deterministic threads, which build them all before they train
FINAL_RATE = 1e-4  # as a share of the initial learning rate
CHANCE_LOSS = np.log(2)  # of an output unit that gives both answers an even chance
DIVERGED = 3  # times the loss before training


class WordTables(NamedTuple):
    """The tables of a window model, with a row for each word. A subspace that the model lacks has no columns."""

    words: list[str]
    counts: np.ndarray
    semantic: np.ndarray  # MS15's b, or its stem's l
    syntactic: np.ndarray  # its s, or in CBOM its suffix's r
    # The output vectors n^b, and n^s by position. Under hierarchical softmax they are no word's, so these are None.
    semantic_outputs: np.ndarray | None
    syntactic_outputs: np.ndarray | None
    segmentation: Segmentation | None
    suffixes: np.ndarray  # the r, with a row for each suffix of the segmentation


def update_shares(uses: np.ndarray, limit: float) -> np.ndarray:
    """The share of an update that each vector takes, given how often an example uses it on average."""
    if not limit:
        return np.ones(len(uses), np.float32)
    return (limit / np.maximum(uses, limit)).astype(np.float32)


def _syntactic_dim(settings: WindowSettings) -> int:
    if isinstance(settings, SplitSettings):
        return settings.syntactic_dim
    return settings.dim if isinstance(settings, SequenceSettings) else 0


class WindowTrainer(Trainer):
    def __init__(
        self,
        setup: Setup[WindowSettings],
        segmentation: Segmentation | None = None,
        architecture: Architecture | None = None,
    ) -> None:
        """The `segmentation` gives each word's stem and suffix. The `architecture` is the model's own by default."""
        settings = setup.settings
        self.setup, self.settings, self.segmentation = setup, settings, segmentation
        self.architecture = architecture or setup.model.architecture

        self.syntactic_dim = _syntactic_dim(settings)
        self.semantic_dim = settings.dim - self.syntactic_dim
        self.sequence_window = settings.sequence_window if isinstance(settings, SequenceSettings) else 0
        self.positions = max(2 * self.sequence_window, 1)  # syntactic vectors in a context
        self.in_groups = self.architecture.each_word and not settings.word_by_word
        self.window_words = settings.window + 1 if settings.shrink_window else 2 * settings.window  # on average

        self.keep = keep_chances(setup.frequencies, settings.subsample_threshold)
        kept_counts = setup.corpus_counts * self.keep
        self.word_uses = kept_counts / kept_counts.sum()  # the share of the examples whose target each word is

        self.deterministic = settings.parallel == "repeatable"
        self.spare_rows = spare_rows(setup.threads) if settings.parallel == "lock-free" else 0
        hogwild_threads = setup.threads if settings.parallel == "lock-free" else 1
        self.chunk_count = math.ceil(setup.corpus.length / CHUNK)
        self.chunks_per_step = DETERMINISTIC_CHUNKS if self.deterministic else CHUNKS_PER_STEP * hogwild_threads
        self.steps = math.ceil(self.chunk_count / self.chunks_per_step)
        self.set_initial_loss(CHANCE_LOSS)

        self.encoder = self._new_encoder()
        self.word_shares = self._word_shares()
        self._make_output_layer()
        self.arrays = [lookup.vectors for lookup in self.lookups if lookup.vectors.size] + [self.table]

    @property
    def lookups(self) -> tuple[Lookup, Lookup, Lookup]:
        return self.encoder.semantic, self.encoder.syntactic, self.encoder.anchors

    def _new_encoder(self) -> Encoder:
        settings, architecture = self.settings, self.architecture
        generator = np.random.default_rng(settings.seed)
        words = stems = suffixes = np.arange(len(self.setup.words), dtype=np.int32)
        if self.segmentation:
            stems, suffixes = self.segmentation.stem_of, self.segmentation.suffix_of
        scale = bag_scale = 1 / settings.dim  # word2vec's initialisation
        if isinstance(settings, BagSettings) and settings.bag_spread:
            bag_scale = settings.bag_spread / settings.dim**0.5

        def lookup(rows: np.ndarray, dim: int, scale: float) -> Lookup:
            table = tables.zeros(int(rows.max()) + 1, dim, self.spare_rows)
            return Lookup(tables.randomise(table, dim, scale, generator), rows)

        return Encoder(
            semantic=lookup(stems if architecture.bag == "stem" else words, self.semantic_dim, bag_scale),
            syntactic=lookup(suffixes if architecture.suffix_bag else words, self.syntactic_dim, scale),
            anchors=lookup(suffixes, self.syntactic_dim if architecture.tied_to else 0, scale),
            window=settings.window,
            ordered=bool(architecture.sequence),
            tie=float(settings.tie) if isinstance(settings, CbsowmSettings) else 0.0,
            average=isinstance(settings, FamilySettings) and settings.average,
        )

    def _word_shares(self) -> np.ndarray:
        """The share of an update that each word's two vectors take. Only those that are summed are limited."""

        def limited(lookup: Lookup) -> np.ndarray:
            uses = self.window_words * np.bincount(lookup.rows, self.word_uses)
            return update_shares(uses, self.settings.step_limit)[lookup.rows]

        shares = np.ones((2, len(self.setup.words)), np.float32)
        if self.architecture.bag and not self.architecture.each_word:
            shares[SEMANTIC] = limited(self.encoder.semantic)
        if self.architecture.suffix_bag:
            shares[SYNTACTIC] = limited(self.encoder.syntactic)
        return shares

    def _make_output_layer(self) -> None:
        settings = self.settings
        width = self.encoder.semantic.vectors.shape[1] + self.positions * self.encoder.syntactic.vectors.shape[1]
        self.table = tables.zeros(len(self.setup.words), width, self.spare_rows)
        self.tree: Huffman | None = None
        self.partition_of = np.zeros(0, np.uint8)
        if settings.output == "hierarchical":
            self.partitions = partition_count(self.word_uses) if self.deterministic else 1
            self.use_tree(huffman_tree(self.setup.counts))
        else:
            noise = self.setup.frequencies**NOISE_POWER
            self.partitions = partition_count(noise) if self.deterministic else 1
            self.noise = alias_table(noise)
            self.max_outputs = settings.negatives + 1
            draws_per_example = settings.negatives / settings.reuse
            self._set_unit_uses(self.word_uses + draws_per_example * noise / noise.sum())

    def use_tree(self, tree: Huffman) -> None:
        depths = np.diff(tree.starts)
        self.tree = tree
        self.max_outputs = int(depths.max())
        self.partition_of = tree_partitions(tree, self.partitions)
        self._set_unit_uses(np.bincount(tree.branches >> 1, np.repeat(self.word_uses, depths)))

    def _set_unit_uses(self, uses: np.ndarray) -> None:
        self.unit_uses = uses
        self.unit_shares = update_shares(uses, self.settings.step_limit)
        self.signs = np.outer(np.sqrt(self.unit_shares), np.array([-1, 1], np.float32))

    def rescale_units(self, power: int) -> None:
        """During training, the table holds each unit divided by its scale. The power -1 does that, and 1 undoes it."""
        limited = np.flatnonzero(self.unit_shares < 1)
        self.table[limited] *= self.signs[limited, 1:] ** power

    def set_initial_loss(self, loss: float) -> None:
        self.initial_loss = loss
        self.ceiling = DIVERGED * loss

    def untrained_loss(self) -> float:
        return self.initial_loss

    @functools.cached_property
    def runner(self) -> Single | Hogwild | Deterministic:
        """It is made on first use, since the tree may change until then."""
        network = Network(
            encoder=self.encoder,
            table=self.table,
            tree=self.tree,
            partition_of=self.partition_of,
            in_groups=self.in_groups,
            positions=self.positions,
            max_outputs=self.max_outputs,
            word_uses=self.word_uses,
            unit_uses=self.unit_uses,
            word_shares=self.word_shares,
            unit_shares=self.unit_shares,
        )
        if self.settings.parallel == "single":
            return Single(network)
        if self.settings.parallel == "lock-free":
            return Hogwild(network, self.setup.threads)
        kernel = train_skipgram_blocks if self.in_groups else train_cbow_blocks
        return Deterministic(network, kernel, self.setup.threads, self.partitions, self.window_words)

    def examples(self, epoch: int, chunk: int) -> Examples:
        settings = self.settings
        state = generator_state(settings.seed, epoch, chunk)
        words, spans, around = make.windows(
            self.setup.corpus.read(chunk * CHUNK, (chunk + 1) * CHUNK),
            self.keep,
            settings.window,
            settings.shrink_window,
            self.sequence_window,
            settings.sequence_skips if isinstance(settings, SequenceSettings) else True,
            state,
        )
        if settings.word_by_word:
            spans = np.ascontiguousarray(make.single_words(spans))
            around = np.empty((len(spans), 0), np.int32)
        targets = words[spans[:, 0]]
        if self.tree:
            starts, outputs = make.tree_outputs(targets, self.tree)
            partitions = self.partition_of[targets]
        else:
            starts, outputs, partitions = make.sampled_outputs(
                targets, self.noise, settings.negatives, settings.reuse, self.partitions, state
            )
        signs, shares = self.signs.take(outputs), self.word_shares.take(words, axis=1)
        return Examples(words, spans, around, starts, outputs, partitions, signs, shares)

    def _learning_rate(self, epoch: int, chunk: int) -> float:
        """The learning rate at the start of a chunk. It falls linearly over the whole of training."""
        length = self.setup.corpus.length
        tokens_done = epoch * length + min(chunk * CHUNK, length)
        progress = tokens_done / (max(self.settings.epoch_count, 1) * length)
        return self.settings.rate * max(1 - progress, FINAL_RATE)

    def chunk(self, epoch: int, number: int) -> Chunk:
        examples = self.examples(epoch, number)
        rates = self._learning_rate(epoch, number), self._learning_rate(epoch, number + 1)
        terms = np.diff(examples.starts)
        if self.in_groups:  # each word of the window meets each output
            terms *= examples.spans[:, 2] - examples.spans[:, 1] - 1
        return Chunk(examples, rates, terms)

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        first = index * self.chunks_per_step
        numbers = range(first, min(first + self.chunks_per_step, self.chunk_count))
        return self.runner.train(functools.partial(self.chunk, epoch), numbers, self.setup.pool)

    def finish(self) -> None:
        """End training, and leave the output table with the units' own values."""
        self.rescale_units(1)
        self._set_unit_uses(np.zeros_like(self.unit_uses))

    def output_views(self) -> tuple[np.ndarray, np.ndarray]:
        """The output layer without its padding: the weights for the bag, and those for each position."""
        bag, rest = np.split(self.table, [self.encoder.semantic.vectors.shape[1]], axis=1)
        by_position = rest.reshape(len(rest), self.positions, -1)
        return bag[:, : self.semantic_dim], by_position[:, :, : self.syntactic_dim]

    def suffix_view(self) -> np.ndarray:
        """The r vectors, without their padding."""
        lookup = self.encoder.anchors if self.architecture.tied_to else self.encoder.syntactic
        return lookup.vectors[:, : self.syntactic_dim]

    def raw_tables(self) -> WordTables:
        """The tables as they now stand. They are views where a word has a row of its own."""
        semantic = self.encoder.semantic.vectors[:, : self.semantic_dim]
        if self.architecture.bag == "stem":
            semantic = semantic[self.encoder.semantic.rows]
        syntactic = self.encoder.syntactic.vectors[:, : self.syntactic_dim]
        if self.architecture.suffix_bag:
            syntactic = syntactic[self.encoder.syntactic.rows]
        semantic_outputs, syntactic_outputs = self.output_views()
        return WordTables(
            words=self.setup.words,
            counts=self.setup.counts,
            semantic=semantic,
            syntactic=syntactic,
            semantic_outputs=None if self.tree else semantic_outputs,
            syntactic_outputs=None if self.tree else syntactic_outputs,
            segmentation=self.segmentation,
            suffixes=self.suffix_view(),
        )

    def result(self) -> Result:
        self.finish()
        return self.result_of(self.raw_tables())

    def result_of(self, own: WordTables) -> Result:
        """What is stored. A word's vector is its semantic vector followed by its syntactic one."""
        vectors = np.hstack([own.semantic, own.syntactic]) if self.syntactic_dim else own.semantic
        semantic_dim = self.semantic_dim if self.architecture.has_subspaces else None
        result = Result(own.words, own.counts, vectors, semantic_dim)
        if own.segmentation:
            result.arrays["suffixes"] = own.suffixes
            result.tables["suffixes"] = [[suffix] for suffix in own.segmentation.suffixes]
            result.tables["morphology"] = own.segmentation.known
            result.facts["coverage"] = own.segmentation.coverage(own.counts)
        folder = self.setup.corpus.folder
        if (folder / "lemmas-0.tsv").exists():  # a parsed corpus: words are lemma_TAG
            lemmas = corpus_lemmas(folder, dict(zip(own.words, own.counts.tolist(), strict=True)))
            result.tables["lemmas"] = lemma_rows(lemmas)
        return result
