"""The trainer of the window models: the CBOW family and skip-gram. A model's architecture says which parts it has."""

import functools
import itertools

import numpy as np

from synsem.common.norms import unit
from synsem.kernels import examples as make
from synsem.kernels import tables
from synsem.kernels.blocks import train_cbow_blocks, train_skipgram_blocks
from synsem.kernels.cbow import Encoder, Lookup, Network
from synsem.kernels.examples import Chunk, Examples, Huffman, huffman_tree
from synsem.kernels.lock_free import LockFree, spare_rows
from synsem.kernels.repeatable import Repeatable, lane_count, tree_lanes
from synsem.kernels.sampling import alias_table, generator_state
from synsem.models.model import models
from synsem.models.trainers.trainer import NOISE_POWER, Setup, Start, Trainer, keep_chances
from synsem.morphology.segmentation import Segmentation, read_splits
from synsem.morphology.veto import vetoed
from synsem.storage.side_tables import corpus_lemmas, lemma_rows
from synsem.storage.stored import Result

CHUNK = 1 << 15  # tokens; no window crosses a chunk's edge
CHUNKS_PER_STEP = 8
TEAM_CHUNKS = 32  # in a step of repeatable threads, which build them all before they train
FINAL_RATE = 1e-4  # of the first
# A word leans on its spelling by up to RICH_SHARE where words have many forms, and by half again if it is this rare.
RICH_SHARE, RARE_COUNT = 0.6, 4
ENDING_SHARE = 0.3  # where words have many forms, a word's grammar leans by this much on the words that end as it does
# A word with this share of the tokens is half centred, and takes half of this share of its sequence's output vectors.
FREQUENT, SEQUENCE_OUTPUTS = 3e-4, 0.15
# The settings of the CBOW whose vectors judge the lexicon.
FIRST = {"dim": 128, "output": "negative", "average": True, "window": 10, "rate": 0.3, "output_weight": 1.0}
FIRST_PASSES = 0.35  # as a share of the model's own
# A job reruns on a change of its own model's defaults alone, so a model within a model names the values that it takes.
INNER = {"negatives": 5, "reuse": 16, "bag_spread": 0.0, "shrink_window": True, "step_limit": 0.1}


def grown_tree(old: Huffman, old_rows: np.ndarray, counts: np.ndarray) -> tuple[Huffman, np.ndarray]:
    """A tree for a larger vocabulary, and the number that each old node has in it.

    A node's weights only mean something for the words below it, so the old tree is kept whole. A new root chooses
    between it and a Huffman tree of the new words. `old_rows` says where the old words now stand.
    """
    paths = dict(zip(old_rows.tolist(), np.split(old.steps, old.starts[1:-1]), strict=True))
    old_nodes = len(old_rows) - 1
    if len(new_rows := np.setdiff1d(np.arange(len(counts)), old_rows)):
        root, (starts, steps) = old_nodes, huffman_tree(counts[new_rows])
        new_paths = zip(new_rows.tolist(), np.split(steps + 2 * (root + 1), starts[1:-1]), strict=True)
        paths = {row: np.append(2 * root, path) for row, path in paths.items()}
        paths |= {row: np.append(2 * root + 1, path) for row, path in new_paths}
    lengths = [len(paths[row]) for row in range(len(counts))]
    steps = np.concatenate([paths[row] for row in range(len(counts))])
    totals = np.bincount(steps >> 1, np.repeat(counts, lengths))
    numbers = np.argsort(np.argsort(-totals, kind="stable"))  # by falling total count, as in any of our trees
    steps = (2 * numbers[steps >> 1] + (steps & 1)).astype(np.int32)
    return Huffman(np.cumsum([0, *lengths]), steps), numbers[:old_nodes]


def _with_share(vectors: np.ndarray, share: float | np.ndarray, others: np.ndarray) -> np.ndarray:
    """Add to each vector the direction of another, at this share of its own length."""
    return vectors + share * np.linalg.norm(vectors, axis=1, keepdims=True) * unit(others)


def short_steps(uses: np.ndarray, limit: float) -> np.ndarray:
    """The share of a step that each vector takes, given how often an example uses it on average."""
    return (limit / np.maximum(uses, limit) if limit else np.ones(len(uses))).astype(np.float32)


