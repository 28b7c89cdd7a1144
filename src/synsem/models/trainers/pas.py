"""The trainer of PAS-LBLM and PAS-CLBLM."""

import csv
import functools
import threading

import numpy as np

from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.kernels import tables
from synsem.kernels.pas import ROLES, TARGET, WORK_ROWS, Samples, train_pas
from synsem.kernels.pas_batch import Batch, Parameters
from synsem.kernels.pas_losses import HINGE, LOGISTIC, MISTAKES
from synsem.kernels.pas_samples import draw_negatives
from synsem.kernels.sampling import generator_state
from synsem.kernels.simd import LINE
from synsem.kernels.tables import padded
from synsem.models.trainers.plausibility import slot_contests
from synsem.models.trainers.structures import Gathered, Noise, Structures, noise_tables
from synsem.models.trainers.trainer import Setup, Start, Trainer, keep_chances
from synsem.models.trainers.tuples import Tuples
from synsem.pas.plausibility import Predictor, count_pairs
from synsem.pas.structures.layout import CATEGORIES, VERB_ARG12
from synsem.storage.side_tables import corpus_lemmas, find_tagged, lemma_rows
from synsem.storage.stored import Result

CHUNKS_PER_STEP = 8
RIVALS = 10  # negatives per held-out target


def centred(vectors: np.ndarray, words: list[str], counts: np.ndarray) -> np.ndarray:
    """Subtract from each vector the mean vector over all the tokens of its part of speech."""
    tags, vectors = np.array([word.rpartition("_")[2] for word in words]), vectors.copy()
    for tag in np.unique(tags):
        own = tags == tag
        vectors[own] -= np.average(vectors[own], axis=0, weights=counts[own])
    return vectors


def _filled_up(role_counts: np.ndarray, words: list[str], earlier: np.ndarray) -> np.ndarray:
    """Add to each role the `earlier` counts of all the words with a part of speech that fills it."""
    tags = np.unique([word.rpartition("_")[2] for word in words], return_inverse=True)[1]
    suits = [np.isin(tags, tags[counts > 0]) for counts in role_counts.reshape(-1, len(words))]
    return role_counts + np.reshape(suits, role_counts.shape) * earlier


def _ranks(values: tuple[float, ...]) -> np.ndarray:
    """Twice the ranks, with ties sharing their mean. To import scipy.stats for this takes as long as a short pass."""
    ordered = np.sort(values)
    return ordered.searchsorted(values) + ordered.searchsorted(values, "right")


