"""Splitting finished vectors, which here are a meaning plus a suffix, in mixed-up dimensions."""

import itertools
import json

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

import synsem
from synsem import SynsemError
from synsem.apps.decomposing import decomposed
from synsem.apps.split_scores import controls, split_job
from synsem.exchange.loading import store
from synsem.exchange.vector_files import write_vectors
from synsem.io.tsv import read_frame
from synsem.morphology.segmentation import read_splits
from synsem.papers.groups import Group
from synsem.papers.studies import modern

STEMS = ["".join(letters) for letters in itertools.product("bdfgk", "aeiou", "lmnpr")]
SUFFIXES = ("", "s", "ed", "ing")
HELD_OUT = STEMS[50::4]


@pytest.fixture
def files(tmp_path, saved):
    """The vectors, and a lexicon that lacks the held-out stems."""
    generator = np.random.default_rng(0)
    meanings, endings = generator.normal(size=(len(STEMS), 1, 48)), generator.normal(size=(1, len(SUFFIXES), 48))
    vectors = (meanings + endings).reshape(-1, 48) + generator.normal(3, 0.1, (len(STEMS) * len(SUFFIXES), 48))
    write_vectors([stem + suffix for stem in STEMS for suffix in SUFFIXES], vectors, tmp_path / "whole.bin")
    rows = (f"{stem}{suffix}\t{stem}\t{suffix}\n" for stem in STEMS if stem not in HELD_OUT for suffix in SUFFIXES[1:])
    return tmp_path / "whole.bin", saved("".join(rows), "lexicon.tsv")


def test_stems_that_the_lexicon_lacks_are_split_too(files):
    whole, model = synsem.load(files[0]), synsem.decompose(files[0], lexicon=files[1])
    for stem, other in itertools.pairwise(HELD_OUT):
        same_stem, same_suffix = (f"{stem}s", f"{stem}ed"), (f"{stem}s", f"{other}s")
        assert abs(whole.similarity(*same_stem) - whole.similarity(*same_suffix)) < 0.1
        assert model.similarity(*same_stem, "semantic") - model.similarity(*same_suffix, "semantic") > 0.3
        assert {word[:3] for word, _ in model.neighbours(f"{stem}ed", 3, "semantic")} == {stem}
        assert {word[3:] for word, _ in model.neighbours(f"{stem}ed", 10, "syntactic")} == {"ed"}
        assert model.analogy(other, f"{other}ing", stem, method="equation12")[0][0] == f"{stem}ing"


def test_the_command_stores_an_ordinary_model(files, run, tmp_path):
    out = tmp_path / "split"
    run("decompose", files[0], "--out", out, "--lexicon", files[1])
    model, in_memory = synsem.load(out, verify=True), synsem.decompose(synsem.load(files[0]), lexicon=files[1])
    assert np.array_equal(model.vectors, in_memory.vectors) and model.counts is None
    assert model.splits["bamed"] == ("bam", "ed") and model.embed("bam bamed").any()
    assert "bams\t" in run("neighbours", out, "bamed", "--space", "semantic", "-n", 3)
    run("plot", out, "bam", "bams", "ban", "bans", "--out", tmp_path / "words.png")
    assert "would replace" in run("decompose", out, "--out", out, status=1)


def test_the_command_reports_the_fit_on_held_out_pairs(files, run, tmp_path):
    printed = run("decompose", files[0], "--out", tmp_path / "split", "--lexicon", files[1], "--as", "json")
    semantic, syntactic = json.loads(printed)
    assert semantic["before"] < 70 and semantic["after"] > 95 and syntactic["after"] > 95
    assert semantic["held_out"] == semantic["pairs"] == 3 * (len(STEMS) - len(HELD_OUT))
    assert synsem.load(tmp_path / "split").info["decomposed"]["semantic_after"] == semantic["after"]


def random_vectors(files, dim):
    words = synsem.load(files[0]).words
    return synsem.Vectors(words, np.random.default_rng(dim).standard_normal((len(words), dim), np.float32))


@pytest.mark.parametrize("dim", [8, 200])  # with many dimensions, the maps fit their own pairs perfectly
def test_random_vectors_are_refused(files, tmp_path, dim):
    with pytest.raises(SynsemError, match="no grammar"):
        synsem.decompose(random_vectors(files, dim), tmp_path / "split", lexicon=files[1])
    assert not (tmp_path / "split").exists()


