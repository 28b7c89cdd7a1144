"""A model as one zip file, and as a folder for model2vec, sentence-transformers and spaCy."""

import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import synsem
from synsem.common.norms import unit
from synsem.exchange.library_folders import write_folder
from synsem.text.tokenisers import tokenise

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("name", ["format-1/cbsowm", "format-1/pas-clblm", "format-2/cbsowm", "format-2/pas-clblm"])
def test_a_zip_opens_as_its_folder_does_and_has_no_training_state(run, tmp_path, name):
    for source, out in ((STORED / name, "a.zip"), (STORED / name, "b.zip"), (tmp_path / "a.zip", "b.zip")):
        run("export", source, tmp_path / out)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    kept = {file.name for file in (STORED / name).iterdir() if not file.name.startswith("state-")}
    assert set(zipfile.ZipFile(tmp_path / "a.zip").namelist()) == kept
    model, zipped = synsem.load(STORED / name), synsem.load(tmp_path / "a.zip", verify=True)
    assert np.array_equal(zipped.embed([model.words[:5]]), model.embed([model.words[:5]]))
    assert run("neighbours", tmp_path / "a.zip", "dog") == run("neighbours", STORED / name, "dog")


def test_a_zip_splits_words_and_continues_training(run, cbsowm, text, tmp_path):
    run("export", cbsowm, zipped := tmp_path / "a.zip")
    assert run("split", "swimmers", "--model", zipped) == run("split", "swimmers", "--model", cbsowm)
    run("train", "cbsowm", text, "--max-words", 200, "--start-from", zipped, "--out", tmp_path / "later")
    assert synsem.load(tmp_path / "later").info["start_from"]["name"] == "a.zip"


def test_a_zipped_folder_opens_and_a_damaged_zip_is_named(run, cbsowm, tmp_path):
    mine = shutil.make_archive(tmp_path / "mine", "zip", cbsowm.parent, cbsowm.name)
    assert synsem.load(mine).words == synsem.load(cbsowm).words
    assert "left as it is" in run("export", cbsowm, mine, status=1)
    run("export", cbsowm, path := tmp_path / "a.zip")
    whole = path.read_bytes()
    place = whole.index(synsem.load(cbsowm)["dog"].tobytes())
    for damaged in (whole[:place], whole[:place] + bytes(8) + whole[place + 8 :]):
        path.write_bytes(damaged)
        assert str(path) in (message := run("info", path, status=1)) and "cannot be read" in message


def test_what_cannot_be_exported_is_refused(run, cbsowm, clblm, saved, tmp_path, monkeypatch):
    out = tmp_path / "out"
    assert "Export it as .bin" in run("export", saved("dog 1 0.5\ncat 0.5 1\n", "a.vec"), f"{out}.zip", status=1)
    assert "Leave out --space" in run("export", cbsowm, f"{out}.zip", "--space", "semantic", status=2)
    assert "Give --format" in run("export", cbsowm, f"{out}.vec", "--no-weighted", status=2)
    for format in ("model2vec", "spacy"):
        assert "writes a folder" in run("export", cbsowm, f"{out}.zip", "--format", format, status=2)
        assert "tagged lemmas" in run("export", clblm, out, "--format", format, status=1)
        assert "left as it is" in run("export", cbsowm, tmp_path, "--format", format, status=1)
        with pytest.raises(synsem.SynsemError, match="words of Chinese"):
            write_folder(invented(["河"], tokeniser="unicode", language="zh"), format, None, True, out, [])
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert "pip install '.[spacy]'" in run("export", cbsowm, out, "--format", "spacy", status=1)
    assert not out.exists()


def invented(words, **info):
    words = list(dict.fromkeys(words))
    vectors = np.random.default_rng(0).standard_normal((len(words), 16), np.float32)
    return synsem.Vectors(words, vectors, info)


def of_text(text, tokeniser="unicode", lowercase=True, language=None):
    words = tokenise(text, tokeniser, lowercase, language).decode().split()
    return invented(words, tokeniser=tokeniser, lowercase=lowercase, language=language)


