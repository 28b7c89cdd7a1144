"""The one writer: nothing is half written, and nothing of the user's is lost."""

import json
import multiprocessing
import os
import pickle
import shutil
import stat
import tempfile
from pathlib import Path

import joblib
import numpy as np
import pytest

import synsem
from synsem import SynsemError
from synsem.common.digests import digest_file
from synsem.exchange.loading import store, vectors_checksum
from synsem.io.files import replacing
from synsem.models import loop
from synsem.storage.stored import check_destination
from synsem.storage.work_folder import work_folder

STORED = Path(__file__).parent / "stored"


def test_two_writers_of_one_file_each_publish_a_whole_draft(tmp_path):
    with replacing(tmp_path / "rows") as slow:
        slow.write_text("slow")
        with replacing(tmp_path / "rows") as quick:
            quick.write_text("quick")
        assert (tmp_path / "rows").read_text() == "quick"
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("rows", "slow")]


def test_a_failure_leaves_the_old_file_and_no_draft(saved, tmp_path):
    with pytest.raises(KeyError), replacing(old := saved("old")) as draft:
        draft.write_text("new")
        raise KeyError
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


@pytest.mark.parametrize("out", ["texts/a", "link", "texts"])
def test_an_input_is_never_replaced(saved, tmp_path, out):
    (tmp_path / "link").symlink_to(read := saved("mine", "texts/a"))
    with pytest.raises(SynsemError, match="which is being read"), replacing(tmp_path / out, inputs=[read]):
        pass


def test_what_lies_in_the_way_is_judged_at_the_moment_of_replacing(saved, tmp_path):
    def refuse(path):
        raise SynsemError("It must stay.")

    with pytest.raises(SynsemError, match="must stay"), replacing(tmp_path / "rows", check=refuse) as draft:
        draft.write_text("ours")
        theirs = saved("theirs", "rows")
    assert theirs.read_text() == "theirs"


@pytest.mark.parametrize("earlier_model", [False, True])
def test_a_file_put_in_the_folder_during_training_is_kept(text, saved, tmp_path, monkeypatch, earlier_model):
    if earlier_model:
        synsem.train("cbom", text, tmp_path / "model", dim=4, lexicon="inflect", recipe="paper")
    monkeypatch.setattr(loop, "_report", lambda *_: saved("my notes", "model/notes/today.txt"))
    model = synsem.train("cbow", text, tmp_path / "model", dim=6, recipe="paper")
    kept = {file.name for file in (tmp_path / "model").iterdir()}
    assert kept == {"model.json", "notes", *model.info["files"]} and model.vectors.shape[1] == 6
    assert (tmp_path / "model/notes/today.txt").read_text() == "my notes"
    assert [file.name for file in tmp_path.iterdir()] == ["model"]


def test_a_users_file_with_the_name_of_a_models_file_is_kept(text, saved, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_report", lambda *_: saved("mine", "model/loss.tsv"))
    with pytest.raises(SynsemError, match="loss.tsv is not a file that synsem wrote"):
        synsem.train("cbow", text, tmp_path / "model", dim=6, recipe="paper")
    assert (tmp_path / "model/loss.tsv").read_text() == "mine"


def invented(seed=0):
    vectors = np.random.default_rng(seed).standard_normal((30, 4), np.float32)
    return synsem.Vectors([f"w{row}" for row in range(30)], vectors)


@pytest.mark.parametrize(
    "manifest",
    [
        {"files": ["net.pt"]},
        {"format": 1, "files": {"net.pt": 7}},
        {"format": "layers", "semantic_dim": None, "files": {"net.pt": 7, "vectors.npy": 1, "vocabulary.tsv": 1}},
        ["files"],
    ],
)
def test_another_tools_folder_is_not_taken_for_a_model(manifest, text, saved, tmp_path):
    saved(json.dumps(manifest), "theirs/model.json")
    weights = saved("weights", "theirs/net.pt")
    with pytest.raises(SynsemError, match="something other than a model"):
        synsem.train("cbow", text, weights.parent)
    assert sorted(os.listdir(weights.parent)) == ["model.json", "net.pt"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_of_each_format_is_replaced(version, tmp_path):
    out = shutil.copytree(STORED / f"format-{version}/cbsowm", tmp_path / "model")
    check_destination(out)
    store(invented(), out)
    assert sorted(os.listdir(out)) == ["model.json", "vectors.npy", "vocabulary.tsv"]


def test_outputs_keep_their_permissions(run, tmp_path):
    model, export = tmp_path / "model", tmp_path / "out.vec"
    model.mkdir(0o700)
    store(invented(), model)
    run("export", model, export)
    modes = {model: 0o700, model / "vectors.npy": 0o640, export: 0o600}
    for path in (model / "vectors.npy", export):
        path.chmod(modes[path])
    store(invented(1), model)
    run("export", model, export)
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in modes} == modes


def test_the_working_folder_is_filled_and_not_moved(tmp_path, monkeypatch):
    (tmp_path / "disk/lost+found").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "disk")
    for seed in (0, 1):
        with work_folder("."):
            store(invented(seed), ".")
        assert np.array_equal(synsem.load(".").vectors, invented(seed).vectors)
    assert os.path.samefile(".", tmp_path / "disk")


