"""What the best recipe adds: epochs by size, the corpus's veto, smoothing, and a vector for any word."""

import numpy as np
import pytest

import synsem
from synsem.models.additions.word_vectors import additions_for
from synsem.models.model import models
from synsem.models.trainers.window import WordTables
from synsem.morphology.learned import combined, learned
from synsem.morphology.ngrams import Letters, inner_runs
from synsem.morphology.segmentation import Segmentation
from synsem.morphology.veto import vetoed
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


def test_the_corpus_vetoes_a_lookalike_and_keeps_the_true_forms(model):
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
    assert first.info["rules"] == {"epochs": "auto", "subsample": "auto"} and first.info["settings"]["epochs"] == 40
    later = synsem.train("cbow", text, start_from=tmp_path / "first", max_words=2000)
    assert later.info["settings"]["subsample"] > first.info["settings"]["subsample"]


def test_a_bad_value_is_told_the_words_that_it_may_be(text):
    with pytest.raises(synsem.SynsemError, match="epochs must be a whole number from 0 up, or auto or enough"):
        synsem.train("cbow", text, epochs=-1)


def test_a_trees_nodes_are_not_added_to_words(text):
    options = {"recipe": "paper", "dim": 9, "lexicon": "inflect", "max_vocabulary": 9}  # none of these words is rare
    plain, smooth = (synsem.train("cbsowm", text, smooth=on, **options).matrix("syntactic") for on in (False, True))
    plain = plain / np.linalg.norm(plain, axis=1, keepdims=True)
    assert np.linalg.matrix_rank(smooth - plain, tol=1e-5) == 1  # each has lost a share of the mean, and nothing else


def test_continued_training_cannot_change_the_veto_or_ignore_a_recipe(text, tmp_path):
    synsem.train("cbsowm", text, tmp_path / "old", dim=6, epochs=1, lexicon="inflect")
    for options in ({"veto": False}, {"bag_spread": 1}, {"recipe": "paper"}):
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


def test_a_word_takes_after_the_others_that_share_its_letters():
    words, vectors = ["reader", "reading", "leader", "zoo"], np.eye(4, dtype=np.float32)
    others = Letters(words, np.full(4, 500), inner_runs).of_others(vectors)
    assert np.allclose(others.diagonal(), 0, atol=1e-6) and not others[3].any()
    assert others[0, 2] > others[0, 1] > others[1, 2] > 0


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


def test_a_word_cannot_vouch_for_itself_through_a_commoner_form_of_its_own():
    nouns = [f"noun{number}" for number in range(200)]
    lexicon = {f"{noun}s": (noun, "s") for noun in nouns} | {"letters": ("let", "s"), "letter": ("let", "er")}
    words = ["letters", *nouns, "letter", *(f"{noun}s" for noun in nouns[::-1]), "let"]
    generator = np.random.default_rng(0)
    meanings = {word: generator.normal(size=60) for word in words}
    vectors = np.array([meanings[word.removesuffix("s")] + generator.normal(size=60) for word in words])
    splits = vetoed(lexicon, words, np.full(len(words), 500), vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    assert (splits["letter"][0], splits["letters"], splits["noun7s"]) == ("letter", ("letter", "s"), ("noun7", "s"))


def test_a_high_rate_does_not_make_averaged_vectors_explode(text):
    model = synsem.train("cbow", text, dim=200, epochs=8, rate=0.4, subsample=0, output_weight=0)
    assert np.linalg.norm(model.vectors, axis=1).max() < 200