CASES = {
    "english": (
        of_text("the otter otter's den s isn't fine 12"),
        ["The den’s OTTER isn’t ﬁne™ (12).", "‘otter's’ de\xadn"],
    ),
    "addresses": (
        of_text("see new_york new york or org never"),
        ["See new_york (https://new.org/york) or _never_", "york_new www.see.org or.org/see never+or@york.org see"],
    ),
    "cased": (of_text("Rose rose Paris to", lowercase=False), ["Rose to paris", "rose To PARIS"]),
    "text8": (of_text("caf in 1907 don t", "text8"), ["Café in 1790!", "Don't_in9"]),
    "whitespace": (of_text("c++ a.b , c", "whitespace"), ["C++ ,\ta.b", "c c++"]),
    "czech": (of_text("kůň žere řepu", language="cs"), ["KŮŇ z\u030cere „Řepu“"]),
    "korean": (of_text("강이 깊다 강", language="ko"), ["강이 깊다.", "강, 강이"]),
    "turkish": (of_text("ırmak ince", language="tr"), ["IRMAK İnce", "Irmak"]),
    "greek": (of_text("οδός μία", language="el"), ["ΜΊΑ ΟΔΌΣ"]),
    "french": (of_text("l'eau aujourd'hui", language="fr"), ["L’eau, aujourd’hui"]),
    "outside": (
        invented(["do", "n't", "New_York", "new", "U.S.", ",", "河", "河水"]),
        ["Don't, New York u.s.", "河水河"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_exported_tokeniser_and_rows_give_what_embed_does(case, tmp_path):
    tokenizers, safetensors = pytest.importorskip("tokenizers"), pytest.importorskip("safetensors.numpy")
    model, texts = CASES[case]
    write_folder(model, "model2vec", None, True, tmp_path, [])
    tokeniser = tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    rows = safetensors.load_file(tmp_path / "model.safetensors")["embeddings"]
    for text in texts:
        assert unit(rows[tokeniser.encode(text).ids].sum(axis=0)) == pytest.approx(unit(model.embed(text)), abs=1e-5)


@pytest.mark.system
def test_model2vec_and_sentence_transformers_load_the_export(run, text, tmp_path):
    model2vec, transformers = pytest.importorskip("model2vec"), pytest.importorskip("sentence_transformers")
    model = synsem.train("cbsowm", text, tmp_path / "model", dim=8, subsample=0, lexicon="inflect", recipe="paper")
    texts, out = ["The old King talked.", "DOGS, cats", "dog " * 600 + "king " * 600], tmp_path / "out"
    for weighted in (False, True):
        run("export", tmp_path / "model", out, "--format", "model2vec", "--weighted" if weighted else "--no-weighted")
        loaded = model2vec.StaticModel.from_pretrained(out), transformers.SentenceTransformer(str(out), device="cpu")
        for library in loaded:
            assert library.encode(texts) == pytest.approx(unit(model.embed(texts, weighted=weighted)), abs=1e-4)
    for library in loaded:
        one, other, blank = library.encode(["dog brandish", "dog 4071", ""])
        assert one @ other < 0.99 and not blank.any()


@pytest.mark.system
def test_spacy_finds_capitalised_words(run, cbsowm, tmp_path):
    spacy, model = pytest.importorskip("spacy"), synsem.load(cbsowm)
    run("export", cbsowm, tmp_path, "--format", "spacy")
    text = spacy.load(tmp_path)("The old KING talked.")
    mean = model.embedder(None, weighted=True, whitened=False).embed(text.text)
    assert unit(text.vector) == pytest.approx(unit(mean), abs=1e-5)
    vocabulary = spacy.load(tmp_path).vocab
    keys, _, _ = vocabulary.vectors.most_similar(model.matrix("semantic")[:5].copy(), n=4)
    assert {vocabulary.strings[key] for key in keys.ravel()} <= set(model.words)
    (tmp_path / "notes.txt").write_text("Mine")
    run("export", cbsowm, tmp_path, "--format", "spacy", "--no-weighted", "--space", "full")
    assert np.array_equal(spacy.load(tmp_path)("King")[0].vector, model["king"]) and (tmp_path / "notes.txt").exists()
    for case, words in (("turkish", "İnce Irmak"), ("korean", "강이 깊다"), ("cased", "PARIS To")):
        write_folder(CASES[case][0], "spacy", None, True, tmp_path, [])
        assert [word.has_vector for word in spacy.load(tmp_path)(words)] == [True, True]
