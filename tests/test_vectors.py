import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import synsem
from synsem import SynsemError, UnknownWordError
from synsem.exchange.vector_files import write_vectors
from synsem.storage.manifest import FORMAT


def test_loading_maps_the_vectors_and_imports_nothing_heavy(cbsowm):
    code = (
        "import sys, psutil, synsem; v = synsem.load(sys.argv[1]); v.neighbours('dog');"
        "mapped = sys.platform != 'linux' or 'vectors.npy' in str(psutil.Process().memory_maps());"
        "print(mapped, {'numba', 'snakemake', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, cbsowm], text=True) == "True set()\n"


def test_the_two_spaces(cbsowm):
    vectors = synsem.load(cbsowm)
    assert {word for word, _ in vectors.neighbours("Walked", 2, "semantic")} == {"walks", "walking"}
    assert all(word.endswith("ed") for word, _ in vectors.neighbours("walked", 3, "syntactic"))
    assert vectors.analogy("walks", "walked", "paints", method="equation12")[0][0] == "painted"
    assert vectors.to_pandas("syntactic").loc["dog"].tolist() == vectors["dog"][16:].tolist()


def test_to_gensim_says_what_to_install(cbsowm, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(SynsemError, match="pip install gensim"):
        synsem.load(cbsowm).to_gensim()


def test_queries_agree_with_gensim(cbsowm):
    pytest.importorskip("gensim")
    vectors = synsem.load(cbsowm)
    keyed, words = vectors.to_gensim(), {"positive": ["dogs", "king"], "negative": ["dog"], "topn": 3}
    assert dict(vectors.neighbours("dog", 3)) == pytest.approx(dict(keyed.most_similar("dog", topn=3)), abs=1e-5)
    assert dict(vectors.analogy("dog", "dogs", "king", 3)) == pytest.approx(dict(keyed.most_similar(**words)), abs=1e-5)
    assert dict(vectors.analogy("dog", "dogs", "king", 3, "3cosmul")) == pytest.approx(
        dict(keyed.most_similar_cosmul(**words)), abs=1e-4
    )


def test_an_unknown_word_has_close_matches_and_may_be_built(cbsowm):
    vectors = synsem.load(cbsowm)
    with pytest.raises(UnknownWordError, match="Close matches: horse") as error:
        vectors["horze"]
    assert isinstance(error.value, KeyError)
    with pytest.raises(UnknownWordError, match="build=True"):
        vectors["dogged"]
    built = vectors.vector("dogged", build=True)
    assert built[:16].tolist() == vectors.vector("dog", "semantic").tolist()
    assert vectors.neighbours(built[16:], 1, "syntactic")[0][0].endswith("ed")


def test_a_prefixed_or_tagged_entry_is_suggested(saved):
    model = synsem.load(saved("/c/fr/théière 1 0\nspoon_NOUN 0 1\n"))
    for word, entry in (("théière", "/c/fr/théière"), ("Spoon", "spoon_NOUN"), ("/c/fr/théire", "/c/fr/théière")):
        with pytest.raises(UnknownWordError, match=f"'{word}'. Close matches: {entry}"):
            model.neighbours(word)


def test_what_is_no_word_or_model_is_named(cbsowm):
    model = synsem.load(cbsowm)
    assert None not in model and 0 not in model
    for wrong in (lambda: model[0], lambda: model[None], lambda: model[[1.5]], lambda: synsem.evaluate(None, "pos")):
        with pytest.raises(SynsemError, match="as a string|not a path"):
            wrong()


def test_paths_may_start_at_the_home_folder(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved("cup 1 0\nmug 1 1\npan 0 1\n", "a.vec"), saved("cup mug 3\ncup pan 1\n", "rated")
    assert synsem.evaluate("~/a.vec", similarity="~/rated")["value"].tolist() == [pytest.approx(1)]


def test_the_vectors_of_an_archive_are_found_among_its_notes(tmp_path):
    with zipfile.ZipFile(tmp_path / "7.zip", "w") as archive:
        for name, text in {"LICENSE": "Free.", "meta.json": "{}", "a/model.txt": "1 2\ntea 1 2\n"}.items():
            archive.writestr(name, text)
    assert synsem.load(tmp_path / "7.zip").words == ["tea"]


def test_composition_follows_table_2(clblm):
    vectors, m = synsem.load(clblm), np.load(clblm / "composition.npy")
    old, king, visit, poet = (vectors[word] for word in ("old_JJ", "king_NN", "visit_VB", "poet_NN"))
    expected = {
        "old king": m[0, 0] * old + m[0, 1] * king,
        "poet king": m[1, 0] * poet + m[1, 1] * king,
        "visited poet": m[2, 0] * visit + m[2, 2] * poet,
        "king visit poet": m[2, 0] * visit + m[2, 1] * king + m[2, 2] * poet,
    }
    for phrase, total in expected.items():
        np.testing.assert_allclose(vectors.compose(phrase), np.tanh(total), atol=1e-6)
    with pytest.raises(SynsemError, match="no semantic space"):
        vectors.neighbours("old king", space="semantic")


def test_a_tuple_counts_the_times_that_it_is_trained(saved):
    def sentence(subject):
        rows = [(subject, "NN", 2, "nsubj"), ("eat", "VB", 0, "ROOT"), ("rice", "NN", 2, "dobj")]
        rows += [("at", "IN", 2, "prep"), ("inn", "NN", 4, "pobj")]
        line = "{0}\t{1}\t{1}\t_\t{2}\t_\t{3}\t{4}\t_\t_\n"
        return "".join(line.format(number, *row) for number, row in enumerate(rows, 1)) + "\n"

    trees = saved("".join(map(sentence, ["king"] * 5 + ["poet", "monk"])), "inns.conllu")
    vectors = synsem.train("pas-clblm", trees, dim=8, composition="tuples", tuples=2, recipe="paper")
    counts = {entry: count for entry, count in zip(vectors.words, vectors.counts, strict=True) if " " in entry}
    assert counts == {"king_NN eat_VB rice_NN": 5, "eat_VB rice_NN": 2}


def test_frequent_tuples_are_words(trees):
    vectors = synsem.train("pas-clblm", trees, dim=8, composition="tuples", recipe="paper")
    assert {"old_JJ king_NN", "king_NN visit_VB poet_NN"} <= set(vectors.words)
    assert "visit_VB poet_NN" not in vectors.words, "it always has a listed subject, so it is never trained"
    assert vectors.compose("old king").tolist() == vectors["old_JJ king_NN"].tolist()
    assert "old_JJ king_NN" not in dict(vectors.neighbours("old king"))


@pytest.mark.parametrize("name", ["out.vec", "out.bin"])
def test_exports_go_both_ways_with_gensim(tmp_path, name):
    vectors = synsem.train("cbow", [["heavy rain", "null", "nan", '"', "café"]] * 9, dim=7, subsample=0, recipe="paper")
    write_vectors(vectors.words, vectors.vectors, tmp_path / name)
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        tmp_path / name, binary=name.endswith("bin")
    )
    assert keyed.index_to_key == ['"', "café", "heavy_rain", "nan", "null"]
    assert np.array_equal(keyed.vectors, vectors.vectors)
    keyed.save_word2vec_format(tmp_path / "theirs", binary=name.endswith("bin"))
    keyed.save_word2vec_format(tmp_path / "glove.txt.gz", write_header=False)
    for file in (name, "theirs", "glove.txt.gz"):
        back = synsem.load(tmp_path / file)
        assert back.words == keyed.index_to_key and np.array_equal(back.vectors, keyed.vectors)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"3 2\na 1 2\nb 3", "promises 3 vectors and stops within row 2"),
        (b"3 2\na " + bytes(8) + b"b " + bytes(3), "promises 3 vectors and stops within row 2"),
        (b"2 3\na 1 2\nb 3 4 5 6 7\nc 1\n", "line 2"),
        (b"a 1 nan\n", "'a' is not finite"),
        (b"Some prose, not vectors.", "line 1"),
        (b"\x01\x16O/\x0c\x00\x00\x00", "is not word2vec"),
        (b"\xba\x16O/\x0c\x00\x00\x00", "fastText model that is cut short"),
        (b"\x80\x04\x95gensim.models", "gensim's .kv.*save_word2vec_format"),
    ],
)
def test_foreign_files_are_named(tmp_path, data, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(SynsemError, match=message):
        synsem.load(tmp_path / "file")


def test_foreign_half_written_and_newer_models_are_named(cbsowm, tmp_path):
    with pytest.raises(SynsemError, match="not a synsem model"):
        synsem.load(tmp_path)
    copy = shutil.copytree(cbsowm, tmp_path / "copy")
    (copy / "vectors.npy").write_bytes((cbsowm / "vectors.npy").read_bytes()[:-8])
    with pytest.raises(SynsemError, match="vectors.npy is missing, cut short"):
        synsem.load(copy)
    (copy / "model.json").write_text(json.dumps({"format": 99, "files": {}}))
    with pytest.raises(SynsemError, match="format 99.*Upgrade"):
        synsem.load(copy)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_models_stored_in_each_format_open_whole(version):
    folder = Path(__file__).parent / "stored" / f"format-{version}"
    words, phrases = synsem.load(folder / "cbsowm", verify=True), synsem.load(folder / "pas-clblm", verify=True)
    expected = json.loads((folder / "expected.json").read_text())
    assert words.info["format"] == phrases.info["format"] == version
    assert words.vector("dogs", "syntactic").tolist() == pytest.approx(expected["dogs"])
    assert words.vector("dogged", build=True).tolist() == pytest.approx(expected["dogged"])
    assert phrases.compose("king visited poet").tolist() == pytest.approx(expected["king visited poet"], abs=1e-6)
    if version > 1:
        assert phrases.plausibility("visit", "king", "poet") == pytest.approx(expected["plausibility"], abs=1e-6)
