"""A model of parsed text reads a phrase by its corpus's counts of tags, and says how."""

import io
import json
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import synsem
from synsem import SynsemError, UnknownWordError
from synsem.pas.structures.blocks import Sentence
from synsem.pas.structures.sentences import rows
from synsem.pas.trees.words import Word
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.parsed_embedding import ParsedEmbedder

COUNTS = {
    **{"thing_NN": 60_000, "be_VB": 24_000, "good_JJ": 14_000, "the_DT": 12_000, "of_IN": 7000, "she_PR": 900},
    **{"man_NN": 900, "man_VB": 20, "light_NN": 700, "light_JJ": 450, "light_VB": 70, "old_JJ": 600, "very_RB": 500},
    **{"stone_NN": 400, "stone_VB": 8, "bridge_NN": 400, "bridge_VB": 20, "dog_NN": 300, "dog_VB": 6, "heavy_JJ": 300},
    **{"rain_NN": 200, "rain_VB": 15, "cup_NN": 200, "tea_NN": 100, "bark_NN": 40, "bark_VB": 5, "stop_VB": 300},
    **{"bite_NN": 30, "bite_VB": 20, "sport_NN": 300, "sport_VB": 20, "car_NN": 400},
}
LEMMAS = {("men", "NN"): "man_NN", ("bit", "VB"): "bite_VB", ("dogs", "NN"): "dog_NN"}


@pytest.fixture(scope="module")
def model():
    vectors = np.random.default_rng(0).standard_normal((len(COUNTS), 8), np.float32)
    return ParsedVectors(list(COUNTS), vectors, counts=np.array(list(COUNTS.values())), lemmas=LEMMAS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dog bites man", "SVO(dog_NN bite_VB man_NN)"),
        ("Men bit dogs", "SVO(man_NN bite_VB dog_NN)"),
        ("she stopped cars", "SVO(she_PR stop_VB car_NN)"),
        ("very heavy rain", "AN(heavy_JJ rain_NN) + very_RB"),
        ("cup of tea", "NN(tea_NN cup_NN) + of_IN"),
        ("old stone bridge", "AN(old_JJ bridge_NN) + NN(stone_NN bridge_NN)"),
        ("the dog barks", "SV(dog_NN bark_VB)"),
        ("light rain", "AN(light_JJ rain_NN)"),
        ("dogs bark", "SV(dog_NN bark_VB)"),
        ("man bridge light", "SVO(man_NN bridge_VB light_NN)"),
        ("rain be light", "AN(light_JJ rain_NN) + be_VB"),
        ("sports car", "NN(sport_NN car_NN)"),
        ("stop a car", "VO(stop_VB car_NN)"),
        ("light_VB stone", "VO(light_VB stone_NN)"),
    ],
)
def test_the_likeliest_reading_wins(model, text, expected):
    assert str(model.reading(text)) == expected


def test_a_phrase_has_the_vector_of_its_reading(model):
    assert model.phrase_kind(["the", "dog", "barks"]) == "SV"
    assert np.array_equal(model.compose("the dog barks"), model.compose("dog bark", "SV"))
    assert np.array_equal(model.compose("the men bit the dogs", "SVO"), model.compose("man bite dog"))
    very = model.word_weights[model.find("very")] * model["very"]
    np.testing.assert_allclose(model.compose("very heavy rain"), model["heavy"] + model["rain"] + very, atol=1e-6)


def test_a_kind_overrules_the_counts(model):
    assert str(model.reading("men stone dogs", "SVO")) == "SVO(man_NN stone_VB dog_NN)"
    as_verb = model.similarity("light stone", "light_VB", kind="VO")
    assert as_verb == pytest.approx(model.similarity(model["light_VB"] + model["stone_NN"], "light_VB"))
    with pytest.raises(SynsemError, match="Neither query is a phrase"):
        model.similarity("dog", "man", kind="VO")


def test_words_and_sentences_have_no_reading(model):
    assert model.reading("dog") is None and model.reading("The dog barks.") is None


def test_a_failure_is_told_truly(model):
    with pytest.raises(UnknownWordError, match="No reading of 'tea very' .* tea_NN, very_RB") as caught:
        model.compose("tea very")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    with pytest.raises(SynsemError, match="knows 'heavy' as heavy_JJ, and not as a verb"):
        model.compose("dog heavy rain", "SVO")
    with pytest.raises(UnknownWordError, match="no vector for 'zzz'"):
        model.compose("zzz rain")


def test_an_unknown_word_adds_nothing_wherever_it_stands(model, cbsowm):
    assert np.array_equal(model.compose("zzz rain", strict=False), model["rain_NN"])
    assert np.array_equal(model.compose("heavy zzz", strict=False), model["heavy_JJ"])
    words = synsem.load(cbsowm)
    assert np.array_equal(words.compose("zzz king", strict=False), words["king"])


