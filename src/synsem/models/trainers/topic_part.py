"""The trainer of a PAS-CLBLM whose vectors also have a topic part, as in the best recipe.

Structures say which words can replace each other, and wide windows say which words belong to one subject. People judge
phrases by both. So each word's vector joins one of each kind, and the two are trained side by side on the same corpus.
"""

import numpy as np
from scipy import sparse

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.models.model import models
from synsem.models.trainers.pas import PasTrainer
from synsem.models.trainers.trainer import Setup, Start, exceeds
from synsem.models.trainers.window import INNER, WindowTrainer
from synsem.morphology.segmentation import NULL, Segmentation
from synsem.storage.stored import Result

# The window is set as for the best CBSOWM.
_TOPICS = {"output": "negative", "window": 10, "average": True, "rate": 0.1, "output_weight": 0.7, "syntactic_dim": 1}
STRUCTURE_WEIGHT = 0.4  # the length of the rest of a vector, beside a topic part of length 1
_TOPIC = "topic-"  # starts the names of the topic part's state


def _is_verb(entry: str) -> bool:
    return entry.endswith("_VB") and " " not in entry


class TopicTrainer(WindowTrainer):
    """CBOM with lemmas as stems, so that `cause_NN` and `cause_VB` learn from each other's windows.

    Every word has the empty suffix. Its one dimension is a bias, which can take up how frequent a target is.
    """

    def _segmentation(self, setup: Setup) -> Segmentation:
        return Segmentation(setup.words, {word: (word.rpartition("_")[0], NULL) for word in setup.words})

    def vectors(self) -> np.ndarray:
        """At length 1, and without the direction that all of them share."""
        vectors = unit(self._bag_vectors())
        return unit(vectors - vectors.mean(axis=0))


class PasWithTopicsTrainer(PasTrainer):
    def __init__(self, setup: Setup) -> None:
        settings = setup.settings
        dim = int(settings["topic_share"] * settings["dim"])
        super().__init__(setup._replace(settings=settings | {"dim": settings["dim"] - dim}))
        shared = {name: settings[name] for name in ("seed", "subsample", "parallel")}
        own = models()["cbom"].resolve(
            "paper", INNER | _TOPICS | shared | {"dim": dim + 1, "epochs": settings["topic_epochs"]}
        )
        self.topics = TopicTrainer(setup._replace(settings=own))
        self.arrays += self.topics.arrays
        self.arguments: dict[str, np.ndarray] = {}  # each verb's `_argument_sums` so far

    def state(self) -> dict[str, np.ndarray]:
        state = super().state() | {_TOPIC + name: array for name, array in self.topics.state().items()}
        if self.settings["typical_weight"]:
            state["arguments"] = np.array(list(self.arguments.values()), np.float32)
        return state

    def start_from(self, start: Start) -> None:
        super().start_from(start)
        self.arrays = [self.model.table, *self.topics.arrays]
        topics = np.pad(unit(start.vectors[:, : self.topics.semantic_dim]), ((0, 0), (0, 1)))
        state = {name.removeprefix(_TOPIC): array for name, array in start.state.items() if name.startswith(_TOPIC)}
        self.topics.start_from(start._replace(vectors=topics, state=state))
        if "arguments" in start.state:
            self.arguments = dict(zip(filter(_is_verb, start.words), start.state["arguments"], strict=True))

    def step(self, epoch: int, index: int) -> tuple[float, int]:
        """One step on the structures, and as large a share of the steps on windows. The loss is the structures'."""
        done, total = epoch * self.steps + index, self.settings["epochs"] * self.steps
        window_steps = self.settings["topic_epochs"] * self.topics.steps
        for number in range(window_steps * done // total, window_steps * (done + 1) // total):
            if exceeds(*self.topics.step(*divmod(number, self.topics.steps)), self.topics.ceiling):
                raise SynsemError("The topic part diverged. Drop more of the frequent words: set subsample to 1e-4.")
        return super().step(epoch, index)

    def vectors(self) -> np.ndarray:
        topics = self.topics.vectors()
        if self.tuples:  # a phrase with a vector of its own has the topics of its words
            members = self.tuples.members()
            topics = np.vstack([topics, unit(np.sum(topics[members], axis=1, where=members[:, :, None] >= 0))])
        return unit(np.hstack([topics, STRUCTURE_WEIGHT * unit(super().vectors())]))

    def _argument_sums(self, vectors: np.ndarray) -> np.ndarray:
        """For each verb, the sum of all its subjects' vectors, and that of its objects'. Other words get zeros."""
        shape = len(vectors), len(vectors)
        counts = {role: sparse.csr_array(shape, dtype=np.float32) for role in (1, 2)}
        for clauses in self.structures.clauses():
            for role in counts:
                verbs, nouns = clauses[clauses[:, role] >= 0][:, [0, role]].T
                counts[role] += sparse.csr_array((np.ones(len(verbs), np.float32), (verbs, nouns)), shape)
        sums = np.stack([counts[1] @ vectors, counts[2] @ vectors], axis=1)
        for row in self.structures.verbs:
            sums[row] += self.arguments.get(self.words[row], 0)
        return sums

    def result(self) -> Result:
        self.topics.finish()
        result = super().result()
        if weight := self.settings["typical_weight"]:
            sums = self._argument_sums(result.vectors)
            result.vectors = unit(result.vectors + weight * (unit(sums[:, 0]) + unit(sums[:, 1])))
            self.arguments = {self.words[row]: sums[row] for row in self.structures.verbs}
        if damping := self.settings["damping"]:
            result.vectors *= (damping / (damping + result.counts / self.counts.sum()))[:, None]
        topic_weights = ((0, 0), (0, 0), (self.topics.semantic_dim, 0))  # topics are simply added
        result.arrays["composition"] = np.pad(result.arrays["composition"], topic_weights, constant_values=1)
        return result
