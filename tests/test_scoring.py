"""Scores that cannot be won cheaply: every pair counts, a baseline stands beside them, and each names its method."""

import json
import math

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer

import synsem
from synsem import SynsemError
from synsem.evaluation.api import run_test, task_test, with_intervals
from synsem.evaluation.bootstrap import read_scores
from synsem.evaluation.job import score_job
from synsem.evaluation.questions import read_questions
from synsem.papers.groups import Group
from synsem.papers.studies import task_tables

SENTENCES = [
    ("The dog walked, and the cat walked.", "A dog walks.", 4.0),
    ("The king visited a poet.", "A poet visited the old king.", 3.2),
    ("The cat", "The young poet painted a dog.", 0.4),
    ("The old king walked.", "The king walked.", 4.6),
    ("A small dog painted.", "...", 1.0),
]
WORDS = [("dog", "cat", 8), ("poet", "king", 6), ("dogged", "dogs", 7), ("dog", "king", 2), ("qqq", "dog", 3)]
QUESTIONS = ": gram1\nwalks walked paints painted\npaints painted walks walked\n: people\nking poet dog cat\n"


def table(pairs):
    return "".join(f'"{a}","{b}",{rating}\n' for a, b, rating in pairs)


def rho(cosines, pairs):
    return pytest.approx(spearmanr(cosines, [pair[2] for pair in pairs]).statistic)


def test_sts_scores_every_pair_by_embed_with_tf_idf_beside_it(cbsowm, saved):
    model, texts = synsem.load(cbsowm), [text for pair in SENTENCES for text in pair[:2]]
    rows, counted = model.embed(texts), TfidfVectorizer().fit_transform(texts).toarray()
    cosines = [model.similarity(a, b, "semantic") for a, b in zip(rows[::2], rows[1::2], strict=True)]
    test = task_test("sts", ratings=saved(table(SENTENCES), "a.csv"))
    for build in (False, True):
        scores = with_intervals(run_test(model, test, build))
        assert scores[["metric", "value", "used", "method", "space"]].to_numpy().tolist() == [
            ["sts", rho(cosines, SENTENCES), 5, "embed", "semantic"],
            ["tfidf", rho((counted[::2] * counted[1::2]).sum(axis=1), SENTENCES), 5, "tfidf", ""],
        ]
        assert scores["note"][0] == "4 pairs known or built; 1 count as 0"


def test_rare_words_are_built_and_the_rest_count_as_zero(cbsowm, run, saved, tmp_path):
    path, model = saved(table(WORDS), "a.csv"), synsem.load(cbsowm).with_built(["dogged", "qqq"])
    cosines = [model.similarity(a, b, "semantic") if a in model else 0 for a, b, _ in WORDS]
    score_job(cbsowm, {"ratings": path}, tmp_path, "rare-words")
    stored = read_scores([tmp_path / "scores.json"]).loc["rare_words"]
    assert (stored["value"], stored["used"]) == (rho(cosines, WORDS), 5) and stored["built"] >= 1
    (shown,) = json.loads(run("evaluate", cbsowm, "--similarity", path, "--build", "--all-pairs", "--as", "json"))
    assert (shown["value"], shown["note"]) == (stored["value"], stored["note"])

    group = Group("cbsowm", [{"rare-words": tmp_path}])
    task_tables.build(task_tables.Needs("rare-words", [group]), tmp_path / "a")
    assert (tmp_path / "a.tsv").read_text().endswith(f"\t5\t5\t{stored['note']}\tcosine\tsemantic\n")


def test_vectors_that_cannot_build_are_scored_on_all_pairs_too(saved):
    model = synsem.load(saved("dog 1 0\ncat 1 1\nking -1 1\npoet -1 2\n", "a.vec"))
    path, cosines = saved(table(WORDS), "a.csv"), [0.7, 0.9, 0, -0.7, 0]
    assert run_test(model, task_test("rare-words", ratings=path))["value"].tolist() == [rho(cosines, WORDS)]
    row = synsem.evaluate(model, similarity=path, all_pairs=True).iloc[0]
    assert (row["value"], row["note"]) == (rho(cosines, WORDS), "3 pairs known or built; 2 count as 0")


def test_all_pairs_needs_a_file_of_ratings(cbsowm, run):
    assert "--similarity" in run("evaluate", cbsowm, "--all-pairs", status=2)
    with pytest.raises(SynsemError, match="file of ratings"):
        synsem.evaluate(cbsowm, "analogy", all_pairs=True)


def test_a_phrase_is_built_word_by_word(cbsowm, saved):
    path = saved(table([*WORDS[:2], ("dogged kinged", "cat", 1)]), "a.csv")
    assert synsem.evaluate(cbsowm, similarity=path, build=True)[["used", "built"]].to_numpy().tolist() == [[3, 2]]


def test_the_control_wins_what_a_lexicon_can_win_whatever_the_model_learned(cbsowm, saved):
    model, path = synsem.load(cbsowm), saved(QUESTIONS + ": gram2\nwalk walked dog dogged\n")
    model.vectors = np.random.default_rng(1).normal(size=model.vectors.shape)
    for build in (False, True):
        scores = synsem.evaluate(model, analogies=path, build=build).set_index("metric")
        assert scores.index[0] == "semantic" and scores.at["syntactic", "used"] == 2 + build
        assert scores.loc[["syntactic", "semantic"], "lexicon_only"].tolist() == [100, 0]
        assert scores.at["syntactic", "value"] < 100 and math.isnan(scores.at["cosine", "lexicon_only"])
    assert (
        scores.at["offsets", "space"] == "full" and scores.at["accuracy", "method"] == scores.at["semantic", "method"]
    )


def test_a_model_without_a_lexicon_has_no_control(cbsowm, run, saved, tmp_path):
    run("export", cbsowm, tmp_path / "a.vec")
    row = synsem.evaluate(tmp_path / "a.vec", analogies=saved(QUESTIONS)).iloc[0]
    assert (row["method"], row["space"]) == ("offsets", "full") and math.isnan(row["lexicon_only"])


def test_the_command_leads_with_word_similarity_and_keeps_the_first_columns(cbsowm, run):
    header, *rows = (line.split("\t") for line in run("evaluate", cbsowm).splitlines() if "\t" in line)
    assert " ".join(header) == "model test metric value ci_low ci_high used total note method space lexicon_only"
    assert [row[1:3] for row in rows[:2]] == [["wordsim353", "rho"], ["google", "semantic"]]


@pytest.mark.parametrize(("section", "kind"), [("syn1_case", "syntactic"), ("synonyms", "semantic")])
def test_a_section_is_of_the_kind_that_its_name_says(saved, section, kind):
    assert read_questions(saved(f": {section}\ncup mug pan pot\n"))["kind"].tolist() == [kind]
