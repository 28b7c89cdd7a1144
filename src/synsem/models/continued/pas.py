"""Continued training of a PAS model: its training state, and how a new trainer starts from a stored model."""

import numpy as np

from synsem.kernels.pas import TARGET
from synsem.models.continued.start import Start, State, rows_in
from synsem.models.trainers.pas import PasTrainer
from synsem.pas.phrase_counts import COUNT, WORDS
from synsem.pas.plausibility import count_pairs
from synsem.pas.structures.layout import ABSENT, CATEGORY, PREDICATE, VERB_ARG12

_VERB_AND_NOUN = [0, 2]  # the columns of `count_pairs` that hold words


def adagrad_state(trainer: PasTrainer) -> State:
    return {f"{name}-sums": part.sums for name, part in trainer.parts().items()}


def restore(trainer: PasTrainer, start: Start) -> None:
    """Give a new trainer the stored model's weights and counts."""
    setup = trainer.setup
    word_rows = rows_in(setup.words, start.words)
    if trainer.tuples:
        first_phrase = len(word_rows)
        stored = dict(zip(start.entries[first_phrase:], start.counts[first_phrase:].tolist(), strict=True))
        trainer.tuples.add_stored(stored, setup.words)
        trainer.make_table()
    _restore_weights(trainer, start, word_rows)
    _restore_counts(trainer, start, word_rows)
    trainer.set_noise(_filled_up(trainer.role_counts, setup.words, setup.frequencies - setup.corpus_counts))

    # A trained model can be surer of a wrong answer than an untrained one, so its own loss sets the limit.
    samples = trainer.samples(0, 0)
    loss = trainer.learn(samples, trainer.model._replace(rate=0.0))
    targets = samples.structures[:, TARGET:].sum()
    trainer.initial_loss = max(trainer.initial_loss, loss / max(targets, 1))


def _restore_weights(trainer: PasTrainer, start: Start, word_rows: np.ndarray) -> None:
    assert start.composition is not None
    dim, predictor = trainer.dim, start.predictor
    # Any topic part comes first in the stored vectors.
    stored = {"inputs": start.vectors[:, -dim:], "composition": start.composition[:, :, -dim:]}
    if predictor:
        stored |= {"inputs": predictor.inputs, "scoring": predictor.scoring, "context": predictor.context_weights}
    moved = {"inputs": rows_in(trainer.entries()[0], start.entries), "scoring": word_rows}
    for name, part in trainer.parts().items():
        rows = moved.get(name, np.arange(len(part.values)))
        if name in stored:
            part.values[rows] = stored[name].reshape(-1, dim)
        if start.state:
            part.sums[rows] = start.state[f"{name}-sums"]


def _restore_counts(trainer: PasTrainer, start: Start, word_rows: np.ndarray) -> None:
    trainer.lemmas |= start.lemmas
    predictor = start.predictor
    pairs = np.array(predictor.pair_counts) if predictor else count_pairs([])
    pairs[:, _VERB_AND_NOUN] = word_rows[pairs[:, _VERB_AND_NOUN]]
    trainer.earlier_pairs = pairs
    if predictor:
        trainer.slot_counts[word_rows] += predictor.slot_counts
    if start.phrase_counts is None:
        trainer.earlier_phrases = _as_phrases(pairs)
    else:
        phrases = np.array(start.phrase_counts)
        phrases[:, WORDS] = np.where(phrases[:, WORDS] == ABSENT, ABSENT, word_rows[phrases[:, WORDS]])
        trainer.earlier_phrases = phrases


def _as_phrases(pairs: np.ndarray) -> np.ndarray:
    """Each pair as a clause with one noun. That is all that a model without phrases knows of its corpus's."""
    verbs, roles, nouns, counts = pairs.T
    phrases = np.full((len(pairs), COUNT + 1), ABSENT, np.int32)
    phrases[:, CATEGORY] = VERB_ARG12
    phrases[:, PREDICATE] = verbs
    phrases[np.arange(len(pairs)), PREDICATE + roles] = nouns
    phrases[:, COUNT] = counts
    return phrases


def _filled_up(role_counts: np.ndarray, words: list[str], earlier: np.ndarray) -> np.ndarray:
    """Add to each role the `earlier` counts of all the words with a part of speech that fills it."""
    _, tags = np.unique([word.rpartition("_")[2] for word in words], return_inverse=True)
    suits = [np.isin(tags, tags[counts > 0]) for counts in role_counts.reshape(-1, len(words))]
    return role_counts + np.where(np.reshape(suits, role_counts.shape), earlier, 0)
