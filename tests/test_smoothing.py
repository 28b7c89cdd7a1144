"""Spelling is not taken for meaning: a word leaves a false stem, and its other forms follow it."""

import itertools

import numpy as np
import pytest

import synsem
from synsem.apps.splitting import shown_splits
from synsem.common.norms import unit
from synsem.models.additions.smoothing import smooth_semantic
from synsem.models.trainers.window import WordTables
from synsem.morphology.families import NO_BASE, Families
from synsem.morphology.language_check import check_language
from synsem.morphology.segmentation import NULL, Segmentation

LEXICON = {
    "corner": ("corn", "er"),
    "corners": ("corn", "s"),
    "corns": ("corn", "s"),
    "farmer": ("farm", "er"),
    "farmers": ("farm", "s"),
    "bore": ("bear", "ed"),
    "bores": ("bear", "s"),
    "shower": ("show", "er"),
    "showers": ("show", "s"),
    "activity": ("act", "ity"),
    "activities": ("act", "s"),
    "cities": ("city", "s"),
    "called": ("call", "ed"),
    "callers": ("call", "s"),
}
TOPICS = {
    "corn corns": "maize husk cob kernel stalk grain",
    "corner Corner": "street angle turn edge block kerb",
    "farm farmer": "field plough crop barn wheat soil",
    "mourner": "grave wreath tear hearse veil coffin",
}


def smoothed(counts, meanings):
    """The tables after smoothing, for words that mean what `meanings` says, or else something of their own."""
    words = [*counts, *(f"filler{number}" for number in range(50))]
    generator = np.random.default_rng(0)
    directions = {word: generator.normal(size=200) for word in words}
    own = [directions[meanings.get(word, word)] + generator.normal(scale=0.5, size=200) for word in words]
    tokens = np.array([counts.get(word, 50) for word in words])
    empty = np.empty((len(words), 0), np.float32)
    tables = WordTables(words, tokens, unit(np.float32(own)), empty, None, None, Segmentation(words, LEXICON), empty)
    result = smooth_semantic(tables)
    return dict(zip(words, unit(result.semantic), strict=True)), result.segmentation.splits


def test_each_word_hangs_on_its_longest_base():
    words = ["corners", "Corner", "corn", "corner", "corns", "activities", "activity", "act", "showers"]
    rows = Families(words, LEXICON).bases
    bases = [None if row == NO_BASE else words[row] for row in rows]
    assert bases == ["corner", "corner", None, "corn", "corn", "activity", "act", None, None]


def test_a_word_is_no_base_of_another_that_merely_starts_alike():
    families = Families(["call", "called", "callers"], LEXICON)
    assert families.bases.tolist() == [NO_BASE, 0, 0] and not families.derived.any()


def test_a_frequent_word_outgrows_a_false_stem_and_a_rare_one_leans_on_it():
    frequent, _ = smoothed({"corn": 900, "corner": 500}, {})
    rare, _ = smoothed({"corn": 900, "corner": 2}, {})
    assert frequent["corner"] @ frequent["corn"] < 0.2 and rare["corner"] @ rare["corn"] > 0.6


def test_a_rare_stem_takes_nothing_from_a_word_that_has_left_it():
    vectors, _ = smoothed({"corner": 900, "corn": 6}, {})
    assert vectors["corner"] @ vectors["corn"] < 0.3


def test_a_word_cannot_vouch_for_itself_through_a_commoner_form_of_its_own():
    counts = {"corners": 900, "corner": 500, "corn": 300, "farm": 300, "farmer": 300}
    vectors, splits = smoothed(counts, {"corners": "corner", "farmer": "farm"})
    assert [splits[word] for word in ("corner", "corners")] == [("corner", NULL), ("corner", "s")]
    assert [splits[word] for word in ("farmer", "farmers")] == [("farm", "er"), ("farm", "s")]
    assert vectors["farmer"] @ vectors["farm"] > 0.9 > 0.2 > vectors["corners"] @ vectors["corn"]


def test_an_irregular_form_keeps_its_split_and_takes_no_suffix():
    _, splits = smoothed({"bear": 500, "bore": 500, "bores": 50}, {})
    assert splits["bore"] == ("bear", "ed")
    _, splits = smoothed({"bear": 500, "bore": 500, "bores": 50}, {"bores": "bore"})
    assert splits["bores"] == ("bore", "s")


