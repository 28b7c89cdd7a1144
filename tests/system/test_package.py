"""The installed package, away from the checkout, and the examples in the docs."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import synsem
from synsem.io.downloads import packaged

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
IMPORT_ALL = """
import importlib, pkgutil, synsem
for module in pkgutil.walk_packages(synsem.__path__, "synsem."):
    if module.name != "synsem.__main__":
        importlib.import_module(module.name)
print(synsem.__file__)
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--installer", "uv", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def install(wheel, folder, proxy, version, *options):
    """Install the wheel in a new environment, and return a function that runs its programs.

    They see no mirror and no earlier download, and their requests all go to `proxy`, which serves nothing.
    """
    uv = [sys.executable, "-m", "uv", "--no-python-downloads"]
    if subprocess.run([*uv, "python", "find", version], capture_output=True).returncode:
        pytest.skip(f"needs python{version} on PATH")
    call(*uv, "venv", "--seed", "--python", version, folder / "env")
    call(*uv, "pip", "install", "--python", folder / "env", *options, wheel)
    (folder / "empty").mkdir()
    environment = {"PATH": os.defpath, "HOME": str(folder), "http_proxy": proxy.url, "https_proxy": proxy.url}
    return lambda program, *rest: call(folder / "env/bin" / program, *rest, cwd=folder / "empty", env=environment)


def test_the_oldest_python_builds_table1_offline_with_the_lowest_versions(wheel, tmp_path, server, text, trees):
    run = install(wheel, tmp_path, server, "3.11", "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
    bounds = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    exact = [line.partition(",")[0].replace(">=", "==") for line in bounds]
    run("pip", "install", "--dry-run", "--no-index", *exact)  # fails unless just these versions are installed
    run("python", "-c", IMPORT_ALL)
    run("synsem", "run", "results/table1.tsv")
    table = pd.read_csv(tmp_path / "empty/results/table1.tsv", sep="\t", index_col="model")
    assert {"cbow", "cbsowm", "glove"} <= set(table.index) and (table["tokens"] > 400_000).all()
    assert not server.requests and not (tmp_path / "empty/resources").exists()
    run("synsem", "train", "pas-clblm", trees, "--out", "pas")
    forms = [("žena", "ženy"), ("hrad", "hrady"), ("dělat", "dělal"), ("mluvit", "mluvil")]  # two share their contexts
    (tmp_path / "czech.txt").write_text("".join(f"{one} {other} {other} {one}\n" for one, other in forms) * 1000)
    run("synsem", "train", "cbsowm", tmp_path / "czech.txt", "--language", "cs", "--recipe", "best", "--out", "czech")
    run("synsem", "train", "cbom", text, "--lexicon", "learned", "--out", "learned")
    assert "ženy\tžena\ty" in (tmp_path / "empty/czech/morphology.tsv").read_text()
    assert "wordsim353" in run("synsem", "evaluate", "learned")
    assert all(np.isfinite(synsem.load(tmp_path / "empty" / model).vectors).all() for model in ("pas", "learned"))


def test_the_newest_python_builds_table1_in_an_empty_folder(wheel, tmp_path, server, text):
    run = install(wheel, tmp_path, server, "3.14", "--constraint", ROOT / "constraints.txt")
    call("make", f"VENV={tmp_path}/env", f"{tmp_path}/env/share/synsem/gensim", cwd=ROOT)
    assert run("python", "-c", IMPORT_ALL).startswith(str(tmp_path))
    assert "gensim" not in run("pip", "list")
    (tmp_path / "mine.yaml").write_text(f"corpus: {text}\nlexicon: inflect\nmodels: [cbom]\n", encoding="utf-16")
    run("synsem", "run", "results/table1.tsv", "--configfile", tmp_path / "mine.yaml")
    assert pd.read_csv(tmp_path / "empty/results/table1.tsv", sep="\t")["model"].tolist() == ["cbom"]


def test_the_examples_in_the_docs_run(tmp_path, trees, spacy_model):
    """Every fenced block marked `example`, in one folder, in the order in which a reader meets them."""
    (tmp_path / "site").mkdir()  # here spaCy's model counts as installed, so it is not downloaded
    (tmp_path / "site/en_core_web_sm").symlink_to(spacy_model.resolve())
    (tmp_path / "my-texts").mkdir()
    (tmp_path / "my-texts/articles.bz2").symlink_to(packaged("sample"))
    (tmp_path / "parsed.conllu").write_text(trees.read_text().replace("old", "heavy").replace("king", "rain"))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment["VIRTUAL_ENV"] = sys.prefix
    import_paths = [str(tmp_path / "site"), os.environ.get("PYTHONPATH")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, import_paths))
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    examples = [
        found for page in pages for found in re.findall(r"```(\w+) example\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert len(examples) >= 5
    printed = ""
    for language, code in examples:
        if language == "snakemake":
            (tmp_path / "Snakefile").write_text(code)
            assert "synsem_table1" in call("snakemake", "-n", cwd=tmp_path, env=environment)
        else:
            program = {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}[language]
            printed += call(*program, code, cwd=tmp_path, env=environment)

    # What the tutorial says of its results.
    assert int(re.search(r"(\d+)% correct", printed)[1]) >= 75 and (tmp_path / "words.png").stat().st_size
    assert (
        "firefighters" in synsem.load(tmp_path / "news-model")
        and len(pd.read_csv(tmp_path / "moved.tsv", sep="\t")) == 20
    )
    assert "defeat_VB\tarmy_NN\trebel_NN" in printed and re.search(r"_NN write_VB \w+_NN\tSVO", printed)
    cosines = dict(re.findall(r"^(passive|reverse) (\S+)$", printed, re.MULTILINE))
    assert float(cosines["passive"]) > 0.95 and float(cosines["reverse"]) < 0.8
