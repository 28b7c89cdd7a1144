"""PAS-LBLM and PAS-CLBLM against a plain NumPy statement of H14's equations."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import numpy as np
import pytest

from synsem.corpus.store import Corpus
from synsem.kernels.pas import CATEGORY, INPUT, LINK, TARGET, WORD
from synsem.kernels.pas_losses import MISTAKES
from synsem.models.model import model_named
from synsem.models.pas_clblm import ClblmSettings
from synsem.models.trainers.trainer import Setup
from synsem.models.wiring.pas import PasModelTrainer
from synsem.pas.structures.arrays import encode_parsed
from synsem.pas.structures.layout import PREP_ARG12

COMPOSITIONS = get_args(ClblmSettings.model_fields["composition"].annotation)


@pytest.fixture(scope="module")
def parsed(trees, tmp_path_factory):
    return Corpus(encode_parsed(trees, tmp_path_factory.mktemp("parsed"), "invented"))


def make(parsed, composition, **settings):
    model, own = ("pas-clblm", {"composition": composition}) if composition else ("pas-lblm", {})
    resolved = model_named(model).resolve(given={"dim": 7, "spread": 4} | own | settings)
    trainer = PasModelTrainer(Setup(parsed, *parsed.vocabulary(), resolved, {}, ThreadPoolExecutor(1), 1))
    if trainer.model.weighted:
        weights = trainer.model.table[trainer.model.composition_weights :, : resolved.dim]
        weights += np.random.default_rng(0).normal(0, 0.3, weights.shape)
    return trainer


def first(samples, sentences):
    bags, rows = samples.sentences[sentences]
    kept = (samples.structures[:rows], samples.in_bag[:rows], samples.negatives[:rows])
    return type(samples)(*kept, samples.sentences[: sentences + 1], samples.bags[:bags])


COSTS = {
    "hinge": lambda right, wrong: np.maximum(1 - right + wrong, 0).sum(),
    "logistic": lambda right, wrong: np.logaddexp(0, -right) + np.logaddexp(0, wrong).sum(),
}


def objective(trainer, table, samples, chosen, cost=None):
    """Equations 1, 4, 5, 7 and 8, summed over the chosen structures."""
    model, loss = trainer.model, 0
    for s in chosen:
        row, sentence = samples.structures[s], np.searchsorted(samples.sentences[:, 1], s, "right") - 1
        h = table[model.context_weights + 4 * row[CATEGORY] :]
        for target in np.flatnonzero(row[TARGET:]):
            total, used = 0, [row[WORD + target]]
            for role in {0, 1, 2} - {target}:
                if row[WORD + role] < 0:
                    continue
                vector, words = table[row[INPUT + role]], [row[WORD + role]]
                if row[LINK + role] >= 0:
                    phrase = samples.structures[row[LINK + role]]
                    words = [word for word in phrase[WORD : WORD + 3] if word >= 0]
                    if row[INPUT + role] < 0:
                        m = table[model.composition_weights + 3 * phrase[CATEGORY] :]
                        parts = [(k, word) for k, word in enumerate(phrase[WORD : WORD + 3]) if word >= 0]
                        vector = sum(
                            (m[k] if "wadd" in trainer.settings.composition else 1) * table[word] for k, word in parts
                        )
                        vector = np.tanh(vector) if trainer.settings.composition.endswith("nl") else vector
                total, used = total + h[role] * vector, used + words
            bag = samples.bags[slice(*samples.sentences[sentence : sentence + 2, 0])].tolist()
            for word in used:
                if word in bag:
                    bag.remove(word)
            p = np.tanh(total + (h[3] * table[bag].mean(axis=0) if bag else 0))
            right = table[model.scoring + row[WORD + target]] @ p
            loss += (cost or COSTS[trainer.settings.loss])(
                right, table[model.scoring + samples.negatives[s, target]] @ p
            )
    return loss


def gradient(trainer, table, samples, chosen):
    """Central differences, a column at a time over each row that matters."""
    result, base = np.zeros_like(table), objective(trainer, table, samples, chosen)
    for row in range(len(table)):
        nudged = table.copy()
        nudged[row] += np.linspace(0.01, 0.02, table.shape[1])
        for column in range(table.shape[1] if objective(trainer, nudged, samples, chosen) != base else 0):
            for sign in (1, -1):
                nudged[row] = table[row]
                nudged[row, column] += sign * 1e-6
                result[row, column] += sign * objective(trainer, nudged, samples, chosen) / 2e-6
    return result


@pytest.mark.parametrize(("bag", "loss"), [(True, "hinge"), (False, "hinge"), (True, "logistic")])
@pytest.mark.parametrize("composition", [None, *COMPOSITIONS])
def test_update_is_the_gradient_of_the_stated_loss(parsed, composition, bag, loss):
    own = {"loss": loss} | ({"tuples": 12} if composition == "tuples" else {})
    trainer = make(parsed, composition, bag_of_words=bag, negatives=2, adagrad_start=1e8, rate=100, dim=5, **own)
    samples, before = first(trainer.samples(0, 0), 2), trainer.model.table[:, :5].astype(float)
    assert (samples.structures[:, LINK : LINK + 3] >= 0).any() == bool(composition)
    chosen = range(len(samples.structures))
    assert trainer.learn(samples) == pytest.approx(objective(trainer, before, samples, chosen), rel=1e-4)
    taken = (before - trainer.model.table[:, :5]) / (100 / 1e4)
    np.testing.assert_allclose(taken, gradient(trainer, before, samples, chosen), rtol=2e-3, atol=2e-4)


@pytest.mark.parametrize(("dim", "loss"), [(5, "hinge"), (37, "hinge"), (37, "logistic")])
def test_mini_batch_adagrad_matches_numpy(parsed, dim, loss):
    trainer = make(parsed, "wadd-nl", loss=loss, dim=dim, batch=3, adagrad_start=0.1)
    samples, table = first(trainer.samples(0, 0), 2), trainer.model.table[:, :dim].astype(float)
    sums, count = np.full_like(table, 0.1), len(samples.structures)
    for start in range(0, count, 3):
        g = gradient(trainer, table, samples, range(start, min(start + 3, count)))
        sums += g * g
        table -= 0.05 * g / np.sqrt(sums)
    trainer.learn(samples)
    np.testing.assert_allclose(trainer.model.table[:, :dim], table, atol=2e-4)


@pytest.mark.parametrize("noise", ["role", "corpus"])
def test_negatives_follow_their_setting_and_are_never_the_target(parsed, noise):
    trainer = make(parsed, "add-l", noise=noise)
    samples = trainer.samples(0, 0)
    s, role = np.nonzero(samples.structures[:, TARGET:])
    drawn, targets = samples.negatives[s, role, 0], samples.structures[s, WORD + role]
    assert (drawn >= 0).all() and (drawn != targets).all()
    tags = np.array([word[-2:] for word in trainer.setup.words])
    assert (tags[drawn] == tags[targets]).all() == (noise == "role")


@pytest.mark.parametrize("predict_verb", [True, False])
def test_a_prepositions_verb_is_a_target_only_on_request(parsed, predict_verb):
    rows = make(parsed, "add-l", predict_verb=predict_verb).samples(0, 0).structures
    assert set(rows[rows[:, CATEGORY] == PREP_ARG12, TARGET + 1]) == {int(predict_verb)}


def test_counting_mistakes_matches_numpy_and_trains_nothing(parsed):
    trainer = make(parsed, "wadd-nl", negatives=3)
    samples, before = first(trainer.samples(0, 0), 20), trainer.model.table.copy()
    chosen = range(len(samples.structures))
    expected = objective(trainer, before, samples, chosen, lambda right, wrong: (wrong >= right).sum())
    assert trainer.learn(samples, trainer.model._replace(loss=MISTAKES)) == expected > 0
    np.testing.assert_array_equal(trainer.model.table, before)


def test_a_rate_of_zero_gives_the_loss_and_changes_nothing(parsed):
    trainer = make(parsed, "wadd-nl")
    samples, before = first(trainer.samples(0, 0), 20), trainer.model.table.copy()
    expected = objective(trainer, before, samples, range(len(samples.structures)))
    assert trainer.learn(samples, trainer.model._replace(rate=0.0)) == pytest.approx(expected, rel=1e-4)
    np.testing.assert_array_equal(trainer.model.table, before)


def test_held_out_sentences_are_scored_and_never_trained_on(parsed):
    whole, trainer = make(parsed, "add-l"), make(parsed, "add-l", held_out=10)
    everything, trained, held_out = (
        Counter(map(bytes, one.structures.read(0, False, held_out=held)[0]))
        for one, held in ((whole, False), (trainer, False), (trainer, True))
    )
    assert trained + held_out == everything and held_out.total() == pytest.approx(everything.total() / 10, rel=0.01)
    untrained = trainer.result().facts["held_out"]
    trainer.step(0, 0)
    after = trainer.result().facts["held_out"]
    assert after["contests"] == untrained["contests"] and after["won"] > 1.2 * untrained["won"]


def test_subsampling_thins_out_the_frequent_words(parsed):
    whole, thinned = (make(parsed, "add-l", subsample=threshold) for threshold in (0, 0.005))
    before, after = (np.bincount(one.samples(0, 0).bags, minlength=len(one.setup.words)) for one in (whole, thinned))
    seen = before > 0
    assert thinned.keep.min() < 0.5 and after[seen] / before[seen] == pytest.approx(thinned.keep[seen], abs=0.1)


def test_centring_takes_away_the_mean_of_each_part_of_speech(parsed):
    plain, centred = (make(parsed, "add-l", centre=centre).result() for centre in (False, True))
    for tag in ("NN", "VB", "JJ", "IN"):
        own = np.array([word.endswith(tag) for word in plain.words])
        mean = plain.counts[own] @ plain.vectors[own] / plain.counts[own].sum()
        np.testing.assert_allclose(centred.vectors[own], plain.vectors[own] - mean, atol=1e-6)