def test_english_endings_are_not_tried_in_other_languages(model):
    with pytest.raises(UnknownWordError, match="'bites'"):
        model.replace(info={"language": "de"}).compose("dog bites man")


def test_a_named_parser_gives_the_tags(model, monkeypatch):
    words = [Word("light", "light", "NN", "light_NN"), Word("rain", "rain", "VBP", "rain_VB")]
    monkeypatch.setattr(ParsedEmbedder, "sentences", lambda *_: [Sentence(words, [])])
    assert str(model.reading("light rain", parser_model="folder")) == "SV(light_NN rain_VB)"
    assert str(model.with_parser(parser_model="folder").reading("light rain")) == "SV(light_NN rain_VB)"


RATINGS = """dog bites man\tthe dog barks\t4
very heavy rain\tlight rain\t6
cup of tea\told stone bridge\t1
dogs bark\ttea very\t2
=zzz rain\train\t3
"""


def test_evaluate_leaves_out_what_it_cannot_read_and_lists_the_items(model, saved, tmp_path):
    scores = synsem.evaluate(model, similarity=saved(RATINGS), items=tmp_path / "items.tsv")
    assert scores[["used", "total"]].to_numpy().tolist() == [[3, 5]]
    items = pd.read_csv(tmp_path / "items.tsv", sep="\t")
    assert items["rating"].tolist() == [4, 6, 1, 2, 3] and items["score"][3:].isna().all()
    assert items["score"][1] == pytest.approx(model.similarity("very heavy rain", "light rain"), abs=1e-6)
    assert items["second_reading"][[0, 3, 4]].tolist() == ["SV(dog_NN bark_VB)", "no reading fits", "rain_NN"]
    assert items.loc[4, ["first", "first_reading"]].tolist() == ["'=zzz rain", "out of vocabulary"]


def test_the_items_replace_only_earlier_items(run, clblm, saved, tmp_path):
    text = "old king\told poet\t5\nking visit poet\tking\t3\nking\tpoet\t1\n"
    ratings, out = saved(text), tmp_path / "items.tsv"
    for _ in range(2):
        run("evaluate", clblm, "--similarity", ratings, "--items", out)
    assert len(pd.read_csv(out, sep="\t")) == 3
    assert "left as it is" in run("evaluate", clblm, "--similarity", ratings, "--items", ratings, status=1)
    assert ratings.read_text() == text


def test_commands_show_the_reading(run, clblm, cbsowm):
    assert "Read 'old kings' as AN(old_JJ king_NN)." in run("neighbours", clblm, "old kings")
    *notes, header, row = run("similarity", clblm, "king visits", "poet", "--kind", "SV").splitlines()
    assert notes == ["Read 'king visits' as SV(king_NN visit_VB)."]
    cosine = pd.read_csv(io.StringIO(f"{header}\n{row}"), sep="\t")["cosine"][0]
    assert cosine == pytest.approx(synsem.load(clblm).similarity("king visit", "poet", kind="SV"), abs=1e-4)
    assert "Read" not in run("neighbours", cbsowm, "old king")
    assert "Leave out parser_model" in run("similarity", cbsowm, "dog", "cat", "--parser-model", "x", status=1)


def test_a_file_of_queries_has_a_column_of_readings(run, clblm, saved):
    output = run("neighbours", clblm, "--queries", saved("old kings\nking\n"), "-n", 1, "--as", "json")
    assert [row["reading"] for row in json.loads(output)] == ["AN(old_JJ king_NN)", None]


@pytest.fixture(scope="module")
def with_phrases(trees, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "phrases"
    synsem.train("pas-clblm", trees, out, dim=12, epochs=1, recipe="paper", keep_phrases=True)
    return out


def test_a_phrase_has_others_of_its_sort_as_neighbours(with_phrases, trees):
    model = synsem.load(with_phrases)
    clauses = Counter(f"{row[3]} {row[2]} {row[4]}" for row in rows(trees) if row[1] == "verb_arg12")
    assert clauses["king_NN visit_VB poet_NN"]
    of_clause, of_noun_phrase = model.neighbours(["kings visited poets", "old king"], 5, phrases=True)
    assert len(of_clause) == 5 and "king_NN visit_VB poet_NN" not in [near.phrase for near in of_clause]
    for phrase, _, cosine, count in of_clause:
        assert count == clauses[phrase]
        assert cosine == pytest.approx(model.similarity(phrase, "king visit poet"), abs=1e-5)
    assert {near.kind for near in of_noun_phrase} <= {"AN", "NN"}


def test_only_a_model_with_phrases_lists_them(run, with_phrases, clblm, cbsowm):
    assert "phrase\tkind\tcosine\tcount\n" in run("neighbours", with_phrases, "king", "--phrases")
    assert "--keep-phrases" in run("neighbours", clblm, "old king", "--phrases", status=1)
    assert "Only pas-lblm and pas-clblm" in run("neighbours", cbsowm, "old king", "--phrases", status=1)
