import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from invented import invented_text, invented_trees
from loopback import Server
from parser_fixtures import spacy_model, stanza_model, treebank  # noqa: F401

import synsem
from synsem.cli.main import main
from synsem.corpus.encode import encode_text
from synsem.corpus.store import Corpus

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "invented text.txt"
    path.write_text(invented_text(8000))
    return path


@pytest.fixture(scope="session")
def trees(tmp_path_factory):
    path = tmp_path_factory.mktemp("trees") / "invented.conllu"
    path.write_text(invented_trees(3000))
    return path


@pytest.fixture(scope="session")
def corpus(text, tmp_path_factory):
    return Corpus(encode_text(text, tmp_path_factory.mktemp("corpus"), "invented"))


@pytest.fixture(scope="session")
def cbsowm(text, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "cbsowm"
    synsem.train("cbsowm", text, out, dim=24, epochs=3, subsample=0, tie=5, lexicon="inflect", recipe="paper")
    return out


@pytest.fixture(scope="session")
def clblm(trees, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "clblm"
    synsem.train("pas-clblm", trees, out, dim=12, recipe="paper")
    return out


@pytest.fixture
def run(monkeypatch):
    """Runs the command line in this process, and returns what it printed."""
    log = logging.getLogger("synsem")
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(log, name, getattr(log, name))

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.fixture
def mirror():
    """The real public data, where the environment has it."""

    def find(name):
        path = Path(os.environ.get("SYNSEM_MIRROR", "/nonexistent"), name)
        if not path.exists():
            pytest.skip(f"SYNSEM_MIRROR does not hold {name}")
        return path

    return find


@pytest.fixture
def server():
    """A web server on this machine. loopback.py says what it can do."""
    with Server() as web:
        yield web


@pytest.fixture(scope="session")
def workflow():
    """Run Snakemake in a folder, and return what it printed."""
    root = Path(__file__).parents[1]

    def run(folder, *arguments, ok=True, project=root, snakefile="Snakefile", env=None):
        command = [sys.executable, "-m", "snakemake", "-s", str(project / snakefile), *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(project / "src"), "SYNSEM_MIRROR": ""} | (env or {})
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        output = done.stdout + done.stderr
        assert (done.returncode == 0) == ok, output[-4000:]
        return output

    return run


@pytest.fixture
def project(tmp_path):
    """A copy of the project, for tests that edit it."""
    root, copy = Path(__file__).parents[1], tmp_path / "project"
    for name in ("src", "workflow", "config", "profiles", "resources"):
        shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("downloads"))
    shutil.copy2(root / "Snakefile", copy)
    return copy


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes under a name and returns the path."""

    def save(content, name="in put.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
