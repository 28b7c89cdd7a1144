"""The trainer of the CBOW family and skip-gram. The settings that a model has say which parts it has."""

import functools

import numpy as np

from synsem.kernels import examples as make
from synsem.kernels.cbow import Block, Encoder
from synsem.kernels.examples import Examples
from synsem.kernels.huffman import huffman_paths
from synsem.kernels.sampling import alias_table
from synsem.models.trainers import tables
from synsem.models.trainers.network import Chunk, Network, window_terms
from synsem.models.trainers.separately import Separately, spare_rows
from synsem.models.trainers.together import Together, lane_count
from synsem.models.trainers.trainer import Setup, Start, Trainer
from synsem.models.trainers.tree import Tree, grown_tree, tree_lanes
from synsem.models.trainers.vocabulary import NOISE_POWER, keep_chances
from synsem.morphology.segmentation import Segmentation, read_splits
from synsem.vectors.lemmas import corpus_lemmas, lemma_rows
from synsem.vectors.lengths import unit
from synsem.vectors.stored import Result

CHUNK = 1 << 15  # tokens; no window crosses a chunk's edge
CHUNKS_PER_STEP = 8
TEAM_CHUNKS = 32  # in a step of repeatable threads, which build them all before they train
FINAL_RATE = 1e-4  # of the first
FINISHING = ("output_weight", "syntactic_weight", "suffix_weight")  # settings that change the vectors after training


