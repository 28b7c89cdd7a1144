"""Scores on a user's own ratings and questions."""

import json

import pytest
from cookware import rows
from scipy.stats import spearmanr

import synsem
from synsem import SynsemError
from synsem.evaluation import questions, ratings
from synsem.evaluation.bootstrap import read_scores
from synsem.evaluation.job import score_job
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.morphology.table import read_lexicon


def test_a_long_phrase_needs_all_its_words_and_a_sentence_does_not(kitchen, saved):
    for pair, used in (
        ("big cup of tea\tjam pot", 4),
        ("cup mug pan jar\tpot", 4),
        ("cup mug pan pot\tpot", 5),
        ("A big cup of tea.\tThe pot is hot.", 5),
    ):
        path = saved(rows("{0}\t{1}\t{2}") + f"{pair}\t3\n")
        assert synsem.evaluate(kitchen, similarity=path)["used"].tolist() == [used]


def test_phrases_are_composed(kitchen, saved, clblm):
    pairs = [("cup mug", "pan"), ("pot", "pan pot"), ("cup pan pot", "mug"), ("cup", "pot"), ("cup jar", "mug")]
    path = saved("".join(f"{a}\t{b}\t{rating}\n" for (a, b), rating in zip(pairs, (2, 4, 1, 3, 5), strict=True)))
    model = synsem.load(kitchen)
    cosines = [model.similarity(*(sum(map(model.vector, term.split())) for term in pair)) for pair in pairs[:4]]
    scores = synsem.evaluate(model, similarity=path).iloc[0]
    assert scores[["value", "used", "total"]].tolist() == [pytest.approx(spearmanr(cosines, [2, 4, 1, 3])[0]), 4, 5]

    model, pairs = synsem.load(clblm), [("old king", "poet"), ("hunt cat", "dog"), ("small dog", "queen")]
    text = "".join(f"{a}\t{b}\t{model.similarity(a, b)}\n" for a, b in pairs)
    assert synsem.evaluate(model, similarity=saved(text))["value"].tolist() == [pytest.approx(1)]
    with_unreadable = synsem.evaluate(model, similarity=saved(text + "king old\tdog\t0\n"))
    assert with_unreadable[["used", "total"]].to_numpy().tolist() == [[3, 4]]


def test_sentences_are_embedded_and_every_pair_counts(kitchen, saved):
    pairs = [("A cup, a mug.", "The pan is hot."), ("A big pot", "One pan and a pot."), ("My cup broke.", "Cup!")]
    model = synsem.load(kitchen)
    rows = "".join(f'"{a}","{b}",{model.similarity(*model.embed([a, b]))}\n' for a, b in pairs)
    for header in ("", "sentence1,sentence2,score\n"):
        scores = synsem.evaluate(model, similarity=saved(header + rows, "a.csv"))
        assert scores[["value", "used", "total"]].to_numpy().tolist() == [[pytest.approx(1), 3, 3]]


def test_the_rules_the_command_and_python_give_one_score(run, kitchen, saved, tmp_path):
    files = {"similarities:a": saved(rows("{0} {1} 9 {2}")), "analogies:b": saved("cup mug pan pot\n", "asked")}
    columns = "word1,word2,-,score"
    score_job(kitchen, files, tmp_path, "own", {"a": columns})
    stored = read_scores([tmp_path / "scores.json"])["value"]
    rho = synsem.evaluate(kitchen, similarity=files["similarities:a"], similarity_columns=columns)["value"][0]
    shown = json.loads(run("evaluate", kitchen, "--analogies", files["analogies:b"], "--as", "json"))
    assert stored.to_dict() == {"similarity_a": rho, "analogy_b": shown[0]["value"]}
    assert json.loads((tmp_path / "facts.json").read_text())["words"] == 4


def test_a_test_is_decoded_as_the_models_language_suggests(saved):
    model = synsem.train(
        "cbow", [["чашка", "кружка", "сковорода"]] * 9, dim=4, subsample=0, language="ru", recipe="paper"
    )
    path = saved("чашка кружка 7\nчашка сковорода 2\n".encode("cp1251"))
    assert synsem.evaluate(model, similarity=path)["used"].tolist() == [2]


def test_a_rated_word_is_not_made_up_from_its_pieces(kitchen, saved):
    path = saved(rows("{0} {1} {2}") + "cup-pan mug 3\ncup-pan-pot-mug mug 3\n")
    assert synsem.evaluate(kitchen, similarity=path)["used"].tolist() == [4]


def test_a_score_on_under_half_of_the_items_says_so(run, kitchen, saved):
    path = saved(rows("{0} {1} {2}") + "".join(f"jar{n} cup {n}\n" for n in range(5)))
    assert "\t1.0000\t\t\t4\t9\tonly 4 of 9 items" in run("evaluate", kitchen, "--similarity", path)
    assert synsem.evaluate(kitchen, similarity=path)["note"].tolist() == ["only 4 of 9 items"]
    assert synsem.evaluate(kitchen, similarity=saved(rows("{0} {1} {2}")))["note"].tolist() == [""]


def test_a_test_with_no_usable_item_is_an_error(run, kitchen, saved):
    foreign, asked = saved("hrnek pánev 2\nhrnec mísa 3\n", "foreign"), saved("jar jars lid lids\n", "asked")
    output = run("evaluate", kitchen, "--similarity", foreign, "--similarity", saved(rows("{0} {1} {2}")), status=1)
    assert "can use 0 of its 2 items" in output and "\trho\t1.0000" in output
    assert "can use 0 of its 1 items" in run("evaluate", kitchen, "--analogies", asked, status=1)
    with pytest.raises(SynsemError, match="can use 0 of its 19,544"):
        synsem.evaluate(synsem.load(kitchen), "analogy")
    with pytest.raises(SynsemError, match="foreign gives no score"):
        score_job(kitchen, {"similarities:mine": foreign}, foreign.parent, "own")


def test_limits(saved, monkeypatch):
    with pytest.raises(SynsemError, match="over 1,000,000 questions"):
        read_questions(saved("".join(f"a{n}\tb{n}\n" for n in range(1001))))
    with pytest.raises(SynsemError, match="line 1: a row has over 100,000"):
        read_lexicon(saved("word " * 30_000))
    monkeypatch.setattr(ratings, "MAX_PAIRS", 3)
    monkeypatch.setattr(questions, "MAX_QUESTIONS", 3)
    for reader, layout in ((read_pairs, "{0} {1} {2}"), (read_questions, "{0} {1} {1} {0}")):
        with pytest.raises(SynsemError, match="over 3"):
            reader(saved(rows(layout)))
