"""Batches of queries, plausibility and the projector's files."""

import io
import itertools
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synsem
from synsem import SynsemError, UnknownWordError
from synsem.common.norms import unit
from synsem.pas.plausibility import count_pairs
from synsem.vectors.cosines import Index


def frame(output):
    """The table in a command's output, without its warnings."""
    return pd.read_csv(io.StringIO("\n".join(line for line in output.splitlines() if "\t" in line)), sep="\t")


@given(st.integers(1, 400), st.integers(1, 30), st.integers(1, 300), st.integers(0, 99))
def test_the_nearest_words_are_those_of_a_full_sort_ties_included(words, count, queries, seed):
    generator = np.random.default_rng(seed)
    axes = np.vstack([np.eye(3), -np.eye(3), np.zeros(3)]).astype(np.float32)  # few directions, so many ties
    matrix, asked = axes[generator.integers(7, size=words)], generator.standard_normal((queries, 3), np.float32)
    expected = np.argsort(-(unit(asked) @ matrix.T).round(6), kind="stable")[:, :count]
    assert [rows for rows, _ in Index(matrix).nearest(asked, count)] == expected.tolist()


def test_a_batch_gives_what_each_query_gives(cbsowm):
    model = synsem.load(cbsowm)
    queries = [*model.words, "Dog", "old king", "The old king talked.", model["cat"]] * 9
    for many, query in zip(model.neighbours(iter(queries), 4), queries, strict=True):
        assert dict(many) == pytest.approx(dict(model.neighbours(query, 4)), abs=1e-5)
    assert np.array_equal(model[["dog", "King"]], [model["dog"], model["king"]]) and model[[]].shape == (0, 24)
    assert [found[0][0] for found in model.neighbours(model[["dog", "cat"]])] == ["dog", "cat"]
    assert model.neighbours(model["dog"].tolist())[0][0] == "dog" and model.neighbours([]) == []
    assert len(model.neighbours("dog", 1000)) == len(model) - 1
    for ask in (model.neighbours, model.__getitem__):
        with pytest.raises(UnknownWordError, match="horze") as error:
            ask(["dog", "horze"])
    assert pickle.loads(pickle.dumps(error.value)).matches == error.value.matches != []


def test_the_vectors_cannot_be_edited_behind_the_index_but_can_be_replaced(text, saved):
    for model in (synsem.load(saved("dog 1 0\ncat 1 1\nfox 0 3\n")), synsem.train("cbow", text, dim=8, recipe="paper")):
        model.neighbours("dog")
        with pytest.raises(ValueError, match="read-only"):
            model.vectors[1] *= 9
    model.vectors = mine = model.vectors - model.vectors.mean(axis=0)
    model.neighbours("dog")
    mine *= 9
    word, cosine = model.neighbours("dog")[0]
    assert cosine == pytest.approx(model.similarity("dog", word), abs=1e-5)


def test_new_vectors_must_have_the_old_shape(cbsowm):
    model = synsem.load(cbsowm)
    for wrong in (model.vectors[:-1], model.vectors[:, :16], model.vectors.T, model.vectors[0], model.vectors * np.nan):
        with pytest.raises(SynsemError, match="the shape|not finite"):
            model.vectors = wrong
    assert np.array_equal(model.vectors, synsem.load(cbsowm).vectors)


@pytest.mark.parametrize("word", ["old-king", "dog's", "dog/cat", "the-old-king-talked"])
def test_one_typed_word_is_not_taken_for_a_phrase(cbsowm, word):
    model = synsem.load(cbsowm)
    for ask in (model.neighbours, lambda query: model.similarity(query, query)):
        with pytest.raises(UnknownWordError, match=f"no vector for '{word}'"):
            ask(word)


def test_a_sentence_is_embedded_and_a_phrase_is_composed(cbsowm, clblm):
    words, phrases = synsem.load(cbsowm), synsem.load(clblm)
    for text, kind in (("the old king talked", None), ("Old kings!", None), ("old king", "sentence")):
        mean = words.embedder("full", weighted=True, whitened=False).embed(text)
        assert words.neighbours(text, kind=kind) == words.neighbours(mean)
    assert phrases.neighbours("king visit", kind="SV") == phrases.neighbours(phrases.compose("king visit", "SV"))
    with pytest.raises(UnknownWordError, match="none of these"):
        words.neighbours("q w e r t y")
    with pytest.raises(UnknownWordError, match="'xyzzy'"):
        words.neighbours("xyzzy king")


def test_a_file_of_queries(run, cbsowm, saved):
    output = run("neighbours", cbsowm, "--queries", saved("\ufeffdog\r\n\r\nxyzzy\r\n old  king \r\n"), "-n", 2)
    assert "left out 2 of 4 queries" in output and "line 2, which has no text" in output
    table = frame(output)
    assert table["query"].tolist() == ["dog", "dog", "old king", "old king"] and table["rank"].tolist() == [1, 2] * 2
    assert table["word"][:2].tolist() == [word for word, _ in synsem.load(cbsowm).neighbours("dog", 2)]
    assert "knows none" in run("neighbours", cbsowm, "--queries", saved("xyzzy"), status=1)
    assert "either a TEXT or" in run("neighbours", cbsowm, status=2)


