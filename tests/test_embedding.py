"""Vectors for whole texts: `embed`, its command, and the scikit-learn step."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from invented import invented_text, invented_trees
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import synsem
from synsem import SynsemError, Vectors
from synsem.common.norms import unit

CLAUSE = (
    "1\tKings\tking\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
    "2\tvisited\tvisit\tVERB\tVBD\t_\t0\troot\t_\t_\n"
    "3\tpoets\tpoet\tNOUN\tNNS\t_\t2\tobj\t_\t_\n\n"
)


def invented(rows, words=None):
    """Vectors as another tool's file gives them, so that Zipf's law stands in for their counts."""
    return Vectors(words or [f"w{row}" for row in range(len(rows))], np.float32(rows))


@pytest.fixture
def skewed():
    """All the words lean one way, and vary far more in some directions than in others."""
    rows = np.random.default_rng(0).normal(size=(2000, 100)) * np.linspace(0.5, 2, 100) + 2
    rows[-1] = rows[-2]
    return invented(rows, [*(f"w{row}" for row in range(1998)), "1990", "45"])


def test_a_text_is_the_weighted_mean_of_the_semantic_space_and_a_stems_forms_weigh_the_same(cbsowm):
    model = synsem.load(cbsowm)
    counts = pd.read_csv(cbsowm / "vocabulary.tsv", sep="\t", index_col=0, header=None)[1]
    words = ["the", "dog", "walked"]
    shares = np.array([counts[counts.index.str.fullmatch(forms)].sum() for forms in ("the", "dogs?", "walk.*")])
    weights = 3e-3 / (3e-3 + shares / counts.sum())
    rows = model.embed(["The DOG, walked!", words])
    assert rows.dtype == np.float32 and rows.shape == (2, 16) and model.embed([]).shape == (0, 16)
    np.testing.assert_allclose(rows, [np.average(unit(model[words][:, :16]), 0, weights)] * 2, atol=1e-6)
    np.testing.assert_allclose(model.embed("the xyzzy dog walked", "full", False), model[words].mean(0), atol=1e-6)


def test_whitened_words_are_spread_equally_in_every_direction(skewed):
    shares = (zipf := 1 / np.arange(1, 2001)) / zipf.sum()
    tokens = (shares / (3e-3 + shares))[:-2]
    rows = skewed.embed(skewed.words[:-2])
    np.testing.assert_allclose(np.linalg.eigvalsh(100 * (rows.T * tokens) @ rows / tokens.sum()), 1, atol=0.3)
    assert skewed.similarity("w1", "w2") > 0.5 > abs(skewed.similarity(rows[1], rows[2]))


def test_a_text_has_one_vector_in_any_batch_and_any_process(skewed):
    texts = ["w1 w2 xyzzy 45", "w7", "w1 plugh w9"]
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).embed('w1 plugh w9').tolist())"
    other = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(skewed))
    assert skewed.embed(texts).tolist() == [skewed.embed(text).tolist() for text in texts]
    np.testing.assert_allclose(json.loads(other), skewed.embed(texts[2]), atol=1e-6)


def test_only_an_order_of_frequency_gives_counts(skewed):
    def reordered(rows):
        return invented(skewed.vectors[rows], [skewed.words[row] for row in rows])

    alphabetical = np.argsort(skewed.words)
    shuffled = np.random.default_rng(0).permutation(len(skewed))
    first, *others = map(reordered, (alphabetical, alphabetical[::-1], shuffled))
    texts = ["w0 w1500 45", "w999 w10 1990"]
    for other in others:
        np.testing.assert_allclose(other.embed(texts), first.embed(texts), atol=1e-5)
    weights = first.word_weights
    assert weights[first.find("w1000")] == weights[first.find("w1997")] > weights[first.find("w9")]
    assert np.all(np.diff(skewed.word_weights) > 0)


def test_short_entries_at_the_start_of_the_alphabet_are_no_sign_of_frequency():
    words = [*map(str, range(100)), *(f"word{number:04}" for number in range(900))]
    assert not invented(np.ones((1000, 2)), sorted(words)).is_ranked


def test_new_vectors_are_whitened_afresh(skewed):
    skewed.embed("w1")
    skewed.vectors = skewed.vectors - 2
    assert np.array_equal(skewed.embed("w1 w2"), invented(skewed.vectors).embed("w1 w2"))


def test_a_tiny_vocabulary_keeps_its_likenesses_and_an_unused_dimension_stays_unused(skewed):
    np.testing.assert_allclose(invented(np.eye(50)).embed(["w0", "w49"]), np.eye(50)[[0, 49]], atol=1e-6)
    tiny = invented([[1, 0, 0], [1, 0.1, 0], [0, 0, 1]])
    assert tiny.similarity(*tiny.embed(["w0", "w1"])) == pytest.approx(tiny.similarity("w0", "w1"))
    padded = invented(np.pad(skewed.vectors, ((0, 0), (0, 1))))
    assert padded.embed("w1 w2")[-1] == pytest.approx(0, abs=1e-6)


def test_texts_that_differ_in_an_unknown_word_or_a_number_differ(skewed, cbsowm):
    def cosine(model, first, second):
        return model.similarity(*model.embed([first, second], "full"))

    assert cosine(skewed, "w1 Zanzibar", "w1 zanzibar") == pytest.approx(1)
    assert cosine(skewed, "w1 zanzibar", "w1 timbuktu") < cosine(skewed, "w1 zanzibar", "w1 zanzibari") < 0.99
    assert cosine(skewed, "w1 1990", "w1 45") < 0.8 and skewed.similarity("1990", "45") == pytest.approx(1)
    assert np.array_equal(*skewed.embed([["w1", "!"], ["w1"]]))
    model = synsem.load(cbsowm)
    assert model.similarity(*model.embed(["dogged", "dog"]), "semantic") > 0.7
    assert not np.allclose(*model.embed(["the dogged king", "the dogging king"]), atol=1e-3)


def test_a_vocabulary_of_numbers_is_one_of_names(skewed):
    numbered = invented(skewed.vectors, list(map(str, range(2000))))
    assert np.array_equal(numbered.embed("3 17"), skewed.embed("w3 w17"))


def test_a_sentence_meets_words_in_their_space_and_sentences_in_that_of_embed(skewed):
    first, second = "w500 w500 w500 w500", "w1 w2 w3 xyzzy"
    assert skewed.similarity(first, "w500") == pytest.approx(1)
    assert skewed.neighbours(first, 1) == [("w500", pytest.approx(1))]
    assert skewed.similarity(first, second) == skewed.similarity(*skewed.embed([first, second]))


def test_texts_with_no_known_word_are_zeros_and_counted(cbsowm, caplog):
    assert synsem.load(cbsowm).embed(iter(["dog", "", "xyzzy"])).any(axis=1).tolist() == [True, False, False]
    assert "2 of 3 texts have no word" in caplog.text and "number 2" in caplog.text


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["dog", float("nan")], "Text 2 is of type float"),
        (pd.DataFrame({"a": ["b"]}), "one column"),
        (np.array([["a dog"]]), "flat list"),
    ],
)
def test_what_is_no_text_is_named(cbsowm, texts, message):
    with pytest.raises(SynsemError, match=message):
        synsem.load(cbsowm).embed(texts)


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ({"tokeniser": "text8"}, "Dog 42", ["dog", "four", "two"]),
        ({"tokeniser": "whitespace", "lowercase": False}, "Dog, dog, it's", ["Dog,", "dog,", "it's"]),
        ({"language": "tr"}, "IRAK irak", ["ırak", "irak"]),
        ({}, "cafe\u0301 42", ["café", "42"]),
    ],
)
def test_a_text_is_tokenised_as_the_corpus_was(options, text, words, saved):
    for corpus in (saved(f"{text}\n" * 9), [text] * 9):
        model = synsem.train("cbow", corpus, dim=4, subsample=0, recipe="paper", **options)
        np.testing.assert_allclose(model.embed(text, weighted=False), model[words].mean(0), atol=1e-6)


def test_the_words_of_a_model_of_token_lists_are_not_split():
    model = synsem.train("cbow", [["the", "U.S.", "army"]] * 9, dim=4, subsample=0, recipe="paper")
    np.testing.assert_allclose(model.embed("The U.S. army!", weighted=False), model.vectors.mean(0), atol=1e-6)


ENTRIES = (
    "I ca can n't t isn't 's cat x-ray x ray 2.5 2 5 Las Las_Vegas Vegas The_End the end a b 東京 東 へ क कि किताब"
)


@pytest.fixture
def foreign(saved):
    rows = zip(ENTRIES.split(), np.eye(len(ENTRIES.split()), dtype=int), strict=True)
    return saved("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows), "foreign.vec")


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("I can't", "I ca n't"),
        ("(x-ray), 2.5; 2.55", "x-ray 2.5 2"),
        ("The cat’s isn’t", "the cat 's isn't"),
        ("Las  Vegas cat, the end", "Las_Vegas cat the end"),
        ("abba cat_NN cat", "cat"),
        ("東京へ", "東京 へ"),
        ("किताब।", "किताब"),
        ("x-" * 20_000, "x"),
    ],
    ids=range(8),
)
def test_the_longest_entry_of_another_tools_vectors_wins(foreign, text, entries):
    model = synsem.load(foreign)
    np.testing.assert_allclose(model.embed(text, weighted=False), model[entries.split()].mean(0), atol=1e-6)


def test_short_queries_are_split_as_long_ones_are(foreign, cbsowm):
    model = synsem.load(foreign)
    assert model.similarity("Las Vegas", "Las_Vegas") == model.similarity("x-ray!", "x-ray") == 1
    assert {word for word, _ in model.neighbours("cat, can't", 3)} == {"cat", "ca", "n't"}
    model = synsem.load(cbsowm)
    assert model.neighbours("Old, king") == model.neighbours("old king")
    assert model.neighbours("(dog)") == model.neighbours("dog")


def test_a_token_with_an_inner_mark_falls_back_on_its_pieces(cbsowm):
    model = synsem.load(cbsowm)
    assert np.array_equal(model.embed("the king's dog"), model.embed([["the", "king", "s", "dog"]])[0])


def test_built_words_are_embedded(cbsowm):
    model = synsem.load(cbsowm).with_built(["dogged"])
    np.testing.assert_allclose(model.embed("dogged", "full"), unit(model["dogged"]), atol=1e-6)


def test_format_1_and_files_of_vectors_embed_too(run, tmp_path):
    folder = Path(__file__).parent / "stored/format-1/cbsowm"
    run("export", folder, tmp_path / "a.vec")
    for model in map(synsem.load, (folder, tmp_path / "a.vec")):
        np.testing.assert_allclose(model.embed("Dogs!", "full", weighted=False), model["dogs"], atol=1e-6)
        assert model.similarity(*model.embed(["Dogs!", ["dogs"]], "full")) == pytest.approx(1)


def test_a_pas_model_composes_along_the_structures(clblm, run, saved, tmp_path):
    model = synsem.load(clblm)
    swapped = CLAUSE.replace("nsubj", "x").replace("obj", "nsubj").replace("x", "obj")
    expected = [model.compose("king visit poet"), model.compose("poet visit king")]
    np.testing.assert_allclose(model.embed([CLAUSE, swapped]), expected, atol=1e-6)
    run("embed", clblm, saved(CLAUSE + swapped, "a.conllu"), "--out", tmp_path / "a.npy")
    np.testing.assert_allclose(np.load(tmp_path / "a.npy"), expected, atol=1e-6)

    old, subject, verb, noun, object_, place, last = (row.split("\t")[2] for row in invented_trees(1).split("\n")[:7])
    phrases = model.compose([old, subject], "AN") + model.compose([noun, object_], "NN")
    total = phrases + model.compose([subject, verb, object_]) + model[place] + model[last]
    np.testing.assert_allclose(model.embed(invented_trees(1), weighted=False), total / 5, atol=1e-6)


@pytest.mark.system
def test_a_pas_model_parses_raw_text(clblm, saved):
    parser = os.environ.get("SYNSEM_SPACY_MODEL") or pytest.skip("SYNSEM_SPACY_MODEL is not set")
    model = synsem.load(clblm)
    rows = model.embed(["The king visited a poet.", "", "A poet was visited by the king."], parser_model=parser)
    np.testing.assert_allclose(rows, [model.compose("king visit poet"), np.zeros(12), rows[0]], atol=1e-6)
    assert model.neighbours("The king visited a poet.", parser_model=parser) == model.neighbours(rows[0])
    own = synsem.train("pas-clblm", saved(invented_text(100)), dim=8, parser_model=parser, recipe="paper")
    assert len(own.neighbours("The old king visited a poet.", 3)) == 3  # with the parser that it was trained with


TEXTS = ["the dog walked", "", "a king, a poet", "xyzzy", "cats"]
FILES = {
    "plain.txt": "\n".join(TEXTS),
    "windows.txt": ("\r\n".join(TEXTS) + "\r\n").encode("utf-16"),
    "table.csv": pd.DataFrame({"id": range(5), "text": TEXTS}).to_csv(index=False),
    "verse.tsv": pd.DataFrame({"id": range(5), "text": TEXTS}).replace(" ", "\n", regex=True).to_csv(sep="\t"),
    "pages.jsonl": "".join(json.dumps({"id": 1, "url": "/dog", "text": text}) + "\n" for text in TEXTS),
    "one column.csv": pd.DataFrame({"text": [text or None for text in TEXTS]}).to_csv(index=False),
    "records.jsonl": "".join(json.dumps({"text": text} if text else {}) + "\n" for text in TEXTS),
}


@pytest.mark.parametrize("name", FILES)
def test_the_command_gives_a_row_for_each_line_or_record(cbsowm, run, saved, tmp_path, name):
    assert "2 of 5 texts" in run("embed", cbsowm, saved(FILES[name], name), "--out", tmp_path / "a.npy")
    assert np.array_equal(np.load(tmp_path / "a.npy"), synsem.load(cbsowm).embed(TEXTS))


def test_a_column_by_number_gives_no_row_for_a_header(cbsowm, run, saved, tmp_path):
    path, out = saved("post id,text\n7,dog\n8,king\n", "a.csv"), tmp_path / "a.npy"
    assert "header" in run("embed", cbsowm, path, "--field", 2, "--out", out, status=1) and not out.exists()


def test_a_field_makes_any_file_a_table(cbsowm, run, saved, tmp_path):
    table = saved("Review ID\treview\n1\tdog\n2\tking\n".encode("utf-16"))
    run("embed", cbsowm, table, "--field", "review", "--out", tmp_path / "a.npy")
    assert np.array_equal(np.load(tmp_path / "a.npy"), synsem.load(cbsowm).embed(["dog", "king"]))


def test_the_command_refuses_what_it_cannot_do(cbsowm, run, saved, tmp_path, text):
    out = tmp_path / "a.npy"
    assert ".npy" in run("embed", cbsowm, text, "--out", tmp_path / "a.txt", status=1)
    assert "folder of a model" in run("embed", cbsowm, text, "--out", cbsowm / "vectors.npy", status=1)
    assert "is a folder" in run("embed", cbsowm, tmp_path, "--out", out, status=1)
    assert "holds no text" in run("embed", cbsowm, saved(""), "--out", out, status=1)
    assert "'body'" in run("embed", cbsowm, saved("id,body\n1,dog\n", "a.csv"), "--out", out, status=1)
    assert "field" in run("embed", cbsowm, saved(CLAUSE, "a.conllu"), "--field", "body", "--out", out, status=1)
    assert not out.exists()


def test_the_vectorizer_works_in_a_search_and_is_pickled_whole(cbsowm, tmp_path):
    texts = invented_text(60).splitlines()
    labels = [text.split()[1] in ("small", "quick", "young") for text in texts]
    pipeline = make_pipeline(synsem.Vectorizer(shutil.copytree(cbsowm, tmp_path / "m")), LogisticRegression())
    search = GridSearchCV(clone(pipeline), {"vectorizer__space": ["syntactic", "semantic"]}, cv=3).fit(texts, labels)
    assert search.best_score_ == 1
    pickled = pickle.dumps(search)
    shutil.rmtree(tmp_path / "m")
    assert pickle.loads(pickled).predict(pd.Series(texts)).tolist() == labels


def test_the_vectorizer_takes_a_loaded_model_and_gives_frames(cbsowm):
    vectorizer = clone(synsem.Vectorizer(model := synsem.load(cbsowm))).set_output(transform="pandas")
    frame = vectorizer.fit_transform(np.array(["dog", "king"]))
    assert frame.columns[-1] == "synsem15" and np.array_equal(frame, model.embed(["dog", "king"]))
    with pytest.raises(SynsemError, match="list of texts"):
        vectorizer.transform("dog")
