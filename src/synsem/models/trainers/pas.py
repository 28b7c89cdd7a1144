"""The trainer of PAS-LBLM and PAS-CLBLM. kernels/pas.py has the equations."""

import functools
import math
import threading
from typing import NamedTuple

import numpy as np

from synsem.kernels import tables
from synsem.kernels.pas import ROLES, TARGET, WORK_ROWS, Samples, train_pas
from synsem.kernels.pas_batch import Batch, Parameters
from synsem.kernels.pas_losses import HINGE, LOGISTIC, MISTAKES
from synsem.kernels.pas_samples import draw_negatives
from synsem.kernels.sampling import generator_state
from synsem.kernels.simd import LINE
from synsem.kernels.tables import padded
from synsem.models.pas_settings import PasSettings
from synsem.models.trainers import wordsim
from synsem.models.trainers.plausibility import slot_contests
from synsem.models.trainers.structures import Gathered, Noise, Structures, noise_tables
from synsem.models.trainers.trainer import Setup, Trainer, keep_chances
from synsem.models.trainers.tuples import Tuples
from synsem.pas.phrase_counts import COUNT, count_phrases
from synsem.pas.plausibility import PairCounts, Predictor, count_pairs
from synsem.pas.structures.layout import CATEGORIES, VERB_ARG12
from synsem.pas.thematic_fit import ThematicFit
from synsem.storage.lemmas import corpus_lemmas, lemma_rows
from synsem.storage.stored import Result

CHUNKS_PER_STEP = 8  # for each Hogwild thread
HELD_OUT_NEGATIVES = 10  # for each held-out target
DIVERGED = 10.0  # a mean loss above this for each negative sample


class Part(NamedTuple):
    """Views of one kind of parameter in the table."""

    values: np.ndarray
    sums: np.ndarray  # AdaGrad's


