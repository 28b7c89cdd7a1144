"""Folders, archives, compression and pipes, and what is skipped in them."""

import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys
import tarfile
import threading
import zipfile

import pytest

from synsem import SynsemError
from synsem.io.compression import zstd
from synsem.io.containers import is_about, list_files

FILES = {"a.txt": b"One two\n", "b/c.jsonl.gz": gzip.compress(b'{"text": "Three"}\n', mtime=0)}
LINES = ["one two", "three"]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


PACKED = {
    "zip": zipped(FILES),
    "tar": tarred(FILES),
    "tar.gz": gzip.compress(tarred(FILES)),
    "tar.bz2": bz2.compress(tarred(FILES)),
    "tar.xz": lzma.compress(tarred(FILES)),
    "tar.zst": zstd.compress(tarred(FILES)),
    "zst of two frames": zstd.compress(b"One two\n") + zstd.compress(b"Three"),
    "zip in a tar": tarred({"inner.zip": zipped(FILES)}),
}
STRAYS = {
    "README.pdf": b"%PDF-1.4\n1 0 obj << /Length 2 >>",
    "photo.jpg": b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01",
    "README.md": b"No",
    "metadata.csv": b"file,kind\na,text\nb,text\n",
    "exported.vec": b"1 2\nno 0.1 0.2\n",
    ".git/config": b"No",
    "__MACOSX/a.txt": b"No",
}


@pytest.mark.parametrize("kind", PACKED)
def test_an_archive_is_read_from_a_file_or_a_pipe(kind, saved, tmp_path, tokens):
    assert tokens(saved(PACKED[kind])) == LINES
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=(PACKED[kind],), daemon=True).start()
    assert tokens(pipe) == LINES


@pytest.mark.parametrize("kind", ["tar", "tar.gz", "tar.xz", "tar.zst"])
def test_an_archive_that_is_cut_short_is_refused(kind, saved, tokens):
    with pytest.raises(SynsemError, match="cannot be read.*fetch it again"):
        tokens(saved(PACKED[kind][: 515 if kind == "tar" else -5]))


def test_endless_layers_are_refused(saved, tokens):
    data = b"One"
    for _ in range(9):
        data = gzip.compress(data)
    with pytest.raises(SynsemError, match="over 8 layers"):
        tokens(saved(data))


def test_standard_input_and_paths_are_read_in_the_order_given(saved):
    command = [sys.executable, "-m", "synsem", "tokenise", saved("Last", "z"), "-", saved("First", "a")]
    assert subprocess.check_output(command, input=PACKED["zip"]) == b"last\none two\nthree\nfirst\n"


def test_a_command_does_not_read_its_own_output(saved, tmp_path):
    saved("One " * 9000, "a.txt")
    with (tmp_path / "tokens.txt").open("wb") as out:
        subprocess.run([sys.executable, "-m", "synsem", "tokenise", tmp_path], stdout=out, check=True)
    assert len((tmp_path / "tokens.txt").read_text().split()) == 9000


@pytest.mark.parametrize("encoding", [None, "cp1251"])
@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_what_is_not_corpus_is_skipped_and_named_once(pack, encoding, saved, tmp_path, tokens, caplog):
    files = FILES | STRAYS
    for name, content in {"all": pack(files)}.items() if pack else files.items():
        saved(content, f"texts/{name}")
    assert tokens(tmp_path / "texts", encoding=encoding) == LINES
    (warning,) = caplog.messages
    assert all(name.partition("/")[0] in warning for name in STRAYS)


def test_a_readme_is_read_when_it_is_named(saved, tokens):
    assert tokens(saved("One", "README")) == ["one"]


def test_models_and_results_are_never_corpus(saved, tmp_path, tokens):
    own = ["model/model.json", "model/vectors.npy", "results/table1.md", "resources/downloads/a", ".snakemake/log"]
    for name in own:
        saved("No", name)
    kept = [saved("One", "papers/results/a.txt"), saved("Two", "resources/b.txt")]
    assert list_files(tmp_path) == kept
    for name in ("model", "results"):
        with pytest.raises(SynsemError, match="that synsem wrote"):
            tokens(tmp_path / name)


def test_a_linked_folder_is_read_once(saved, tmp_path, tokens):
    saved("One", "texts/a/1.txt")
    saved("Two", "elsewhere/2.txt")
    for name, target in {"a/up": "..", "b": "a", "c": "../elsewhere", "d": "c", "top": "..", "gone": "x"}.items():
        (tmp_path / "texts" / name).symlink_to(target)
    assert tokens(tmp_path / "texts") == ["one", "two"]


@pytest.mark.parametrize("name", ["texts/README_first.txt", "a.zip:LICENSE-MIT", "a.zip:doc/Licence.txt", "COPYING"])
def test_a_file_about_the_data_is_known_by_its_name(name):
    assert is_about(name)


@pytest.mark.parametrize("name", ["licence-to-fish.txt", "citation-styles.txt", "readme/otters.txt", "already-me.txt"])
def test_a_text_with_a_like_name_is_data(name):
    assert not is_about(name)
