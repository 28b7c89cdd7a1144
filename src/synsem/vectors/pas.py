"""The vectors of H14's PAS models, which compose phrases and predict the nouns of a verb."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError, unknown
from synsem.pas.plausibility import SLOTS, Predictor
from synsem.storage.model_files import ModelFiles
from synsem.vectors.composing import composed
from synsem.vectors.cosines import Ranking, require_one, top
from synsem.vectors.parsed import ParsedVectors


def _read_predictor(files: ModelFiles, vectors: np.ndarray) -> Predictor:
    arrays = {"inputs": vectors}  # unless they are stored apart
    for field in dataclasses.fields(Predictor):
        if f"{field.name}.npy" in files:
            arrays[field.name] = files.mapped(f"{field.name}.npy")
    return Predictor(**arrays)


class PasVectors(ParsedVectors):
    """Vectors of PAS-LBLM and PAS-CLBLM.

    Attributes:
        composition: The weights of the composition function, by category, role and dimension.
        predictor: The prediction weights. The earliest models were stored without them.
    """

    def __init__(self, *args: Any, composition: np.ndarray, predictor: Predictor | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.composition = composition
        self.predictor = predictor

    @staticmethod
    def is_stored_in(files: ModelFiles) -> bool:
        return "composition.npy" in files

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        arguments = super()._stored_arguments(files)
        arguments["composition"] = files.array("composition.npy")
        if "scoring.npy" in files:
            arguments["predictor"] = _read_predictor(files, arguments["vectors"])
        return arguments

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"composition": self.composition, "predictor": self.predictor}

    def _combine(self, kind: str, terms: Mapping[int, np.ndarray]) -> np.ndarray:
        return composed(kind, terms, self.composition, self.info.get("settings", {}))

    def _required_predictor(self) -> Predictor:
        if self.predictor is None:
            raise SynsemError(
                "This model was stored without its prediction weights. It must be trained again for this."
            )
        return self.predictor

    def _verb_row(self, verb: str) -> int:
        has_verb_reading = verb in self and self.find(verb, "VB") is not None
        row = self._row(verb, "VB" if has_verb_reading else None)
        if not self.words[row].endswith("_VB"):
            raise SynsemError(f"'{verb}' is not a verb to this model. Give a verb, such as eat.")
        return row

    def plausibility(self, verb: str, subject: str | None = None, object: str | None = None) -> float:
        """How well a subject, an object or both suit a verb, as the model's score for predicting them.

        With both, it is the mean of their two scores. Higher is better, and only one model's scores are comparable.
        """
        predictor = self._required_predictor()
        given = {"subject": subject, "object": object}
        nouns = {slot: self._row(noun, "NN") for slot, noun in given.items() if noun is not None}
        return predictor.plausibility(self._verb_row(verb), nouns)

    def fillers(
        self, verb: str, role: str = "object", count: int = 10, min_count: int = 5, *, counts: bool = False
    ) -> list[Any]:
        """The nouns with the highest `plausibility` as a verb's subject or object.

        Only those that training saw `min_count` times in that role, with any verb, take part. With `counts`, each noun
        and its score are followed by how often training saw the verb, and the verb with that noun in that role. The
        last is None for a model that was stored without those counts.
        """
        predictor = self._required_predictor()
        verb_row = self._verb_row(verb)
        ranking = self._best_fillers(predictor, verb_row, role, count, min_count)
        if not counts:
            return ranking
        assert self.counts is not None
        verb_count = int(self.counts[verb_row])
        pair_counts = predictor.seen_with(verb_row, role)
        if_unseen = 0 if len(predictor.pair_counts) else None
        return [(noun, score, verb_count, pair_counts.get(self._row(noun), if_unseen)) for noun, score in ranking]

    def _best_fillers(self, predictor: Predictor, verb_row: int, slot: str, count: int, min_count: int) -> Ranking:
        if slot not in SLOTS:
            raise unknown("role", slot, SLOTS)
        require_one(count)
        frequent = np.flatnonzero(predictor.slot_counts[:, SLOTS[slot]] >= min_count).tolist()
        nouns = [row for row in frequent if self.words[row].endswith("_NN")]
        if not nouns:
            raise SynsemError(f"Training saw no noun {min_count} times as {slot}. Lower min_count.")
        scores = predictor.scores(SLOTS[slot], np.array(nouns), {0: verb_row})
        return [(self.words[nouns[place]], float(scores[place])) for place in top(scores, count)]