def test_the_workflows_split_is_made_however_poor_and_whatever_the_threads(files):
    model, results = random_vectors(files, 200), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            results.append(decomposed(model, read_splits(files[1])))
    assert results[0].vectors.tobytes() == results[1].vectors.tobytes()
    assert 40 < results[0].info["decomposed"]["syntactic_after"] < 60


def test_an_order_that_is_not_of_frequency_changes_nothing(files):
    whole = synsem.load(files[0])
    backwards = synsem.Vectors(whole.words[::-1], whole.vectors[::-1])
    first, second = (synsem.decompose(model, lexicon=files[1])[whole.words] for model in (whole, backwards))
    np.testing.assert_allclose(first @ first.T, second @ second.T, atol=1e-3)


def test_a_decomposed_model_splits_unknown_words_by_its_table(files, run, tmp_path):
    files[1].write_text(files[1].read_text() + "quoked\tquoke\ted\n")
    model = synsem.decompose(files[0], tmp_path / "split", lexicon=files[1])
    files[1].unlink()
    splits = run("split", "quoked", "wugs", "bams", "--model", tmp_path / "split")
    assert splits == "quoked\tquoke\ted\nwugs\twugs\t-NULL-\nbams\tbam\ts\n"
    store(model, tmp_path / "bare")
    assert "stored without its lexicon" in run("split", "quoked", "--model", tmp_path / "bare", status=1)


def test_a_stored_model_passes_on_its_counts_and_its_tokeniser(files, tmp_path):
    text = [synsem.load(files[0]).words] * 5
    (tmp_path / "text").write_text("\n".join(map(" ".join, text)))
    own = synsem.train("cbow", tmp_path / "text", dim=6, recipe="paper")
    own.vectors = synsem.load(files[0])[own.words][:, :6]
    model = synsem.decompose(own, tmp_path / "split", lexicon=files[1])
    assert np.array_equal(model.counts, own.counts) and model.info["tokeniser"] == own.info["tokeniser"]


def test_what_cannot_be_split_is_refused(files, cbsowm, clblm, saved, tmp_path):
    for model, options, message in [
        (files[0], {"lexicon": saved("bans\tban\ts\n")}, "Check that `language` and `lexicon` suit"),
        (files[0], {"lexcon": "learned"}, "Did you mean 'lexicon'"),
        (files[0], {"out": tmp_path}, "would replace"),
        (cbsowm, {}, "already has"),
        (clblm, {}, "has lemmas"),
    ]:
        with pytest.raises(SynsemError, match=message):
            synsem.decompose(model, **{"lexicon": "inflect"} | options)


def test_the_controls_drop_the_top_components_or_whiten(files):
    whole = synsem.load(files[0])
    dropped, whitened = (np.linalg.svd(one.vectors)[1] for one in controls(whole).values())
    points = whole.vectors / np.linalg.norm(whole.vectors, axis=1, keepdims=True)
    np.testing.assert_allclose(dropped, np.linalg.svd(points - points.mean(axis=0))[1][16:], rtol=1e-3)
    np.testing.assert_allclose(whitened[:40], 1, rtol=1e-3)


def test_the_modern_table_sets_the_split_beside_its_rivals(files, saved, tmp_path):
    questions = saved("".join(f"{stem}\t{stem}ed\n" for stem in HELD_OUT[:10]), "pairs.txt")
    rated = [(f"{a}s", f"{b}ed", 9 if a == b else 1) for a, b in itertools.product(HELD_OUT[:6], repeat=2)]
    ratings = saved("".join("{}\t{}\t{}\n".format(*row) for row in rated), "ratings.txt")
    bank = saved("".join(f"(T{suffix} {stem}{suffix})\n" for stem in STEMS for suffix in SUFFIXES), "bank.mrg")
    split_job(*files, questions, ratings, bank, tmp_path)
    group = Group("<mine>", [{"split": tmp_path}], outside_path="mine.vec")
    modern.build(modern.Needs([group], "table"), tmp_path / "out")
    values = read_frame(tmp_path / "out.tsv").set_index(["metric", "vectors"])["value"].sort_index()
    for metric in ("noun_verb", "pos"):
        own = values[metric]
        assert own["control"] == max(own["dropped"], own["whitened"])
        assert own["lead_over_control"] == pytest.approx(own["split"] - own["control"], abs=1e-3)
    assert values["pos", "lead_over_control"] > 10 and values["equation12", "split"] == 100
    assert r"| \<mine\> | 36 |" in (tmp_path / "out.md").read_text() and pd.notna(values["cosine", "whole"])
