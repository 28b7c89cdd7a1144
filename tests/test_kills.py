"""A write that is killed at any moment leaves a whole output, old or new, and harms no file of the user's."""

import errno
import itertools
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import click
import numpy as np
import pytest

import synsem
from synsem import SynsemError
from synsem.cli.main import main
from synsem.exchange.loading import store
from synsem.io.files import check_output, replacing
from synsem.storage.work_folder import work_folder

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

CHANGES = {"os.rename", "os.link", "os.symlink", "os.remove", "os.rmdir", "os.mkdir", "os.chmod"}
FAILED = 255
KILLS = 3  # for each kind of write and of destination
STEMS = ["".join(letters) for letters in itertools.product("bdfgk", "aeiou")]


def run_until(action, fatal_call=None):
    """Run in a child that is killed before its Nth change to the file system. Without N, count the changes."""
    child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status != FAILED
        return status
    calls = itertools.count()

    def audit(event, arguments):
        opens_to_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (event in CHANGES or opens_to_write) and next(calls) == fatal_call:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(audit)
        action()
        os._exit(min(next(calls), FAILED - 1))
    finally:
        os._exit(FAILED)


def visible(folder):
    """The content of each file that a reader finds, outside hidden folders."""
    found = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in files if not name.startswith(".")):
            if path.is_file():
                found[str(path.relative_to(folder))] = path.read_bytes()
    return found


def everything(folder):
    return {(str(path.relative_to(folder)), path.is_symlink()) for path in folder.rglob("*")}


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_folder_is_old_or_new_at_every_moment(tmp_path, monkeypatch, has_links):
    old, new = {"a": "old a", "gone/b": "old b"}, {"a": "new a", "come/c": "new c"}
    theirs = {"notes/today": "mine"}
    states = [{name: text.encode() for name, text in (files | theirs).items()} for files in (old, new)]
    out = tmp_path / "out"

    def write():
        with replacing(out, folder=True, ours=lambda _: {"a", "gone", "come"}) as draft:
            fill(draft, new)

    def no_link(*_):
        raise OSError(errno.EPERM, "This file system has no links")

    if not has_links:
        monkeypatch.setattr(os, "link", no_link)
    fill(out, old | theirs)
    outcomes = set()
    for moment in range(run_until(write)):
        shutil.rmtree(out)
        fill(out, old | theirs)
        assert run_until(write, moment) == -signal.SIGKILL
        found = visible(out)
        assert found in states if has_links else any(found.items() <= state.items() for state in states)
        assert (out / "notes/today").read_text() == "mine"
        check_output(out)
        outcome = states.index(visible(out))
        outcomes.add(outcome)
        assert set(os.listdir(out)) == {"a", "notes", ("gone", "come")[outcome]}
        assert not any(is_link for _, is_link in everything(tmp_path))
    assert outcomes == {0, 1}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Two small models that differ in their words and their vectors, with a text and a lexicon."""
    folder = tmp_path_factory.mktemp("sources")
    for seed, name in enumerate(("old", "new")):
        words = [stem + suffix for stem in STEMS[seed:] for suffix in ("", "s")]
        generator = np.random.default_rng(seed)
        vectors = generator.standard_normal((len(words) // 2, 6), np.float32).repeat(2, axis=0)
        vectors[1::2] += generator.standard_normal(6, np.float32)  # the plural, which `decompose` must find
        store(synsem.Vectors(words, vectors), folder / name)
    fill(folder, {"text.txt": "be bi\nbos\n", "lexicon.tsv": "".join(f"{stem}s\t{stem}\ts\n" for stem in STEMS)})
    return folder


def command(*arguments):
    main(list(map(str, arguments)), standalone_mode=False)


def write_model(model, out):
    with work_folder(out):
        store(synsem.load(model), out)


WRITES = {
    "model": write_model,
    "model.zip": lambda model, out: command("export", model, out),
    "vectors.vec": lambda model, out: command("export", model, out),
    "projector.tsv": lambda model, out: command("export", model, out),
    "library": lambda model, out: command("export", model, out, "--format", "model2vec"),
    "rows.npy": lambda model, out: command("embed", model, model.with_name("text.txt"), "--out", out),
    "picture.svg": lambda model, out: command("plot", model, "be", "bi", "bo", "--out", out),
    "decomposed": lambda model, out: synsem.decompose(model, out, lexicon=model.with_name("lexicon.tsv")),
}


@pytest.mark.usefixtures("run")  # it restores the logger
@pytest.mark.parametrize("name", WRITES)
def test_each_kind_of_write_survives_a_kill(name, sources, tmp_path):
    if name == "library":
        pytest.importorskip("tokenizers")
    generator = random.Random(name)
    is_folder = "." not in name
    place, template = tmp_path / "place", tmp_path / "template"

    def write(source="new", folder=place):
        WRITES[name](sources / source, folder / name)

    def write_unless_refused():
        try:
            write()
        except (SynsemError, click.ClickException):
            assert destination == "foreign"

    def restore():
        shutil.rmtree(place, ignore_errors=True)
        shutil.copytree(template, place, symlinks=True)

    for destination in ("new", "old", "linked", "foreign"):
        shutil.rmtree(template, ignore_errors=True)
        fill(template, {"notes.txt": "mine"})
        if destination == "foreign":
            fill(template, {f"{name}/model.json" if is_folder else name: '{"files": ["model.json"]}'})
        if destination in ("old", "linked"):
            write("old", template)
            if is_folder:
                fill(template, {f"{name}/card/README.md": "mine"})
        if destination == "linked":
            (template / "elsewhere").mkdir()
            (template / name).rename(template / "elsewhere" / name)
            (template / name).symlink_to(f"elsewhere/{name}")

        restore()
        before = visible(place)
        call_count = run_until(write_unless_refused)
        after, tidy = visible(place), everything(place)
        assert (after == before) == (destination == "foreign")
        assert {path for path, content in before.items() if content == b"mine"} <= set(after)
        assert (place / name).is_symlink() == (destination == "linked")

        for moment in generator.sample(range(call_count), min(KILLS, call_count)):
            restore()
            run_until(write_unless_refused, moment)
            assert visible(place) in (before, after), (destination, moment)
        write_unless_refused()
        assert visible(place) == after and everything(place) == tidy, destination