def test_a_derived_word_whose_stem_never_occurs_is_whole():
    _, splits = smoothed({"shower": 8}, {})
    assert (splits["shower"], splits["showers"]) == (("shower", NULL), ("shower", "s"))


def topic_lines(topics):
    generator = np.random.default_rng(0)
    lines = [generator.choice(f"{forms} {others}".split(), (300, 10)).tolist() for forms, others in topics.items()]
    return generator.permutation(list(itertools.chain(*lines))).tolist()


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoothing")
    (folder / "lexicon.tsv").write_text("".join(f"{word}\t{stem}\t{end}\n" for word, (stem, end) in LEXICON.items()))
    text = folder / "text.txt"
    text.write_text("\n".join(map(" ".join, topic_lines(TOPICS))))
    synsem.train("cbsowm", text, folder / "model", dim=30, lexicon=folder / "lexicon.tsv", lowercase=False)
    return folder / "model"


@pytest.mark.parametrize("space", ["full", "semantic"])
def test_neighbours_share_a_topic_and_not_a_start_or_an_ending(stored, space):
    found = {word for word, _ in synsem.load(stored).neighbours("corner", 7, space)}
    assert found == {"Corner", *TOPICS["corner Corner"].split()}


def test_unseen_and_capitalised_forms_follow_their_word(stored):
    assert shown_splits(["corner", "Corner", "corners", "farmers"], str(stored)) == [
        ("corner", "corner", NULL),
        ("Corner", "corner", NULL),
        ("corners", "corner", "s"),
        ("farmers", "farm", "s"),
    ]
    model = synsem.load(stored)
    street, maize = (model.similarity("corners", word, "semantic", build=True) for word in ("street", "maize"))
    assert street > maize


def test_continued_training_keeps_a_new_form_with_its_word(stored):
    later = synsem.train("cbsowm", topic_lines({"corners": TOPICS["corner Corner"]}), start_from=stored)
    assert later.splits["corners"] == ("corner", "s")


@pytest.mark.parametrize("name", ["cbow", "cbsowm"])
def test_the_nodes_of_a_graph_stay_in_their_communities(name):
    generator = np.random.default_rng(0)
    nodes, communities = np.arange(400), np.arange(400) % 10
    edges = generator.random((400, 400)) < np.where(communities[:, None] == communities, 0.15, 0.001)
    edges[nodes, (nodes + 10) % 400] = True  # no node is alone
    linked = [np.flatnonzero(row) for row in edges | edges.T]
    walks = [[node] for node in np.tile(nodes, 3)]
    for walk, _ in itertools.product(walks, range(30)):
        walk.append(generator.choice(linked[walk[-1]]))

    lexicon = {"lexicon": "learned"} if name == "cbsowm" else {}
    model = synsem.train(name, [[f"n{node:03}" for node in walk] for walk in walks], dim=60, **lexicon)
    rankings = zip(model.words, model.neighbours(model.words), strict=True)
    assert np.mean([word[-1] == other[-1] for word, ranking in rankings for other, _ in ranking]) > 0.98


ENGLISH = """the of and to was that with had his her which would have been there when they could said little
about before through thought house should never nothing great young again without might himself"""
FRENCH = """les des une que est qui dans pas sur avec elle nous vous cette aux ont été être bien deux même leur
aussi était très après avait faire homme jour monde vie chose tête femme maison enfant"""


@pytest.mark.parametrize(
    ("text", "lexicon", "language", "warns"),
    [
        (ENGLISH, "wordnet", None, False),
        (FRENCH, "wordnet", None, True),
        (ENGLISH, "combined", "fr", True),
        (FRENCH, "combined", "fr", False),
        (FRENCH, "learned", None, False),
    ],
)
def test_text_in_another_language_is_told_the_flag(text, lexicon, language, warns, caplog):
    check_language(text.split(), lexicon, language)
    assert ("--language" in caplog.text) == warns


def test_training_checks_the_language(caplog):
    synsem.train("cbsowm", [FRENCH.split()] * 5, dim=4, epochs=0, lexicon="inflect")
    assert "does not seem to be English" in caplog.text
