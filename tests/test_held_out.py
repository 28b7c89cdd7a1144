"""Reported scores leave out the items that settings were chosen on, and cannot be won by spelling."""

import itertools

import numpy as np
import pandas as pd
import pytest
from miniatures import zipped

import synsem
from synsem.evaluation import lookalikes
from synsem.evaluation.api import run_test, task_test
from synsem.evaluation.job import score_job
from synsem.evaluation.questions import is_development, read_questions
from synsem.evaluation.tasks import tasks
from synsem.morphology.synsets import WordNet
from synsem.papers.groups import Group
from synsem.papers.ms15 import table1
from synsem.papers.studies import recipes

NOUNS = ["dog", "cat", "king", "poet"]
PAIRS = list(itertools.permutations(NOUNS, 2))
# A sense's words, and its definition.
SENSES = [
    ("letter missive", "a written message"),
    ("lettuce", "a plant"),
    ("butter", "a food"),
    ("letterhead", "a printed title"),
    ("head", "a part of the body"),
    ("lettergram", "a letter sent by wire"),
]


def ratings(pairs):
    return "".join(f"{first}\t{second}\t{rating}\n" for rating, (first, second) in enumerate(pairs))


def test_rare_words_leaves_out_its_development_third(cbsowm, saved):
    held_out = [pair for pair in PAIRS if not is_development(*pair)]
    scores = run_test(synsem.load(cbsowm), task_test("rare-words", ratings=saved(ratings(PAIRS))))
    assert scores["total"][0] == len(held_out) < len(PAIRS)


def test_men_leaves_out_its_development_part(cbsowm, saved):
    files = {"ratings": saved(ratings(PAIRS), "all"), "development_ratings": saved(ratings(PAIRS[:5]), "part")}
    assert run_test(synsem.load(cbsowm), task_test("men", **files))["total"][0] == len(PAIRS) - 5


def test_only_the_development_task_uses_simlex(cbsowm, run):
    assert [task.name for task in tasks().values() if "simlex999" in task.data.values()] == ["development"]
    assert "simlex" not in run("evaluate", cbsowm)


def test_the_tables_score_the_best_recipe_on_held_out_questions_alone(cbsowm, saved, tmp_path):
    lines = [" ".join(first + second) for first, second in itertools.permutations(PAIRS, 2)]
    questions = saved("\n".join([": people", *lines, ": gram1", *lines]), "questions")
    held_out = (read_questions(questions)["split"] == "test").sum()
    score_job(cbsowm, {"questions": questions, "wordsim353": saved(ratings(PAIRS))}, tmp_path, "analogy")
    groups = [Group(name, [{"analogy": tmp_path}], "text") for name in ("cbsowm", "cbsowm-best")]
    for group in groups:
        group.runs = [type("Run", (), {"path": "model", "lexicon": None})]

    table1.build(table1.Needs(groups, None), tmp_path / "table1")
    paper, best = pd.read_csv(tmp_path / "table1.tsv", sep="\t").to_dict("records")
    assert (paper["answered"], best["answered"]) == (2 * len(lines), held_out)
    assert best["answered_semantic"] + best["answered_syntactic"] == held_out
    assert np.isnan([best[metric] for metric in ("accuracy_all", "accuracy_30k", "equation12")]).all()
    assert set(pd.read_csv(tmp_path / "table1-sections.tsv", sep="\t")["model"]) == {"cbsowm"}
    assert {"accuracy", "semantic", "syntactic"}.isdisjoint(column.metric for column in recipes.WORD_COLUMNS)


@pytest.fixture
def wordnet(saved):
    files = dict.fromkeys(["data.noun", "data.verb", "data.adj", "data.adv", "index.sense"], "")
    for names, definition in SENSES:
        offset, words = f"{len(files['data.noun']):08}", names.split()
        files["data.noun"] += f"{offset} 00 n {len(words):02} {' 0 '.join(words)} 0 000 | {definition}\n"
        files["index.sense"] += "".join(f"{word}%1:00:00:: {offset} 1 0\n" for word in words)
    return saved(zipped({f"wordnet/{name}": content for name, content in files.items()}), "wordnet.zip")


def vocabulary():
    commonest = [f"word{number}" for number in range(lookalikes.COMMONEST)]
    return commonest + [word for names, _ in SENSES for word in names.split()]


def test_a_lookalike_is_no_compound_and_has_no_link_to_its_query(wordnet):
    assert lookalikes.make_items(vocabulary(), WordNet(wordnet)) == [
        ("letter", "missive", "lettuce", "start"),
        ("letter", "missive", "butter", "end"),
    ]


def test_lookalikes_counts_how_often_the_related_word_is_nearer(wordnet):
    words, angles = vocabulary(), {"letter": 0, "lettuce": 0.1, "missive": 0.2}
    turns = np.array([angles.get(word, 1) for word in words], np.float32)
    model = synsem.Vectors(words, np.column_stack([np.cos(turns), np.sin(turns)]), counts=np.ones(len(words)))
    scores = run_test(model, task_test("lookalikes", wordnet=wordnet)).set_index("metric")["value"]
    assert scores.to_dict() == {"lookalikes": 50, "lookalikes_start": 0, "lookalikes_end": 100}