def test_queries_are_read_as_a_corpus_is(run, cbsowm, saved):
    path = saved('id;query\n1;"old\nking"\n2;"Dog, cat"\n3;xyzzy\n'.encode("cp850"), "a.csv")
    output = run("neighbours", cbsowm, "--queries", path, "--field", "query", "--encoding", "cp850", "-n", 1)
    assert frame(output)["query"].tolist() == ["old king", "Dog, cat"] and "'xyzzy' on line 5" in output


def test_options_that_would_be_ignored_are_refused(run, cbsowm, clblm, text, saved, tmp_path):
    assert "Leave out parser" in run("neighbours", cbsowm, "dog", "--parser", "spacy", status=1)
    assert "Leave out parser" in run("embed", cbsowm, text, "--parser", "spacy", "--out", tmp_path / "a.npy", status=1)
    assert "--queries" in run("neighbours", cbsowm, "dog", "--field", "text", status=2)
    assert "--similarity" in run("evaluate", cbsowm, "--similarity-columns", "word1,word2,score", status=2)
    assert "--analogies" in run("evaluate", cbsowm, "--task", "pos", "--sections", status=2)
    for command, *rest in (["neighbours", "dog"], ["similarity", "dog", "cat"], ["evaluate"]):
        assert "Leave out build" in run(command, clblm, *rest, "--build", status=1)
    with pytest.raises(SynsemError, match="similarity_columns"):
        synsem.evaluate(cbsowm, "analogy", similarity_columns="word1,word2,score")
    assert "Built 1 unseen word: dogged" in run("neighbours", cbsowm, "dogged king", "--build")


def test_plausibility_is_the_papers_score_plus_a_preference_for_the_role(clblm):
    model = synsem.load(clblm)
    scoring, h = np.load(clblm / "scoring.npy"), np.load(clblm / "context_weights.npy")[2]
    counts = np.load(clblm / "slot_counts.npy")[:, 1:]
    preference = 0.75 * np.log((counts + 2.5) / (counts.sum(axis=1, keepdims=True) + 5) / 0.5)
    (visit, king, poet), k, p = model[["visit", "king", "poet"]], model.find("king"), model.find("poet")
    alone = scoring[p] @ np.tanh(h[0] * visit) + preference[p, 1]
    as_object = scoring[p] @ np.tanh(h[0] * visit + h[1] * king) + preference[p, 1]
    as_subject = scoring[k] @ np.tanh(h[0] * visit + h[2] * poet) + preference[k, 0]
    assert model.plausibility("visited", object="poet") == pytest.approx(alone, abs=1e-6)
    assert model.plausibility("visit", "king", "poet") == pytest.approx((as_object + as_subject) / 2, abs=1e-6)


def test_subjects_and_objects_are_told_apart(saved):
    clauses = itertools.product(["poet", "judge"], ["write", "read"], ["book", "letter"])
    rows = "1 {0} {0} _ NN _ 2 nsubj _ _\n2 {1} {1} _ VBP _ 0 root _ _\n3 {2} {2} _ NN _ 2 obj _ _\n\n".replace(
        " ", "\t"
    )
    model = synsem.train(
        "pas-lblm", saved("".join(rows.format(*clause) for clause in clauses) * 50), dim=8, held_out=7, recipe="paper"
    )
    assert {word for word, _ in model.fillers("write", "subject")} == {"poet_NN", "judge_NN"}
    assert model.plausibility("write", "poet", "book") > model.plausibility("write", "book", "poet")
    assert model.info["plausibility"]["swapped_model"] == 100


@pytest.mark.parametrize(
    ("name", "options"), [("pas-lblm", {}), ("pas-clblm", {"composition": "tuples"}), ("pas-clblm", {"recipe": "best"})]
)
def test_fillers_are_the_nouns_of_the_verbs_topic(name, options, trees):
    options = {"recipe": "paper", "epochs": 5} | options
    model = synsem.train(name, trees, dim=24, held_out=10, subsample=0, bag_of_words=False, **options)
    for role in ("subject", "object"):
        found = model.fillers("hunt", role, 5)
        assert {word for word, _ in found} == {f"{noun}_NN" for noun in ("dog", "cat", "horse", "bird", "fox")}
        assert found[0][1] == pytest.approx(model.plausibility("hunt", **{role: found[0][0]}), abs=1e-5)
    scores = model.info["plausibility"]  # a rival of the same topic is as good as the true word
    assert scores["object_contests"] == 300 and 60 < scores["object_model"] < 90 and 60 < scores["object_counts"] < 90
    assert scores["object_unseen_contests"] == 0 and scores["object_unseen_model"] is None


