"""What the best recipe adds: epochs by size, smoothing, and a vector for any word."""

import numpy as np
import pytest

import synsem
from synsem.models.additions.word_vectors import additions_for
from synsem.models.model import models
from synsem.models.trainers.window import WordTables
from synsem.morphology.learned import combined, learned
from synsem.morphology.ngrams import INNER, NgramIndex
from synsem.morphology.segmentation import Segmentation
from synsem.vectors.oov import known_pieces

TOPICS = {
    "bake": "oven flour dough bread yeast crust",
    "farm": "field plough crop barn wheat soil",
    "hunt": "forest deer rifle trail hound fox",
    "sail": "mast harbour wind deck rope tide",
    "paint": "brush canvas easel colour frame oil",
    "corn": "maize husk cob kernel stalk grain",
    "corner": "street angle turn edge block kerb",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Each topic has its own word in several forms. The lexicon also takes "corner" for a form of "corn"."""
    generator, lines = np.random.default_rng(0), []
    lexicon = {"corner": ("corn", "er"), "corners": ("corn", "s"), "corns": ("corn", "s")}
    for word, others in TOPICS.items():
        forms = [word, f"{word}s"]
        if not word.startswith("corn"):
            forms += [agent := f"{word.removesuffix('e')}er", f"{agent}s"]
            lexicon |= dict(zip(forms[1:], [(word, "s"), (word, "er"), (word, "s")], strict=True))
        lines += generator.choice([*forms, *others.split()], (400, 10)).tolist()
    generator.shuffle(lines)
    table = tmp_path_factory.mktemp("best") / "lexicon.tsv"
    table.write_text("".join(f"{word}\t{stem}\t{suffix}\n" for word, (stem, suffix) in lexicon.items()))
    return synsem.train("cbsowm", lines, dim=30, lexicon=table)


def test_a_lookalike_outgrows_its_stem_and_the_true_forms_keep_theirs(model):
    splits = model.splits
    assert [splits[word][0] for word in ("corner", "corners", "farmers")] == ["corner", "corner", "farm"]
    assert model.similarity("corner", "street", "semantic") > model.similarity("corner", "maize", "semantic")
    assert model.similarity("farmer", "farm", "semantic") > 0.8


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("harbours", "mast", "oven"),
        ("unpaintable", "brush", "deer"),
        ("breaddough", "oven", "mast"),
        ("canvss", "easel", "barn"),
    ],
)
def test_any_word_is_built_near_its_topic(model, word, near, far):
    assert word not in model
    assert model.similarity(word, near, "semantic", build=True) > model.similarity(word, far, "semantic", build=True)


def test_sentences_that_differ_in_an_unknown_word_differ(model):
    one, other = model.embed(["the deer saw a quagga", "the deer saw an okapi"])
    assert not np.allclose(one, other)


def test_the_default_stores_its_numbers_and_continues_by_their_rules(text, tmp_path):
    first = synsem.train("cbow", text, tmp_path / "first", dim=4)
    assert first.info["rules"] == {"epochs": "auto", "subsample": "auto"} and first.info["settings"]["epochs"] == 1
    later = synsem.train("cbow", text, start_from=tmp_path / "first", max_words=2000)
    assert later.info["settings"]["subsample"] > first.info["settings"]["subsample"]


def test_a_bad_value_is_told_the_words_that_it_may_be(text):
    with pytest.raises(synsem.SynsemError, match="epochs must be a whole number from 0 up, or auto or enough"):
        synsem.train("cbow", text, epochs=-1)


def test_smoothing_needs_no_output_vectors(text):
    options = {"recipe": "paper", "dim": 9, "lexicon": "inflect"}  # a tree's nodes are no word's
    model = synsem.train("cbsowm", text, smooth=True, **options)
    assert 0.5 < model.similarity("walked", "walks", "semantic") < 1


def test_continued_training_cannot_change_the_initialisation_or_ignore_a_recipe(text, tmp_path):
    synsem.train("cbsowm", text, tmp_path / "old", dim=6, epochs=1, lexicon="inflect")
    for options in ({"bag_spread": 1}, {"recipe": "paper"}):
        with pytest.raises(synsem.SynsemError, match="cannot change"):
            synsem.train("cbsowm", text, start_from=tmp_path / "old", **options)


def test_the_number_of_threads_changes_nothing_by_default(text):
    one, every = (synsem.train("cbsowm", text, dim=9, epochs=2, lexicon="inflect", threads=n) for n in (1, None))
    assert np.array_equal(one.vectors, every.vectors)


@pytest.mark.parametrize("name", models())
def test_every_model_has_a_best_recipe_with_more_epochs_for_less_text(name):
    model = models()[name]
    small, usual, large = (model.for_corpus(model.resolve("best"), size).epochs for size in (3e5, 17e6, 120e6))
    assert small > usual == model.usual_epochs > large > 1


def test_only_a_corpus_without_rare_words_gets_fewer_epochs_than_its_size_asks():
    model, natural, closed = models()["cbow"], 10_000 // np.arange(1, 10_000), np.full(4000, 25)
    assert [model.for_corpus(model.resolve("best"), 1e5, counts).epochs for counts in (natural, closed)] == [40, 3]


def test_enough_epochs_are_the_papers_one_unless_the_corpus_is_small():
    model = models()["cbow"]
    settings = model.resolve(given={"epochs": "enough"})
    assert [model.for_corpus(settings, size).epochs for size in (5e5, 2e6, 17e6)] == [5, 3, 1]


@pytest.mark.parametrize("name", ["cbow", "csow", "cbsow", "cbom", "cbsowm", "skipgram"])
def test_the_paper_recipe_adds_nothing_after_training(name):
    assert additions_for(models()[name].resolve("paper")) == []


def test_no_addition_changes_the_tables_that_it_is_given():
    words = ["walk", "walks", "walked", "talk", "talks", "talked"]
    segmentation = Segmentation(words, {word: (word[:4], word[4:]) for word in words if len(word) > 4})
    generator = np.random.default_rng(0)
    *arrays, suffixes = (generator.random(shape, np.float32) for shape in [(6, 4), (6, 3), (6, 4), (6, 2, 3), (3, 3)])
    tables = WordTables(words, np.arange(60, 0, -10), *arrays, segmentation, suffixes)
    before = [array.copy() for array in (*arrays, suffixes)]
    for addition in additions_for(models()["cbsowm"].resolve("best")):
        added = addition(tables)
        assert not np.allclose(np.hstack([added.semantic, added.syntactic]), np.hstack(before[:2]))
        assert all(map(np.array_equal, (*arrays, suffixes), before))


def test_an_unseen_word_takes_after_those_that_share_its_letters():
    words, vectors = ["reader", "reading", "leader", "zoo"], np.eye(4, dtype=np.float32)
    reader, reading, leader, zoo = NgramIndex(words, np.full(4, 500), vectors, slice(None), INNER).sums(["readers"])[0]
    assert reader > max(reading, leader) and min(reading, leader) > zoo == 0


def test_known_pieces_strip_affixes_and_part_compounds():
    known = {"kind", "house", "boat", "use"}
    assert [known_pieces(word, known) for word in ("unkindnesses", "houseboats")] == [["kind"], ["house", "boat"]]


def test_a_learned_lexicon_finds_a_chain_longer_than_one_suffix():
    stems = [first + second for first in "학도나바강산" for second in "교시라람"]
    splits = learned(
        [stem + end for stem in stems for end in ("", "는", "도", "에서", "에서는", "에서도")], max_suffix=2
    )
    assert splits["학교에서는"] == ("학교", "에서는") and splits["학교는"] == ("학교", "는")


@pytest.mark.parametrize(("listed_verbs", "filled"), [(1, True), (3, False)])
def test_learned_cuts_fill_only_a_dictionary_with_many_gaps(listed_verbs, filled):
    verbs = ["walk", "jump", "play", "call"]
    found = {verb + end: (verb, end) for verb in verbs for end in ("s", "ed")}
    listed = {word: (f"to {verb}", end) for word, (verb, end) in found.items() if verb in verbs[:listed_verbs]}
    found["walkin"] = "walk", "in"
    gained = {word: pair for word, pair in combined(list(found), listed, found).items() if word not in listed}
    assert (gained.get("walkin"), gained.get("calls")) == (
        (("to walk", "in"), ("call", "s")) if filled else (None, None)
    )


def test_a_high_rate_does_not_make_averaged_vectors_explode(text):
    model = synsem.train("cbow", text, dim=200, epochs=8, rate=0.4, subsample=0, output_weight=0)
    assert np.linalg.norm(model.vectors, axis=1).max() < 200
