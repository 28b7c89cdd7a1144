"""The preset `paper`: its plan at full size, and its corpora as miniatures from an unreliable server."""

import hashlib
import json
import re
from pathlib import Path

import miniatures
import pandas as pd
import pytest
import yaml

from synsem.pipeline import resources
from synsem.pipeline.config import load_config
from synsem.pipeline.plan import Plan

pytestmark = pytest.mark.system

PRESET = yaml.safe_load((Path(__file__).parents[2] / "config/paper.yaml").read_text())
MINUTES, MEGABYTES = 48 * 60, 64_000


def test_no_job_asks_for_more_than_48_hours_or_64_gb_on_any_attempt(workflow, tmp_path):
    plan = workflow(tmp_path, "-n", "--config", "preset=paper")
    jobs = re.findall(r"^(?:local)?rule (\w+):\n(?:.+\n)*?    resources: (.*expected.*)", plan, re.MULTILINE)
    assert len(jobs) > 2000 and {"download_part", "parse", "train", "claims", "report"} < {rule for rule, _ in jobs}
    config = load_config({"preset": "paper"})
    for rule, line in jobs:
        asked = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", line)}
        assert asked["runtime"] <= MINUTES and asked["mem_mb"] <= MEGABYTES
        assert asked["expected_seconds"] * resources.TIME_MARGIN <= 60 * asked["runtime"], rule
        assert asked["expected_memory_mb"] * resources.MEMORY_MARGIN <= asked["mem_mb"], rule
        cost = resources.Cost(asked["expected_seconds"], asked["expected_memory_mb"])
        last = resources.request(config, cost, attempt=10)
        assert last["runtime"] <= MINUTES and last["mem_mb"] <= MEGABYTES


def test_it_builds_tables_from_all_its_corpora(workflow, server, stanza_model, tmp_path, monkeypatch):
    files = {name: text.encode() for name, text in miniatures.ratings().items()}
    files["text8"] = miniatures.zipped({"text8": " ".join(miniatures.prose(300, 8)).lower().replace(".", "")})
    files["enwik9"] = miniatures.zipped({"enwik9": miniatures.dump(miniatures.prose(400, 9), today=False)})
    files |= {"bnc": miniatures.bnc(miniatures.prose(300, 7)), "wordnet": miniatures.wordnet()}
    server.files = {f"/{name}": [content] for name, content in files.items()}
    for date in ("2026-01-01", "2026-02-01"):
        server.publish(f"/enwiki/{date}/xml/bzip2/", parts := miniatures.dump_parts(3, 300))
    server.files["/enwiki/2026-03-01/xml/bzip2/unfinished.xml.bz2"] = [b""]
    server.drop_after, server.busy_every = 700, 3

    sums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    config = {"sources": {name: {"urls": [f"{server.url}/{name}"], "sha256": sums[name]} for name in files}}
    *small, wikipedia = PRESET["corpora"]
    wikipedia = wikipedia | {"source": f"{server.url}/enwiki/latest/xml/bzip2/", "max_words": 3000, "words": 6300}
    config["corpora"] = [*(entry | {"words": 3000} for entry in small), wikipedia]
    config["pas_corpus"] = PRESET["pas_corpus"] | {"shards": 2, "words": 3000}
    config |= {"preset": "paper", "seeds": 1, "accept_bnc_licence": True, "parser_model": str(stanza_model)}
    (tmp_path / "small.json").write_text(json.dumps(config))
    arguments = ["results/table1.tsv", "results/table3.tsv", "--configfile", "small.json"]
    workflow(tmp_path, *arguments)

    table = pd.read_csv(tmp_path / "results/table1.tsv", sep="\t")
    assert dict(zip(table["corpus"], table["tokens"], strict=True)) == {
        "text8": 2100,
        "enwik9": 2800,
        "wikipedia": 3000,
    }
    assert len(table) == 21 and table["answered"].min() > 0 and set(table["lexicon"].dropna()) == {"wordnet"}
    assert set(pd.read_csv(tmp_path / "results/table3.tsv", sep="\t")["corpus"].dropna()) == {"bnc", "text8"}
    monkeypatch.chdir(tmp_path)
    assert Plan(load_config(config)).word_corpora[-1].description == "wikipedia (the dump of 2026-02-01)"
    assert [server.hits[f"/enwiki/2026-02-01/xml/bzip2/{name}"] > 1 for name in parts] == [True, True, False]
    assert any("Range" in headers for _, headers in server.requests)
    assert all("synsem" in headers["User-Agent"] for _, headers in server.requests)

    server.publish("/enwiki/2026-04-01/xml/bzip2/", parts)
    before = len(server.requests)
    assert "Nothing to be done" in workflow(tmp_path, *arguments)
    assert len(server.requests) == before