@pytest.mark.parametrize("fault", ["is a file", "read-only", "device or a pipe", "symbolic links"])
def test_a_destination_that_cannot_work_is_refused_before_anything_is_read(fault, run, tmp_path, monkeypatch):
    absent = tmp_path / "absent"
    commands = {
        "model": ["train", "cbow", absent, "--out"],
        "split": ["decompose", absent, "--out"],
        "a.vec": ["export", absent],
        "a.npy": ["embed", absent, absent, "--out"],
        "a.png": ["plot", absent, "dog", "cat", "--out"],
    }
    for name, command in commands.items():
        out = tmp_path / name
        if fault == "is a file":
            out.touch()
            out = out / name
        elif fault == "read-only":
            out.touch()
            monkeypatch.setattr(os, "access", lambda *_, **__: False)  # root may write anywhere
        elif fault == "device or a pipe":
            os.mkfifo(out)
        elif name != "model":
            out.symlink_to(name)
        else:
            continue
        assert fault in run(*command, out, status=1)


def test_a_draft_is_flushed_through_a_handle_that_can_write(tmp_path, monkeypatch):
    """Windows refuses any other."""
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.write(descriptor, b"")))
    with replacing(tmp_path / "folder", folder=True) as draft:
        (draft / "inner").mkdir()
        (draft / "inner/file").write_text("text")
    assert flushed == [0]


def test_a_second_writer_of_a_folder_is_refused(tmp_path):
    with replacing(tmp_path / "out", folder=True) as draft:
        (draft / "file").write_text("first")
        with pytest.raises(SynsemError, match="Another process"), replacing(tmp_path / "out", folder=True):
            pass
    assert (tmp_path / "out/file").read_text() == "first"


def test_a_new_link_replaces_an_old_link_and_not_its_file(saved, tmp_path):
    files = saved("first", "first"), saved("second", "second")
    for file in files:
        with replacing(tmp_path / "link") as draft:
            draft.symlink_to(file)
    assert [path.read_text() for path in (*files, tmp_path / "link")] == ["first", "second", "second"]


def test_joblibs_workers_get_the_model_that_is_in_memory(tmp_path):
    out = shutil.copytree(STORED / "format-2/pas-clblm", tmp_path / "model")
    model = synsem.load(out)
    vectorizer = synsem.Vectorizer(out).fit()
    store(invented(), out)
    sent = [model, vectorizer, model.vectors[3:]]
    jobs = joblib.Parallel(2, backend="multiprocessing")(joblib.delayed(pickle.dumps)(item) for item in sent)
    their_model, their_vectorizer, their_rows = map(pickle.loads, jobs)
    assert their_model.neighbours("king") == their_vectorizer.vectors_.neighbours("king") == model.neighbours("king")
    assert their_model.plausibility("visit", "king") == model.plausibility("visit", "king")
    assert np.array_equal(their_rows, model.vectors[3:])


def test_an_unpacked_zip_leaves_nothing_behind(run, tmp_path, monkeypatch):
    run("export", STORED / "format-1/cbsowm", tmp_path / "a.zip")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    model = synsem.load(tmp_path / "a.zip")
    worker = multiprocessing.get_context("fork").Process(target=synsem.load, args=[tmp_path / "a.zip"])
    worker.start()
    worker.join()
    assert worker.exitcode == 0 and os.listdir(tmp_path / "temporary") == []
    assert vectors_checksum(model) == digest_file(STORED / "format-1/cbsowm/vectors.npy")


@pytest.mark.parametrize("edit", [{"semantic_dim": 2}, {"language": "de"}, {"lowercase": False}, {}])
def test_an_edited_manifest_is_damage(edit, run, tmp_path):
    store(invented(), tmp_path)
    manifest = json.loads((tmp_path / "model.json").read_text())
    (tmp_path / "model.json").write_text(json.dumps(manifest | edit, indent=7))
    expected = "model.json is damaged" if edit else "checksums\tmatch\n"
    assert expected in run("info", tmp_path, status=1 if edit else 0)


@pytest.mark.parametrize("name", ["format-1/cbsowm", "format-2/cbsowm", "format-2/pas-clblm"])
def test_an_early_manifest_must_agree_with_itself(name, run, tmp_path):
    file = shutil.copytree(STORED / name, tmp_path / "model") / "model.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"semantic_dim": 2}))
    assert "semantic_dim is 2" in run("info", file.parent, status=1)