def test_fillers_say_what_is_wrong(run, clblm, cbsowm):
    assert frame(run("fillers", clblm, "visit", "--role", "subject", "-n", 3)).shape == (3, 4)
    assert "trained again" in run("fillers", Path(__file__).parent / "stored/format-1/pas-clblm", "visit", status=1)
    assert "Only pas-lblm" in run("fillers", cbsowm, "visit", status=1)
    assert "not a verb" in run("fillers", clblm, "king", status=1)
    assert "Lower min_count" in run("fillers", clblm, "visit", "--min-count", 9999, status=1)
    with pytest.raises(SynsemError, match="Give a subject"):
        synsem.load(clblm).plausibility("visit")


def test_the_projectors_files_read_back_and_replace_nothing_else(run, cbsowm, saved, tmp_path):
    model = synsem.load(cbsowm)
    for _ in range(2):
        run("export", cbsowm, tmp_path / "a.tsv", "--space", "syntactic")
    assert np.array_equal(np.loadtxt(tmp_path / "a.tsv", np.float32), model.matrix("syntactic"))
    labels = pd.read_csv(tmp_path / "a.metadata.tsv", sep="\t", index_col="word")
    assert labels.index.tolist() == model.words and labels.loc["walked", ["stem", "suffix"]].tolist() == ["walk", "ed"]
    assert "left as it is" in run("export", cbsowm, saved("0.7\t3.5\n", "mine.tsv"), status=1)


def test_the_projectors_labels_are_plain_and_its_files_are_no_vectors(run, saved, tmp_path):
    run("export", saved('" 1 0.5\n=a 0.5 1\nl"eau 2 1\n', "a.vec"), tmp_path / "a.tsv")
    assert (tmp_path / "a.metadata.tsv").read_text() == 'word\trank\n"\t1\n=a\t2\nl"eau\t3\n'
    for name in ("a.tsv", "a.metadata.tsv"):
        with pytest.raises(SynsemError, match="projector"):
            synsem.load(tmp_path / name)
    saved("My notes\n", "a.tsv")
    assert "left as it is" in run("export", tmp_path / "a.vec", tmp_path / "a.tsv", status=1)


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.svg", "a.npy"])
def test_a_command_replaces_only_what_it_could_have_written(run, cbsowm, saved, tmp_path, name):
    command = ["embed", cbsowm, saved("dog")] if name == "a.npy" else ["plot", cbsowm, "dog", "cat"]
    for _ in range(2):
        run(*command, "--out", tmp_path / name)
    np.save(mine := io.BytesIO(), np.arange(3))
    saved(mine.getvalue(), name)
    assert "left as it is" in run(*command, "--out", tmp_path / name, status=1)
    assert (tmp_path / name).read_bytes() == mine.getvalue()


def test_no_query_starts_the_compiler(cbsowm, clblm, text, trees, tmp_path):
    commands = [
        ["embed", cbsowm, text, "--out", "a.npy"],
        ["embed", clblm, trees, "--out", "a.npy"],
        ["neighbours", cbsowm, "The old king talked."],
        ["fillers", clblm, "visit"],
        ["compare", cbsowm, cbsowm],
        ["plot", cbsowm, "dog", "cat", "--out", "a.png"],
        ["export", cbsowm, "a.tsv"],
    ]
    code = (
        "import sys, synsem; from synsem.cli.main import main; synsem.Vectorizer\n"
        f"for command in {[list(map(str, command)) for command in commands]}: main(command, standalone_mode=False)\n"
        "print({'numba', 'llvmlite'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).endswith("set()\n")


def test_pairs_are_counted_across_blocks_and_added_to_earlier_counts():
    blocks = [np.array([[0, 1, 2], [0, -1, 2]]), np.array([[3, 2, -1]]), np.array([[0, 1, -1]])]
    once = count_pairs(blocks)
    assert once.tolist() == [[0, 1, 1, 2], [0, 2, 2, 2], [3, 1, 2, 1]]
    assert count_pairs(blocks, once)[:, 3].tolist() == [4, 4, 2] and not len(count_pairs(blocks, count_pairs([])))


def test_fillers_show_how_often_each_pair_was_seen(run, clblm, trees):
    structures = [line.split("\t") for line in run("pas", trees).splitlines()]
    objects = [row[4] for row in structures if row[1:3] == ["verb_arg12", "visit_VB"]]
    table = frame(run("fillers", clblm, "visit", "-n", 99))
    assert table["pair_count"].tolist() == [objects.count(word) for word in table["word"]]
    assert table["pair_count"].min() == 0 and set(table["verb_count"]) == {len(objects)}
    output = run("fillers", Path(__file__).parent / "stored/format-2/pas-clblm", "visit", "--min-count", 1)
    assert "without the counts" in output and frame(output)["pair_count"].isna().all()