def first_vectors(setup: Setup) -> np.ndarray:
    """Vectors of length 1 from a small CBOW, which knows nothing of spelling."""
    shared = {name: setup.settings[name] for name in ("seed", "subsample")} | {"parallel": "repeatable"}
    passes = max(round(FIRST_PASSES * setup.settings["epochs"]), 1)
    settings = models()["cbow"].resolve("paper", INNER | FIRST | shared | {"epochs": passes})
    trainer = WindowTrainer(setup._replace(settings=settings))
    for epoch, index in itertools.product(range(settings["epochs"]), range(trainer.steps)):
        trainer.step(epoch, index)
    vectors = unit(trainer.result().vectors)
    return unit(vectors - vectors.mean(axis=0))


class WindowTrainer(Trainer):
    def __init__(self, setup: Setup) -> None:
        self.corpus, self.words, self.counts = setup.corpus, setup.words, setup.counts
        self.corpus_counts, self.frequencies = setup.corpus_counts, setup.frequencies
        self.pool, self.threads = setup.pool, setup.threads
        self.settings = settings = setup.settings
        self.architecture = architecture = setup.model.architecture
        self.morphs = self._segmentation(setup)

        self.sequence_window = settings["sequence_window"] if architecture.sequence else 0
        self.positions = 2 * self.sequence_window or 1  # syntactic vectors in a context
        self.in_groups = architecture.each_word and not settings["exact_order"]
        sums = architecture.bag and not architecture.each_word
        self.bag_spread = settings["bag_spread"] if sums and setup.new_counts is None else 0
        # These four change the vectors after training.
        self.output_weight = settings["output_weight"] if sums else 0
        self.suffix_weight = settings["suffix_weight"] if architecture.tied_to else 0
        self.smooth = bool(architecture.tied_to) and settings["smooth"]
        self.syntactic_weight = settings["syntactic_weight"] if architecture.halves else 0

        self.keep = keep_chances(self.frequencies, settings["subsample"])
        self.kept = self.corpus_counts * self.keep / (self.corpus_counts * self.keep).sum()  # each word's share
        self.window_words = settings["window"] + 1 if settings["shrink_window"] else 2 * settings["window"]
        self.repeatable = settings["parallel"] == "repeatable"
        self.spare = 0 if self.repeatable else spare_rows(self.threads)
        self.per_step = TEAM_CHUNKS if self.repeatable else CHUNKS_PER_STEP * self.threads
        self.steps = -(-self.corpus.length // (CHUNK * self.per_step))
        self.first_loss = np.log(2)  # each unit gives both answers an even chance
        self.ceiling = 3 * self.first_loss
        self.finished = False
        self._starts: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []  # a table, each word's row, and a copy
        self._make_encoder()
        self._make_output_layer()
        self.arrays = [lookup.vectors for lookup in self.encoder[:3] if lookup.vectors.size] + [self.table]

    def _segmentation(self, setup: Setup) -> Segmentation | None:
        if not setup.model.needs_lexicon:
            return None
        splits = read_splits(setup.inputs["splits"])
        # A model that goes on training keeps its splits.
        if self.architecture.tied_to and self.settings["veto"] and self.settings["epochs"] and setup.new_counts is None:
            splits = vetoed(splits, setup.words, setup.counts, first_vectors(setup))
        morphs = Segmentation(setup.words, splits)
        morphs.report(setup.counts)
        return morphs

    def _make_encoder(self) -> None:
        settings, architecture = self.settings, self.architecture
        generator = np.random.default_rng(settings["seed"])
        if architecture.halves:
            self.syntactic_dim = settings["syntactic_dim"]
        else:
            self.syntactic_dim = settings["dim"] if architecture.sequence else 0
        self.semantic_dim = settings["dim"] - self.syntactic_dim
        own = np.arange(len(self.words), dtype=np.int32)
        stems, suffixes = (self.morphs.stem_of, self.morphs.suffix_of) if self.morphs else (own, own)

        def lookup(rows: np.ndarray, dim: int, spread: float = 0) -> Lookup:
            table = tables.zeros(int(rows.max()) + 1, dim, self.spare)
            width = spread / settings["dim"] ** 0.5 or 1 / settings["dim"]
            return Lookup(tables.randomise(table, dim, width, generator), rows)

        self.encoder = Encoder(
            semantic=lookup(stems if architecture.bag == "stem" else own, self.semantic_dim, self.bag_spread),
            syntactic=lookup(suffixes if architecture.suffix_bag else own, self.syntactic_dim),
            anchors=lookup(suffixes, self.syntactic_dim if architecture.tied_to else 0),
            window=settings["window"],
            ordered=bool(architecture.sequence),
            tie=float(settings["tie"] if architecture.tied_to else 0),
            average=not architecture.each_word and settings["average"],
        )
        summed = architecture.bag and not architecture.each_word, architecture.suffix_bag
        self.word_steps = np.ones((2, len(own)), np.float32)
        for steps, (_, rows), limited in zip(self.word_steps, self.encoder[:2], summed, strict=True):
            if limited:
                steps[:] = short_steps(self.window_words * np.bincount(rows, self.kept), settings["step_limit"])[rows]

    def _make_output_layer(self) -> None:
        semantic, syntactic = (lookup.vectors.shape[1] for lookup in self.encoder[:2])
        self.table = tables.zeros(len(self.words), semantic + self.positions * syntactic, self.spare)
        self.tree: Huffman | None = None
        self.lane_of = np.zeros(0, np.uint8)
        noise, hierarchical = self.frequencies**NOISE_POWER, self.settings["output"] == "hierarchical"
        self.lanes = lane_count(self.kept if hierarchical else noise) if self.repeatable else 1
        if hierarchical:
            self._use_tree(huffman_tree(self.counts))
        else:
            self.noise, self.most_outputs = alias_table(noise), self.settings["negatives"] + 1
            drawn = self.settings["negatives"] / self.settings["reuse"]
            self._scale_units(self.kept + drawn * noise / noise.sum())

    def _use_tree(self, tree: Huffman) -> None:
        depths = np.diff(tree.starts)
        self.tree, self.most_outputs, self.lane_of = tree, int(depths.max()), tree_lanes(tree, self.lanes)
        self._scale_units(np.bincount(tree.steps >> 1, np.repeat(self.kept, depths)))

    def _scale_units(self, uses: np.ndarray) -> None:
        self.unit_uses, self.unit_steps = uses, short_steps(uses, self.settings["step_limit"])
        self.signs = np.outer(np.sqrt(self.unit_steps), np.array([-1, 1], np.float32))

    def _rescale(self, power: int) -> None:
        """The table holds each unit divided by its scale. The power 1 undoes that, and -1 does it."""
        short = np.flatnonzero(self.unit_steps < 1)
        self.table[short] *= self.signs[short, 1:] ** power

    @functools.cached_property
    def runner(self) -> LockFree | Repeatable:
        """It is made on first use, since `start_from` may change the tree."""
        shape = self.in_groups, self.positions, self.most_outputs
        sharing = self.kept, self.unit_uses, self.word_steps, self.unit_steps
        network = Network(self.encoder, self.table, self.tree, self.lane_of, *shape, *sharing)
        if not self.repeatable:
            return LockFree(network, self.threads)
        kernel = train_skipgram_blocks if self.in_groups else train_cbow_blocks
        return Repeatable(network, kernel, self.threads, self.lanes, self.window_words)

    def _outputs(self) -> dict[str, np.ndarray]:
        """Views of the output layer without its padding: the bag's weights, and those of each place in the window."""
        bag, rest = np.split(self.table, [self.encoder.semantic.vectors.shape[1]], axis=1)
        by_place = rest.reshape(len(rest), self.positions, -1)[:, :, : self.syntactic_dim]
        views = {"semantic-outputs": bag[:, : self.semantic_dim], "syntactic-outputs": by_place}
        return {name: view for name, view in views.items() if view.size}

    def state(self) -> dict[str, np.ndarray]:
        state = self._outputs() | ({"finished": np.ones(1, bool)} if self.finished else {})
        if self.tree:
            state["tree-starts"], state["tree-paths"] = self.tree
        if self.output_weight or self.suffix_weight or self.smooth or self.syntactic_weight:  # else they are stored
            semantic, syntactic = self.encoder[:2]
            halves = semantic.vectors[:, : self.semantic_dim], syntactic.vectors[:, : self.syntactic_dim]
            state["inputs"] = np.hstack([halves[0][semantic.rows], halves[1][syntactic.rows]])
            if self.morphs:
                state["suffixes"] = self._suffixes()
        return state

    def start_from(self, start: Start) -> None:
        rows, semantic, syntactic = start.rows_in(self.words), *self.encoder[:2]
        inputs = np.split(start.state.get("inputs", start.vectors)[: len(rows)], [self.semantic_dim], axis=1)
        for lookup, half in zip((semantic, syntactic), inputs, strict=True):
            shared, first = np.unique(lookup.rows[rows], return_index=True)  # the commonest form speaks for its stem
            lookup.vectors[shared, : half.shape[1]] = half[first]
        if start.tables.suffixes:
            self._start_new_forms(start, rows)
        if start.state:
            if "tree-paths" in start.state:
                stored = Huffman(start.state["tree-starts"], start.state["tree-paths"])
                tree, rows = grown_tree(stored, rows, self.counts)
                self._use_tree(tree)
            for name, view in self._outputs().items():
                view[rows] = start.state[name][: len(rows)]
            self._rescale(-1)
        held = [(lookup.vectors, lookup.rows) for lookup in self.encoder[:3]]
        if start.state and self.output_weight:  # these outputs are part of the stored vectors
            held.append((self.table[:, : self.semantic_dim], np.arange(len(self.words))))
        self._starts = [(table, row_of, table.copy()) for table, row_of in held]
        if not start.state or "finished" in start.state:
            # The inputs come from stored vectors, which already hold what these settings would add.
            self.finished = True
            self.output_weight = self.suffix_weight = self.smooth = False
        # A trained model can be surer of a wrong answer than an untrained one, so its own loss sets the limits.
        loss, terms = self.runner.train(lambda n: self.chunk(0, n)._replace(rates=(0.0, 0.0)), [0], self.pool)
        self.first_loss = max(self.first_loss, loss / max(terms, 1))
        self.ceiling = 3 * self.first_loss

    def finish(self) -> None:
        """End training, and leave the tables with the model's own values."""
        self._hold_back()
        self._rescale(1)
        self._scale_units(np.zeros_like(self.unit_uses))

    def _hold_back(self) -> None:
        """Undo part of each stored vector's move, since training on the new text alone forgets the old.

        A vector keeps the square root of the new text's share of its tokens. So a new word keeps all of its move.
        """
        for table, row_of, before in self._starts:
            share = np.bincount(row_of, self.corpus_counts) / np.maximum(np.bincount(row_of, self.counts), 1)
            table[:] = before + np.sqrt(share, dtype=np.float32)[:, None] * (table - before)
        self._starts = []

    def _start_new_forms(self, start: Start, old_rows: np.ndarray) -> None:
        """Restore the suffixes' vectors, and start each new form from those of its stem and its suffix."""
        assert self.morphs
        semantic, syntactic = self.encoder[:2]
        stored = start.state.get("suffixes", list(start.tables.suffixes.values()))
        suffixes = dict(zip(start.tables.suffixes, stored, strict=True))
        for row, name in enumerate(self.morphs.suffixes):
            self._suffixes()[row] = suffixes.get(name, self._suffixes()[row])
        places, old_stems = {word: row for row, word in enumerate(self.words)}, set(semantic.rows[old_rows].tolist())
        for word, (relative, suffix) in start.relatives.items():
            if word in places:
                row = places[word]
                if semantic.rows[row] not in old_stems:  # the lexicon does not know that they share a stem
                    semantic.vectors[semantic.rows[row]] = semantic.vectors[semantic.rows[places[relative]]]
                if self.architecture.sequence:  # each form has a syntactic vector of its own
                    syntactic.vectors[row, : self.syntactic_dim] = suffixes[suffix]

    def _suffixes(self) -> np.ndarray:
        suffixes = self.encoder.anchors if self.architecture.tied_to else self.encoder.syntactic
        return suffixes.vectors[:, : self.syntactic_dim]

    def examples(self, epoch: int, chunk: int) -> Examples:
        settings = self.settings
        state = generator_state(settings["seed"], epoch, chunk)
        words, spans, around = make.windows(
            self.corpus.read(chunk * CHUNK, (chunk + 1) * CHUNK),
            self.keep,
            settings["window"],
            settings["shrink_window"],
            self.sequence_window,
            not self.architecture.sequence or settings["sequence_skips"],
            state,
        )
        if self.architecture.each_word and not self.in_groups:
            spans = np.ascontiguousarray(make.single_words(spans))
            around = np.empty((len(spans), 0), np.int32)
        targets = words[spans[:, 0]]
        if self.tree:
            outputs = *make.tree_outputs(targets, self.tree), self.lane_of[targets]
        else:
            outputs = make.sampled_outputs(
                targets, self.noise, settings["negatives"], settings["reuse"], self.lanes, state
            )
        signs, steps = self.signs.take(outputs[1]), self.word_steps.take(words, axis=1)
        return Examples(words, spans, around, *outputs, signs, steps)  # type: ignore[call-arg]

    def chunk(self, epoch: int, number: int) -> Chunk:
        examples, length, rate = self.examples(epoch, number), self.corpus.length, self.settings["rate"]
        start, end = (
            (epoch * length + min(edge * CHUNK, length)) / (max(self.settings["epochs"], 1) * length)
            for edge in (number, number + 1)
        )
        terms = np.diff(examples.starts)
        if self.in_groups:  # each word of the window meets each output
            terms *= examples.spans[:, 2] - examples.spans[:, 1] - 1
        return Chunk(examples, (rate * max(1 - start, FINAL_RATE), rate * max(1 - end, FINAL_RATE)), terms)

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        numbers = range(index * self.per_step, min((index + 1) * self.per_step, -(-self.corpus.length // CHUNK)))
        return self.runner.train(functools.partial(self.chunk, epoch), numbers, self.pool)

    def untrained_loss(self) -> float:
        return self.first_loss

    def _bag_vectors(self) -> np.ndarray:
        bag = self.encoder.semantic
        vectors = bag.vectors[bag.rows if self.morphs else slice(None), : self.semantic_dim]  # a slice copies nothing
        if not self.output_weight:
            return vectors
        outputs = self.table[:, : self.semantic_dim]
        # Negative sampling pushes all output vectors one way, and that says nothing of any word.
        return _with_share(vectors, self.output_weight, outputs - outputs.mean(axis=0))

    def _syntactic_vectors(self) -> np.ndarray:
        vectors = self.encoder.syntactic.vectors[:, : self.syntactic_dim]
        if share := self.suffix_weight + self.smooth * self._richness():
            vectors = _with_share(vectors, share, self._suffixes()[self.encoder.anchors.rows])
        if not self.smooth:
            return vectors
        # All the vectors share one direction. It evens out the noise of rare words, but hides how frequent ones differ.
        vectors, outputs = unit(vectors), self._outputs()["syntactic-outputs"].sum(axis=1)
        frequent = (self.counts / (self.counts + FREQUENT * self.counts.sum())).astype(np.float32)[:, None]
        outputs = 0 if self.tree else SEQUENCE_OUTPUTS * unit(outputs - outputs.mean(axis=0))  # a tree's are no word's
        mean, richness = vectors.mean(axis=0), self._richness()
        if richness:
            vectors += ENDING_SHARE * richness * self._of_spelt_alike(vectors - mean, endings=True)
        return vectors + (1 - richness) * ((1 - frequent) * outputs - frequent * mean)

    def _richness(self) -> float:
        """0 where few words share a stem, as in English, and up to 1 where over half do, as in Czech or Korean."""
        stems = self.encoder.semantic.rows
        return float(np.interp(1 - (stems.max() + 1) / len(stems), (0.3, 0.5), (0, 1)))

    def _smoothed(self, vectors: np.ndarray) -> np.ndarray:
        """Draw each bag vector towards those of the words spelt like it, the more so the rarer the word is."""
        if not self.smooth:
            return vectors
        vectors = unit(vectors)
        vectors = unit(vectors - vectors.mean(axis=0))
        shares = RICH_SHARE * self._richness() + RARE_COUNT / (RARE_COUNT + self.counts[:, None])
        return _with_share(vectors, shares.astype(np.float32), self._of_spelt_alike(vectors))

    def _of_spelt_alike(self, vectors: np.ndarray, endings: bool = False) -> np.ndarray:
        from synsem.morphology.ngrams import Letters, inner_runs, last_runs  # slow to import

        return unit(Letters(self.words, self.counts, last_runs if endings else inner_runs).of_others(vectors))

    def result(self) -> Result:
        self.finish()
        encoder, weight = self.encoder, self.syntactic_weight

        def scaled(vectors: np.ndarray, length: float) -> np.ndarray:
            return length * unit(vectors) if length else vectors

        vectors = scaled(self._smoothed(self._bag_vectors()), weight and 1.0)
        if self.syntactic_dim:
            vectors = np.hstack([vectors, scaled(self._syntactic_vectors(), weight)[encoder.syntactic.rows]])
        result = Result(self.words, self.counts, vectors, self.semantic_dim if self.architecture.halves else None)
        if self.morphs:
            result.arrays["suffixes"] = scaled(self._suffixes(), weight)
            result.tables["suffixes"] = [[suffix] for suffix in self.morphs.suffixes]
            result.tables["morphology"] = self.morphs.known
            result.facts["coverage"] = self.morphs.coverage(self.counts)
        if (self.corpus.folder / "lemmas-0.tsv").exists():  # a parsed corpus: words are lemma_TAG
            lemmas = corpus_lemmas(self.corpus.folder, dict(zip(self.words, self.counts.tolist(), strict=True)))
            result.tables["lemmas"] = lemma_rows(lemmas)
        return result