class PasTrainer(Trainer):
    def __init__(self, setup: Setup) -> None:
        corpus, words, counts, settings, inputs, self.pool, threads, _ = setup
        self.words, self.counts, self.settings = words, counts, settings
        self.wordsim = inputs.get("wordsim353")  # only English has one
        self.composes = setup.model.architecture.composes
        self.composition = settings["composition"] if self.composes else ""
        self.structures = Structures(corpus, words, settings)
        self.keep = keep_chances(setup.frequencies, settings["subsample"]) if settings["subsample"] else None
        role_counts = self.structures.role_counts()
        self.slot_counts = role_counts[VERB_ARG12].T.copy()
        self.earlier_pairs: np.ndarray | None = None
        self.role_noise = noise_tables(_filled_up(role_counts, words, setup.frequencies - setup.corpus_counts))
        self.noise = self.role_noise if settings["noise"] == "role" else noise_tables(setup.frequencies)
        self.tuples = Tuples(self.structures, settings["tuples"]) if self.composition == "tuples" else None
        self.lemmas = corpus_lemmas(corpus.folder, dict(zip(words, counts.tolist(), strict=True)))
        self.per_step = CHUNKS_PER_STEP * threads
        self.steps = max(-(-len(self.structures.chunks) // self.per_step), 1)
        negatives = settings["negatives"]
        self.first_loss = negatives if settings["loss"] == "hinge" else (negatives + 1) * np.log(2)
        self.ceiling = 10.0 * negatives
        self._local = threading.local()
        self._make_table()

    def _make_table(self) -> None:
        settings, words, dim = self.settings, self.words, self.settings["dim"]
        scoring = len(words) + (len(self.tuples.counts) if self.tuples else 0)
        context_weights = scoring + len(words)
        composition_weights = context_weights + len(CATEGORIES) * (ROLES + 1)
        table = tables.zeros(composition_weights + len(CATEGORIES) * ROLES, 2 * padded(dim))
        tables.randomise(table, dim, settings["spread"] / dim**0.5, np.random.default_rng(settings["seed"]))
        table[composition_weights:, :dim] = 1
        table[:, padded(dim) :] = settings["adagrad_start"]
        weighted, squash = self.composition.startswith("wadd"), self.composition.endswith("-nl")
        loss = LOGISTIC if settings["loss"] == "logistic" else HINGE
        self.model = Parameters(
            table, scoring, context_weights, composition_weights, weighted, squash, settings["rate"], loss
        )
        self.arrays = [table]

    def _parts(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Views of the table's v, v~, h and m, each with its AdaGrad sums."""
        model, dim = self.model, self.settings["dim"]
        parts = np.split(model.table, [model.scoring, model.context_weights, model.composition_weights])
        names = "inputs", "scoring", "context", "composition"
        return {name: (part[:, :dim], part[:, padded(dim) :][:, :dim]) for name, part in zip(names, parts, strict=True)}

    def state(self) -> dict[str, np.ndarray]:
        return {f"{name}-sums": sums for name, (_, sums) in self._parts().items()}

    def start_from(self, start: Start) -> None:
        rows = entries = start.rows_in(self.words)
        if self.tuples:
            stored = dict(zip(start.words[len(rows) :], start.counts[len(rows) :].tolist(), strict=True))
            self.tuples.add_stored(stored, self.words)
            self._make_table()
            entries = start._replace(phrases=0).rows_in(self._entries()[0])
        assert start.tables.composition is not None and start.tables.lemmas is not None
        self.lemmas |= start.tables.lemmas
        dim, predictor = self.settings["dim"], start.tables.predictor
        values = {"inputs": start.vectors[:, -dim:], "composition": start.tables.composition[:, :, -dim:]}
        self.earlier_pairs = np.array(predictor.pair_counts) if predictor else count_pairs([])
        self.earlier_pairs[:, [0, 2]] = rows[self.earlier_pairs[:, [0, 2]]]
        if predictor:
            values |= {"inputs": predictor.inputs, "scoring": predictor.scoring, "context": predictor.context_weights}
            self.slot_counts[rows] += predictor.slot_counts
        for name, (own, sums) in self._parts().items():
            places = {"inputs": entries, "scoring": rows}.get(name, np.arange(len(own)))
            if name in values:
                own[places] = values[name].reshape(-1, dim)
            if start.state:
                sums[places] = start.state[f"{name}-sums"]
        # A trained model can be surer of a wrong answer than an untrained one, so its own loss sets the limit.
        samples = self.samples(0, 0)
        loss = self.learn(samples, self.model._replace(rate=0.0))
        self.first_loss = max(self.first_loss, loss / max(samples.structures[:, TARGET:].sum(), 1))

    def samples(self, epoch: int, chunk: int) -> Samples:
        key = self.settings["seed"], epoch, chunk
        gathered = self.structures.read(chunk, self.composes, np.random.default_rng(key), self.keep)
        state = generator_state(*key)
        return self._with_negatives(gathered, self.noise, self.settings["negatives"], state)

    def _with_negatives(self, gathered: Gathered, noise: Noise, count: int, state: np.ndarray) -> Samples:
        structures, in_bag, sentences, bags = gathered
        if self.tuples:
            self.tuples.substitute(structures)
        if not self.settings["bag_of_words"]:
            sentences[:, 0] = 0
        return Samples(structures, in_bag, draw_negatives(structures, *noise, count, state), sentences, bags)

    def learn(self, samples: Samples, model: Parameters | None = None) -> float:
        rows, width = len(self.model.table), padded(self.settings["dim"])
        size = self.settings["batch"]
        longest = int(np.diff(samples.sentences[:, 0]).max(initial=0))
        room = min(rows, size * (ROLES * (self.settings["negatives"] + 5) + longest) + 64)
        batch = getattr(self._local, "batch", None)
        if batch is None or len(batch.gradients) < room:  # the kernel leaves a batch clean, so it can be kept
            slots, touched = np.full(rows, -1, np.int32), np.zeros(room + 1, np.int32)
            work, scores = tables.zeros(WORK_ROWS, width), tables.zeros(2, self.settings["negatives"] + 1 + LINE)
            self._local.batch = Batch(size, tables.zeros(room, width), slots, touched, work, scores)
        return train_pas(samples, model or self.model, self._local.batch, np.zeros(8, np.int32))

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        order = np.random.default_rng([self.settings["seed"], epoch]).permutation(len(self.structures.chunks))

        def train(chunk: int) -> tuple[float, int]:
            samples = self.samples(epoch, chunk)
            return self.learn(samples), int(samples.structures[:, TARGET:].sum())

        done = list(self.pool.map(train, order[index * self.per_step :][: self.per_step].tolist()))
        return sum(loss for loss, _ in done), sum(targets for _, targets in done)

    def untrained_loss(self) -> float:
        return self.first_loss

    @functools.cached_property
    def _rated(self) -> list[tuple[int, int, float]]:
        """The rows and the rating of each pair in WordSim-353 that the model knows."""
        if not self.wordsim:
            return []
        index, rated = {word: row for row, word in enumerate(self.words)}, []
        with open(self.wordsim, encoding="utf-8") as handle:
            for *pair, rating in csv.reader((line for line in handle if line[0] != "#"), delimiter="\t"):
                rows = [row for word in pair if (row := find_tagged(index, self.lemmas, fold(word))) is not None]
                if len(rows) == 2 and rows[0] != rows[1]:
                    rated.append((rows[0], rows[1], float(rating)))
        return rated

    def score(self) -> float | None:
        if len({rating for _, _, rating in self._rated}) < 3:
            return None
        vectors = self.vectors()
        cosines, gold = zip(
            *((unit(vectors[a]) @ unit(vectors[b]), rating) for a, b, rating in self._rated), strict=True
        )
        return float(np.corrcoef(_ranks(cosines), _ranks(gold))[0, 1])

    def held_out_accuracy(self) -> dict[str, int]:
        """Count how often a held-out target outscores a word drawn for its role. All models meet the same words."""
        mistakes = contests = 0
        for chunk in range(len(self.structures.chunks)):
            gathered = self.structures.read(chunk, self.composes, held_out=True)
            samples = self._with_negatives(gathered, self.role_noise, RIVALS, generator_state(chunk))
            mistakes += round(self.learn(samples, self.model._replace(loss=MISTAKES)))
            contests += int((samples.negatives >= 0).sum())
        return {"won": contests - mistakes, "contests": contests}

    def _entries(self) -> tuple[list[str], np.ndarray]:
        """The name and the count of each vector. Those of tuples follow those of words."""
        if not self.tuples:
            return self.words, self.counts
        return self.words + self.tuples.names(self.words), np.concatenate([self.counts, self.tuples.counts])

    def vectors(self) -> np.ndarray:
        vectors = self.model.table[: self.model.scoring, : self.settings["dim"]]
        return centred(vectors, *self._entries()) if self.settings["centre"] else vectors

    def result(self) -> Result:
        dim = self.settings["dim"]
        inputs, scoring, context, composition = (values for values, _ in self._parts().values())
        pairs = count_pairs(self.structures.clauses(), self.earlier_pairs)
        predictor = Predictor(inputs, scoring, context.reshape(-1, ROLES + 1, dim), self.slot_counts, pairs)
        result = Result(*self._entries(), self.vectors(), arrays=dict(vars(predictor)))
        if np.may_share_memory(result.vectors, inputs):  # they are the same, so store them once
            del result.arrays["inputs"]
        result.arrays["composition"] = composition.reshape(-1, ROLES, dim)
        result.tables["lemmas"] = lemma_rows(self.lemmas)
        if self.settings["held_out"]:
            result.facts["held_out"] = self.held_out_accuracy()
            trained, tested = (np.concatenate(list(self.structures.clauses(held_out))) for held_out in (False, True))
            result.facts["plausibility"] = slot_contests(trained, tested, predictor)
        return result
