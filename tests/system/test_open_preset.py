"""The preset `open`, as `make results` runs it, on miniatures from a server on this machine."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import miniatures
import pandas as pd
import pytest

from synsem.io.downloads import resources
from synsem.pipeline.sources import JOINED

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
SENTENCES = 150  # of seven words, in each file


def archive(name, seed):
    """One file where the resource has its members, and one elsewhere that is no part of the corpus."""
    member = resources()[name]["members"].replace("*", "x").replace("[BC]", "B").replace("[A-I]", "A")
    text = "\n".join(miniatures.prose(SENTENCES, seed))
    if member.endswith(".xml"):
        text = f"<TEI><text><body><p>{text}</p></body></text></TEI>"
    return miniatures.zipped({member: text, "x/notes.txt": "Words that must not be read."})


def test_it_runs_to_the_pages_and_the_readme(workflow, server, project, tmp_path):
    parser = os.environ.get("SYNSEM_SPACY_MODEL") or pytest.skip("SYNSEM_SPACY_MODEL does not name spaCy's model")
    parts = JOINED["wiki122"] + JOINED["nonwiki22"]
    files = {name: text.encode() for name, text in miniatures.ratings().items()}
    files |= {name: archive(name, seed) for seed, name in enumerate(parts)} | {"wordnet": miniatures.wordnet()}
    files["treebank"] = miniatures.zipped({"treebank/combined/wsj_0001.mrg": miniatures.bracketed_trees()})
    server.files = {f"/{name}": [content] for name, content in files.items()}
    listed = project / "resources/sources.yaml"
    small = {name: {"words": 7 * SENTENCES, "file": f"{name}.zip"} for name in parts}
    for name, content in files.items():
        own = {"urls": [f"{server.url}/{name}"], "sha256": hashlib.sha256(content).hexdigest(), "contents": None}
        small[name] = small.get(name, {}) | own
    listed.write_text(json.dumps({name: entry | small.get(name, {}) for name, entry in resources().items()}))
    config = {"preset": "open", "seeds": 1, "wide_seeds": 1, "modern": [], "shards": 1, "parser_model": parser}
    config |= {"sizes": [8], "orthogonality_dim": 8, "wide_dim": 8}
    config["training"] = {"words": {"dim": 8, "syntactic_dim": 4, "min_count": 1}, "pas": {"dim": 8}}
    (tmp_path / "small.json").write_text(json.dumps(config))
    workflow(tmp_path, "results/pages", "results/report.html", "--configfile", "small.json", project=project)

    table = pd.read_csv(tmp_path / "results/table1.tsv", sep="\t")
    assert dict(zip(table["corpus"], table["tokens"], strict=True)) == {"wiki17": 1050, "wiki122": 3150}
    assert {"cbsowm-best", "lexicon-only"} < set(table.query("corpus == 'wiki122'")["model"])
    choices = pd.read_csv(tmp_path / "results/robustness.tsv", sep="\t")
    assert choices["headline"].nunique() == 12 and set(choices.query("choice == 'the kind of text'")["paper"]) == {
        "MS15",
        "H14",
    }
    claims = pd.read_csv(tmp_path / "results/claims.tsv", sep="\t").query("paper == 'H14'").dropna(subset="headline")
    assert claims.groupby("corpus").size().to_dict() == {"wiki17": 5, "wiki122": 5}
    table4 = pd.read_csv(tmp_path / "results/table4.tsv", sep="\t").query("corpus == 'wiki122'")
    assert {"pas-lblm", "pas-lblm-by-role", "pas-lblm-verbs-alone"} < set(table4["model"])
    assert 'id="robustness"' in (tmp_path / "results/report.html").read_text()
    assert all(server.hits[f"/{name}"] == 1 for name in parts)

    for name in ("docs", "tools"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "README.md", project)
    (project / "docs/results/stale.md").touch()
    subprocess.run([sys.executable, project / "tools/publish.py"], cwd=tmp_path, check=True)
    assert set(os.listdir(project / "docs/results")) == {
        path.name for path in (tmp_path / "results/pages").glob("[!.]*")
    }
    assert (project / "README.md").read_text().count("| needs more seeds: ") >= 12