class PasTrainer(Trainer):
    def __init__(self, setup: Setup[PasSettings]) -> None:
        settings = setup.settings
        self.setup, self.settings = setup, settings
        self.dim = settings.dim - settings.topic_dim
        self.composes = settings.composition_function is not None
        self.structures = Structures(setup.corpus, setup.words, settings)
        threshold = settings.subsample_threshold
        self.keep = keep_chances(setup.frequencies, threshold) if threshold > 0 else None

        self.role_counts = self.structures.role_counts()
        self.set_noise(self.role_counts)
        self.slot_counts = self.role_counts[VERB_ARG12].T.copy()
        self.earlier_pairs: np.ndarray | None = None  # `count_pairs` of any texts before this one
        self.earlier_phrases = np.zeros((0, COUNT + 1), np.int32)
        self.tuples = Tuples(self.structures, settings.tuples_per_category) if settings.tuples_per_category else None
        self.lemmas = corpus_lemmas(setup.corpus.folder, dict(zip(setup.words, setup.counts.tolist(), strict=True)))

        self.is_hogwild = settings.parallel == "lock-free"
        self.chunks_per_step = CHUNKS_PER_STEP * (setup.threads if self.is_hogwild else 1)
        self.steps = max(math.ceil(len(self.structures.chunks) / self.chunks_per_step), 1)
        negatives = settings.negatives
        self.initial_loss = negatives if settings.loss == "hinge" else (negatives + 1) * np.log(2)
        self.ceiling = DIVERGED * negatives
        self._per_thread = threading.local()
        self.make_table()

    def set_noise(self, role_counts: np.ndarray) -> None:
        """Set the distributions from which negative samples are drawn."""
        self.role_noise = noise_tables(role_counts)
        self.noise = self.role_noise if self.settings.noise == "role" else noise_tables(self.setup.frequencies)

    def make_table(self) -> None:
        """Lay out and initialise the parameters."""
        settings, dim = self.settings, self.dim
        words = len(self.setup.words)
        scoring = words + (len(self.tuples.counts) if self.tuples else 0)
        context_weights = scoring + words
        composition_weights = context_weights + len(CATEGORIES) * (ROLES + 1)
        table = tables.zeros(composition_weights + len(CATEGORIES) * ROLES, 2 * padded(dim))
        tables.randomise(table, dim, settings.spread / dim**0.5, np.random.default_rng(settings.seed))
        table[composition_weights:, :dim] = 1
        table[:, padded(dim) :] = settings.adagrad_start
        self.model = Parameters(
            table,
            scoring,
            context_weights,
            composition_weights,
            weighted=settings.composition_function in ("wadd-l", "wadd-nl"),
            squash=settings.composition_function in ("add-nl", "wadd-nl"),
            rate=settings.rate,
            loss=LOGISTIC if settings.loss == "logistic" else HINGE,
        )
        self.arrays = [table]

    def parts(self) -> dict[str, Part]:
        """H14's v, v~, h and m."""
        model, dim = self.model, self.dim
        blocks = np.split(model.table, [model.scoring, model.context_weights, model.composition_weights])
        parts = [Part(block[:, :dim], block[:, padded(dim) : padded(dim) + dim]) for block in blocks]
        return dict(zip(("inputs", "scoring", "context", "composition"), parts, strict=True))

    def samples(self, epoch: int, chunk: int) -> Samples:
        key = self.settings.seed, epoch, chunk
        gathered = self.structures.read(chunk, self.composes, np.random.default_rng(key), self.keep)
        return self._with_negatives(gathered, self.noise, self.settings.negatives, generator_state(*key))

    def _with_negatives(self, gathered: Gathered, noise: Noise, count: int, state: np.ndarray) -> Samples:
        structures, in_bag, sentences, bags = gathered
        if self.tuples:
            self.tuples.substitute(structures)
        if not self.settings.bag_of_words:
            sentences[:, 0] = 0  # every bag is then empty
        return Samples(structures, in_bag, draw_negatives(structures, *noise, count, state), sentences, bags)

    def _batch(self, samples: Samples) -> Batch:
        """This thread's mini-batch, with room for the gradients of any rows that these samples can touch."""
        size, negatives = self.settings.batch, self.settings.negatives
        rows, width = len(self.model.table), padded(self.dim)
        longest_bag = int(np.diff(samples.sentences[:, 0]).max(initial=0))
        room = min(rows, size * (ROLES * (negatives + 5) + longest_bag) + 64)
        batch = getattr(self._per_thread, "batch", None)
        if batch is None or len(batch.gradients) < room:  # the kernel leaves a batch clean, so it can be kept
            self._per_thread.batch = Batch(
                size,
                gradients=tables.zeros(room, width),
                slots=np.full(rows, -1, np.int32),
                touched=np.zeros(room + 1, np.int32),
                work=tables.zeros(WORK_ROWS, width),
                scores=tables.zeros(2, negatives + 1 + LINE),
            )
        return self._per_thread.batch

    def learn(self, samples: Samples, model: Parameters | None = None) -> float:
        return train_pas(samples, model or self.model, self._batch(samples), np.zeros(8, np.int32))

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        order = np.random.default_rng([self.settings.seed, epoch]).permutation(len(self.structures.chunks))
        first = index * self.chunks_per_step
        chunks = order[first : first + self.chunks_per_step].tolist()
        pool = self.setup.pool

        def train(samples: Samples) -> tuple[float, int]:
            return self.learn(samples), int(samples.structures[:, TARGET:].sum())

        if self.is_hogwild:
            done = list(pool.map(lambda chunk: train(self.samples(epoch, chunk)), chunks))
        else:  # this thread makes all the updates, while the pool's draw the next samples
            done = list(map(train, pool.map(functools.partial(self.samples, epoch), chunks)))
        return sum(loss for loss, _ in done), sum(targets for _, targets in done)

    def untrained_loss(self) -> float:
        return self.initial_loss

    @functools.cached_property
    def _rated_pairs(self) -> list[wordsim.RatedPair]:
        path = self.setup.inputs.get("wordsim353")  # only English has one
        return wordsim.known_pairs(path, self.setup.words, self.lemmas) if path else []

    def score(self) -> float | None:
        return wordsim.spearman(self.vectors(), self._rated_pairs) if self._rated_pairs else None

    def held_out_accuracy(self) -> dict[str, int]:
        """Count how often a held-out target outscores a word drawn for its role. All models meet the same words."""
        mistakes = contests = 0
        for chunk in range(len(self.structures.chunks)):
            gathered = self.structures.read(chunk, self.composes, held_out=True)
            samples = self._with_negatives(gathered, self.role_noise, HELD_OUT_NEGATIVES, generator_state(chunk))
            mistakes += round(self.learn(samples, self.model._replace(loss=MISTAKES)))
            contests += int((samples.negatives >= 0).sum())
        return {"won": contests - mistakes, "contests": contests}

    def entries(self) -> tuple[list[str], np.ndarray]:
        """The name and the count of each vector. Those of tuples follow those of words."""
        words, counts = self.setup.words, self.setup.counts
        if not self.tuples:
            return words, counts
        return words + self.tuples.names(words), np.concatenate([counts, self.tuples.counts])

    def vectors(self) -> np.ndarray:
        """H14's v, for each entry."""
        return self.parts()["inputs"].values

    def result(self) -> Result:
        phrases = self.setup.pool.submit(self._count_phrases) if self.settings.stores_phrases else None
        inputs, scoring, context, composition = (part.values for part in self.parts().values())
        pairs = count_pairs(self.structures.clauses(), self.earlier_pairs)
        predictor = Predictor(inputs, scoring, context.reshape(-1, ROLES + 1, self.dim), self.slot_counts, pairs)
        result = Result(*self.entries(), self.vectors(), arrays=dict(vars(predictor)))
        if np.may_share_memory(result.vectors, inputs):  # they are the same, so store them once
            del result.arrays["inputs"]
        result.arrays["composition"] = composition.reshape(-1, ROLES, self.dim)
        result.tables["lemmas"] = lemma_rows(self.lemmas)
        if phrases:
            result.arrays["phrases"] = phrases.result()
        if self.settings.held_out:
            self._add_held_out(result, predictor)
        return result

    def _count_phrases(self) -> np.ndarray:
        return count_phrases(self.structures.words_by_category(), self.setup.words, self.earlier_phrases)

    def _add_held_out(self, result: Result, predictor: Predictor) -> None:
        """Store the held-out clauses, and the model's scores on the held-out sentences."""
        clauses = np.concatenate(list(self.structures.clauses(held_out=True)), dtype=np.int32)
        pairs = PairCounts(predictor.pair_counts)
        uses_counts = self.settings.stores_phrases and pairs.are_known
        scorer = ThematicFit(result.words, result.vectors, pairs) if uses_counts else predictor
        result.arrays["held_out_clauses"] = clauses
        result.facts["held_out"] = self.held_out_accuracy()
        result.facts["plausibility"] = slot_contests(scorer, pairs, clauses, self.setup.words)
