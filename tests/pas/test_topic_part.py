"""PAS-CLBLM with a topic part, as the best recipe has it."""

import numpy as np
import pytest

import synsem
from synsem.common.norms import unit
from synsem.models import loop
from synsem.models.additions import pas_vectors, topic_part
from synsem.models.wiring.pas_with_topics import PasWithTopicsTrainer

PLAIN = {"recipe": "paper", "dim": 12, "topic_share": 0.5, "epochs": 2, "topic_epochs": 3, "composition": "add-l"}


def train(trees, out=None, **settings):
    return synsem.train("pas-clblm", trees, out, **PLAIN | settings)


def test_the_structure_part_is_the_model_without_topics(trees):
    alone = {"recipe": "paper", "dim": 6, "epochs": 2, "composition": "add-l"}
    blended, alone = train(trees), synsem.train("pas-clblm", trees, **alone)
    np.testing.assert_allclose(blended.vectors[:, 6:] * 1.16**0.5, 0.4 * unit(alone.vectors), atol=1e-6)


def test_the_two_parts_train_side_by_side_and_give_the_same_bytes_on_any_threads(trees, tmp_path, monkeypatch):
    monkeypatch.setattr("synsem.common.cores.available_cores", lambda: 5)
    monkeypatch.setattr("synsem.models.trainers.structures.CHUNK", 16)
    sums = [train(trees, tmp_path / str(n), threads=n, keep_phrases=True).info["sha256"] for n in (1, 2, 5)]
    assert sums[0] == sums[1] == sums[2]


def test_the_topic_part_separates_topics(trees, monkeypatch):
    monkeypatch.setattr(pas_vectors, "STRUCTURE_WEIGHT", 0)
    topics = train(trees)
    own, others = (
        [topics.similarity("dog", verb) for verb in verbs] for verbs in (["bark", "hunt"], ["paint", "talk"])
    )
    assert min(own) > max(others) + 0.5


def test_the_tags_of_a_lemma_share_one_bag_vector(saved, trees, monkeypatch):
    monkeypatch.setattr(topic_part, "OUTPUT_WEIGHT", 0)
    model = train(saved(trees.read_text().replace("\tfox\tfox\t", "\twalk\twalk\t"), "both.conllu"))
    np.testing.assert_allclose(model["walk_NN"][:6], model["walk_VB"][:6], atol=1e-6)
    assert not np.allclose(model["walk_NN"][6:], model["walk_VB"][6:], atol=1e-3)


def test_damping_shortens_words_by_their_share_of_the_tokens(trees):
    lengths = np.linalg.norm(train(trees, damping=0.07).vectors, axis=1)
    assert lengths[0] == pytest.approx(0.5, abs=0.02) and (np.diff(lengths) > -1e-6).all()  # "in" is one word in 14


def test_fit_weights_the_nouns_of_a_clause_and_no_other_phrase(trees):
    model = train(trees, fit_weight=4)
    dog, hunt, king = (model[word] for word in ("dog", "hunt", "king"))
    weights = [max(1 + 4 * model.similarity(noun, "hunt"), 0) for noun in ("dog", "king")]
    assert weights[0] > 1 > weights[1]
    np.testing.assert_allclose(model.compose("dog hunt king"), weights[0] * dog + hunt + weights[1] * king, atol=1e-6)
    np.testing.assert_allclose(model.compose("hunt king"), hunt + king, atol=1e-6)
    np.testing.assert_allclose(model.compose("dog glorp king", "SVO", strict=False), dog + king, atol=1e-6)


def test_a_phrase_with_its_own_vector_has_the_topics_of_its_words(trees, monkeypatch):
    monkeypatch.setattr(pas_vectors, "STRUCTURE_WEIGHT", 0)
    model = train(trees, composition="tuples", damping=1)
    np.testing.assert_allclose(unit(model["old_JJ king_NN"]), unit(unit(model["old"]) + unit(model["king"])), atol=1e-6)


def test_both_parts_resume_from_a_checkpoint(trees, tmp_path, monkeypatch, caplog):
    def interrupted(self, epoch, index, step=PasWithTopicsTrainer.step):
        if epoch:
            raise KeyboardInterrupt
        return step(self, epoch, index)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(PasWithTopicsTrainer, "step", interrupted)
        train(trees, tmp_path / "model")
    assert (train(trees, tmp_path / "model").vectors == train(trees).vectors).all() and "Resuming" in caplog.text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"topic_share": 0, "damping": 0.1}, "needs a topic part"),
        ({"dim": 1}, "no dimension"),
    ],
)
def test_settings_that_cannot_work_together_are_refused(trees, settings, message):
    with pytest.raises(synsem.SynsemError, match=message):
        train(trees, **settings)
