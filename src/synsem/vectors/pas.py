"""The vectors of H14's PAS models, which compose phrases and predict the nouns of a verb."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError, unknown
from synsem.pas.phrase_counts import COUNT, PhraseCounts
from synsem.pas.plausibility import OBJECT, SLOTS, SUBJECT, VERB, PairCounts, Predictor, Scorer, clause_scores
from synsem.pas.structures.layout import PREDICATE
from synsem.pas.thematic_fit import ThematicFit
from synsem.storage.model_files import ModelFiles
from synsem.vectors.composing import PHRASES, Composer
from synsem.vectors.cosines import Ranking, require_one, top
from synsem.vectors.nearest_phrases import NearPhrase, nearest
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors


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
        phrases: The corpus's phrases with their counts, if the model stores them.
        held_out_clauses: The verb, subject and object of each clause that `held_out` kept from training.
    """

    def __init__(
        self,
        *args: Any,
        composition: np.ndarray,
        predictor: Predictor | None = None,
        phrases: PhraseCounts | None = None,
        held_out_clauses: np.ndarray | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.composition = composition
        self.predictor = predictor
        self.phrases = phrases
        self.held_out_clauses = held_out_clauses

    @staticmethod
    def is_stored_in(files: ModelFiles) -> bool:
        return "composition.npy" in files

    @classmethod
    def _stored_arguments(cls, files: ModelFiles) -> dict[str, Any]:
        arguments = super()._stored_arguments(files)
        arguments["composition"] = files.array("composition.npy")
        if "scoring.npy" in files:
            arguments["predictor"] = _read_predictor(files, arguments["vectors"])
        if "phrases.npy" in files:
            arguments["phrases"] = PhraseCounts(files.mapped("phrases.npy"))
        if "held_out_clauses.npy" in files:
            arguments["held_out_clauses"] = np.asarray(files.mapped("held_out_clauses.npy"))
        return arguments

    def arguments(self) -> dict[str, Any]:
        own = ("composition", "predictor", "phrases", "held_out_clauses")
        return super().arguments() | {name: getattr(self, name) for name in own}

    def _hold(self, vectors: np.ndarray) -> None:
        super()._hold(vectors)
        for made_from_vectors in ("composer", "scorer"):
            vars(self).pop(made_from_vectors, None)

    # Phrases

    @functools.cached_property
    def composer(self) -> Composer:
        return Composer(self.words, self.vectors, self.composition, self.info.get("settings", {}), self.phrases)

    def _combine(self, kind: str, rows: Mapping[int, int]) -> np.ndarray:
        return self.composer.compose(kind, rows)

    def compose_relative(self, subject: str, verb: str, object: str, head: str, strict: bool = True) -> np.ndarray:
        """The vector of a noun with a relative clause, to compare with other nouns.

        `head` is the role of that noun: "subject" for "a person who writes books", and "object" for "a thing that
        poets write". Unless `strict`, an unknown word adds nothing.
        """
        if head not in SLOTS:
            raise unknown("head", head, SLOTS)
        find = self._row if strict else self.find
        rows = {SUBJECT: find(subject, "NN"), VERB: find(verb, "VB"), OBJECT: find(object, "NN")}
        known = {role: row for role, row in rows.items() if row is not None}
        if not known or not self.composer.typical_weight:
            return self.compose([subject, verb, object], "SVO", strict)
        return self.composer.compose_relative(known, SLOTS[head])

    def _required_phrases(self) -> PhraseCounts:
        if self.phrases is None:
            raise SynsemError(
                "This model was stored without its corpus's phrases. "
                "Train a new one with the best recipe, or with keep_phrases (--keep-phrases)."
            )
        return self.phrases

    def phrase_count(self, kind: str, rows: Mapping[int, int]) -> int:
        """How often the corpus has a phrase, given the row of the word in each of its roles."""
        category, _ = PHRASES[kind]
        table = self._required_phrases().of_predicate(category, rows[VERB])
        for role, row in rows.items():
            table = table[table[:, PREDICATE + role] == row]
        return int(table[:, COUNT].sum())

    def nearest_phrases(
        self, vector: np.ndarray, count: int = 10, kinds: Sequence[str] = ("AN", "NN", "VO", "SVO"), min_count: int = 1
    ) -> list[NearPhrase]:
        """The phrases of these kinds that are nearest to a vector, among those that the corpus has `min_count` times.

        Ties go to the more frequent. The search is approximate: it ranks a shortlist of each kind. Phrases whose verb
        or modifier counts for little, such as "be", are left out unless there are too few others.
        """
        phrases = self._required_phrases()
        require_one(count)
        for kind in kinds:
            if kind not in PHRASES:
                raise unknown("kind of phrase", kind, PHRASES)
        return nearest(self.composer, phrases, self.query_vector(vector), count, kinds, min_count)

    # Plausibility

    @functools.cached_property
    def pairs(self) -> PairCounts:
        """How often training saw each word as the subject or the object of each verb."""
        return PairCounts(self._required_predictor().pair_counts)

    @functools.cached_property
    def scorer(self) -> Scorer:
        """What gives plausibility: smoothed counts for a model with its corpus's phrases, and else H14's weights."""
        if self.phrases is None or not self.pairs.are_known:
            return self._required_predictor()
        return ThematicFit(self.words, self.vectors, self.pairs)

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
        """How well a subject, an object or both suit a verb.

        With both, it is the mean of their two scores. Higher is better, and only one model's scores are comparable.
        """
        scorer = self.scorer
        given = {SUBJECT: subject, OBJECT: object}
        nouns = {role: self._row(noun, "NN") for role, noun in given.items() if noun is not None}
        verb_row = self._verb_row(verb)
        if not nouns:
            raise SynsemError("Give a subject, an object or both, as in plausibility('eat', object='pizza').")
        return float(clause_scores(scorer, {VERB: verb_row} | nouns))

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
        nouns, times_seen = self.pairs.fillers(verb_row, SLOTS[role])
        pair_counts = dict(zip(nouns.tolist(), times_seen.tolist(), strict=True))
        if_unseen = 0 if self.pairs.are_known else None
        return [(noun, score, verb_count, pair_counts.get(self._row(noun), if_unseen)) for noun, score in ranking]

    def _best_fillers(self, predictor: Predictor, verb_row: int, slot: str, count: int, min_count: int) -> Ranking:
        if slot not in SLOTS:
            raise unknown("role", slot, SLOTS)
        require_one(count)
        frequent = np.flatnonzero(predictor.slot_counts[:, SLOTS[slot]] >= min_count).tolist()
        nouns = [row for row in frequent if self.words[row].endswith("_NN")]
        if not nouns:
            raise SynsemError(f"Training saw no noun {min_count} times as {slot}. Lower min_count.")
        scores = self.scorer.scores(SLOTS[slot], np.array(nouns), {VERB: verb_row})
        return [(self.words[nouns[place]], float(scores[place])) for place in top(scores, count)]


def require_pas(vectors: Vectors, benchmark: str) -> PasVectors:
    if not isinstance(vectors, PasVectors):
        raise SynsemError(f"{benchmark} needs a model that knows a verb's roles. Train pas-clblm or pas-lblm.")
    return vectors