class WindowTrainer(Trainer):
    def __init__(self, setup: Setup) -> None:
        corpus, words, counts, settings, inputs, self.pool, threads, _ = setup
        self.corpus, self.words, self.counts, self.settings, self.threads = corpus, words, counts, settings, threads
        self.morphs = Segmentation(words, read_splits(inputs["splits"])) if "splits" in inputs else None
        if self.morphs:
            self.morphs.report(counts)
        self.corpus_counts, self.frequencies = setup.corpus_counts, setup.frequencies
        self.keep = keep_chances(self.frequencies, settings["subsample"])
        self.kept = self.corpus_counts * self.keep / (self.corpus_counts * self.keep).sum()  # each word's share
        self.together = settings["parallel"] == "repeatable"
        self.spare = 0 if self.together else spare_rows(threads)
        self.positions = 2 * settings.get("sequence_window", 0) or 1  # syntactic vectors in a context
        self.by_window = "exact_order" in settings and not settings["exact_order"]  # skip-gram
        self.per_step = TEAM_CHUNKS if self.together else CHUNKS_PER_STEP * threads
        self.steps = -(-corpus.length // (CHUNK * self.per_step))
        self.finished = False
        self.first_loss = np.log(2)  # each unit gives both answers an even chance
        self.ceiling = 3 * self.first_loss
        self._starts: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []  # a table, each word's row, and a copy
        self._make_encoder()
        self._make_output_layer()
        self.arrays = [block.vectors for block in self.encoder[:3] if block.vectors.size] + [self.table]

    def _make_encoder(self) -> None:
        settings, ordered = self.settings, "sequence_window" in self.settings
        generator = np.random.default_rng(settings["seed"])
        self.syntactic_dim = settings.get("syntactic_dim", settings["dim"] if ordered else 0)
        self.semantic_dim = settings["dim"] - self.syntactic_dim
        own = np.arange(len(self.words), dtype=np.int32)
        stems, suffixes = (self.morphs.stem_of, self.morphs.suffix_of) if self.morphs else (own, own)

        def block(rows: np.ndarray, dim: int) -> Block:
            table = tables.zeros(int(rows.max()) + 1, dim, self.spare)
            return Block(tables.randomise(table, dim, 1 / settings["dim"], generator), rows)

        self.encoder = Encoder(
            semantic=block(stems, self.semantic_dim),
            syntactic=block(own if ordered else suffixes, self.syntactic_dim),
            anchors=block(suffixes, self.syntactic_dim if "tie" in settings else 0),
            window=settings["window"],
            ordered=ordered,
            tie=float(settings.get("tie", 0)),
            average=settings.get("average", False),
        )

    def _make_output_layer(self) -> None:
        semantic, syntactic = (block.vectors.shape[1] for block in self.encoder[:2])
        self.table = tables.zeros(len(self.words), semantic + self.positions * syntactic, self.spare)
        self.tree: Tree | None = None
        noise, hierarchical = self.frequencies**NOISE_POWER, self.settings["output"] == "hierarchical"
        self.lanes = lane_count(self.kept if hierarchical else noise) if self.together else 1
        if hierarchical:
            self._use_tree(huffman_paths(self.counts))
        else:
            self.noise, self.most_outputs = alias_table(noise), self.settings["negatives"] + 1
            drawn = self.settings["negatives"] / self.settings["reuse"]
            self.unit_uses = self.kept + drawn * noise / noise.sum()

    def _use_tree(self, tree: Tree) -> None:
        depths = np.diff(tree[0])
        self.tree, self.most_outputs, self.lane_of = tree, int(depths.max()), tree_lanes(tree, self.lanes)
        self.unit_uses = np.bincount(tree[1] >> 1, np.repeat(self.kept, depths))

    @functools.cached_property
    def runner(self) -> Separately | Together:
        """It is made at the first step, since `start_from` may change the tree."""
        shape = self.by_window, self.positions, self.most_outputs
        network = Network(self.encoder, self.table, self.tree, *shape, self.kept, self.unit_uses)
        if not self.together:
            return Separately(network, self.threads)
        window = self.settings["window"]
        size = window + 1 if self.settings["shrink_window"] else 2 * window
        return Together(network, self.threads, self.lanes, size)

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
        if any(self.settings.get(name) for name in FINISHING):  # otherwise the stored vectors are these inputs
            semantic, syntactic = self.encoder[:2]
            halves = semantic.vectors[:, : self.semantic_dim], syntactic.vectors[:, : self.syntactic_dim]
            state["inputs"] = np.hstack([halves[0][semantic.rows], halves[1][syntactic.rows]])
            if self.morphs:
                state["suffixes"] = self._suffixes()
        return state

    def start_from(self, start: Start) -> None:
        rows, semantic, syntactic = start.rows_in(self.words), *self.encoder[:2]
        inputs = np.split(start.state.get("inputs", start.vectors)[: len(rows)], [self.semantic_dim], axis=1)
        for block, half in zip((semantic, syntactic), inputs, strict=True):
            shared, first = np.unique(block.rows[rows], return_index=True)  # the commonest form speaks for its stem
            block.vectors[shared, : half.shape[1]] = half[first]
        if start.parts.suffixes:
            self._start_new_forms(start, rows)
        if start.state:
            if "tree-paths" in start.state:
                tree, rows = grown_tree((start.state["tree-starts"], start.state["tree-paths"]), rows, self.counts)
                self._use_tree(tree)
            for name, view in self._outputs().items():
                view[rows] = start.state[name][: len(rows)]
        held = [(block.vectors, block.rows) for block in self.encoder[:3]]
        if start.state and self.settings.get("output_weight"):  # these outputs are part of the stored vectors
            held.append((self.table[:, : self.semantic_dim], np.arange(len(self.words))))
        self._starts = [(table, row_of, table.copy()) for table, row_of in held]
        if not start.state or "finished" in start.state:
            # The inputs come from stored vectors, which already hold what these settings would add.
            self.finished = True
            self.settings = self.settings | {"output_weight": 0, "suffix_weight": 0}
        # A trained model can be surer of a wrong answer than an untrained one, so its own loss sets the limits.
        loss, terms = self.runner.train(lambda n: self.chunk(0, n)._replace(rates=(0.0, 0.0)), [0], self.pool)
        self.first_loss = max(self.first_loss, loss / max(terms, 1))
        self.ceiling = 3 * self.first_loss

    def hold_back(self) -> None:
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
        semantic, syntactic, anchors = self.encoder[:3]
        stored = start.state.get("suffixes", list(start.parts.suffixes.values()))
        suffixes = dict(zip(start.parts.suffixes, stored, strict=True))
        for row, name in enumerate(self.morphs.suffixes):
            self._suffixes()[row] = suffixes.get(name, self._suffixes()[row])
        places, old_stems = {word: row for row, word in enumerate(self.words)}, set(semantic.rows[old_rows].tolist())
        for word, (relative, suffix) in start.relatives.items():
            if word in places:
                row = places[word]
                if semantic.rows[row] not in old_stems:  # the lexicon does not know that they share a stem
                    semantic.vectors[semantic.rows[row]] = semantic.vectors[semantic.rows[places[relative]]]
                if anchors.vectors.size:  # CBSOWM, where each form has a syntactic vector of its own
                    syntactic.vectors[row, : self.syntactic_dim] = suffixes[suffix]

    def _suffixes(self) -> np.ndarray:
        anchors = self.encoder.anchors.vectors
        return (anchors if anchors.size else self.encoder.syntactic.vectors)[:, : self.syntactic_dim]

    def examples(self, epoch: int, chunk: int) -> Examples:
        settings = self.settings
        state = tables.generator_state(settings["seed"], epoch, chunk)
        words, spans, around = make.windows(
            self.corpus.read(chunk * CHUNK, (chunk + 1) * CHUNK),
            self.keep,
            settings["window"],
            settings["shrink_window"],
            settings.get("sequence_window", 0),
            settings.get("sequence_skips", True),
            state,
        )
        if settings.get("exact_order"):
            spans = np.ascontiguousarray(make.single_words(spans))
            around = np.empty((len(spans), 0), np.int32)
        targets = words[spans[:, 0]]
        if self.tree:
            outputs = *make.tree_outputs(targets, *self.tree), self.lane_of[targets]
        else:
            outputs = make.sampled_outputs(
                targets, self.noise, settings["negatives"], settings["reuse"], self.lanes, state
            )
        return Examples(words, spans, around, *outputs)

    def chunk(self, epoch: int, number: int) -> Chunk:
        examples, length, rate = self.examples(epoch, number), self.corpus.length, self.settings["rate"]
        start, end = (
            (epoch * length + min(edge * CHUNK, length)) / (max(self.settings["epochs"], 1) * length)
            for edge in (number, number + 1)
        )
        terms = int(window_terms(examples).sum()) if self.by_window else len(examples.outputs)
        return Chunk(examples, (rate * max(1 - start, FINAL_RATE), rate * max(1 - end, FINAL_RATE)), terms)

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        numbers = range(index * self.per_step, min((index + 1) * self.per_step, -(-self.corpus.length // CHUNK)))
        return self.runner.train(functools.partial(self.chunk, epoch), numbers, self.pool)

    def untrained_loss(self) -> float:
        return self.first_loss

    def _bag_vectors(self) -> np.ndarray:
        bag = self.encoder.semantic
        vectors = bag.vectors[bag.rows if self.morphs else slice(None), : self.semantic_dim]  # a slice copies nothing
        if weight := self.settings.get("output_weight"):
            outputs = self.table[:, : self.semantic_dim]
            # Negative sampling pushes all output vectors one way, and that says nothing of any word.
            outputs = unit(outputs - outputs.mean(axis=0))
            return vectors + weight * np.linalg.norm(vectors, axis=1, keepdims=True) * outputs
        return vectors

    def _syntactic_vectors(self) -> np.ndarray:
        own, anchors = self.encoder.syntactic, self.encoder.anchors
        vectors = own.vectors[:, : self.syntactic_dim]
        if weight := self.settings.get("suffix_weight"):
            suffixes = unit(anchors.vectors[:, : self.syntactic_dim])[anchors.rows]
            return vectors + weight * np.linalg.norm(vectors, axis=1, keepdims=True) * suffixes
        return vectors

    def result(self) -> Result:
        self.hold_back()
        encoder, split = self.encoder, "syntactic_dim" in self.settings
        weight = self.settings.get("syntactic_weight")

        def scaled(vectors: np.ndarray, length: float | None) -> np.ndarray:
            return length * unit(vectors) if length else vectors

        vectors = scaled(self._bag_vectors(), weight and 1.0)
        if self.syntactic_dim:
            vectors = np.hstack([vectors, scaled(self._syntactic_vectors(), weight)[encoder.syntactic.rows]])
        result = Result(self.words, self.counts, vectors, self.semantic_dim if split else None)
        if self.morphs:
            result.arrays["suffixes"] = scaled(self._suffixes(), weight)
            result.tables["suffixes"] = [[suffix] for suffix in self.morphs.suffixes]
            result.tables["morphology"] = self.morphs.known
            result.facts["coverage"] = self.morphs.coverage(self.counts)
        if (self.corpus.folder / "lemmas-0.tsv").exists():  # a parsed corpus: words are lemma_TAG
            lemmas = corpus_lemmas(self.corpus.folder, dict(zip(self.words, self.counts.tolist(), strict=True)))
            result.tables["lemmas"] = lemma_rows(lemmas)
        return result
