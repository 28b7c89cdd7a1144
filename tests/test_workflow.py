"""The workflow through Snakemake itself, on the smallest inputs."""

import hashlib
import io
import json
import zipfile

import pandas as pd
import pytest


def test_download_to_table_and_then_nothing(workflow, server, text, tmp_path):
    words = text.read_text() + "big bigger small smaller old older young younger\n" * 9
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("text8", words)
    server.files["/text8.zip"] = [archive.getvalue()]
    address = {"urls": [f"{server.url}/text8.zip"], "sha256": hashlib.sha256(archive.getvalue()).hexdigest()}
    config = {"preset": "text8", "sources": {"text8": address}, "lexicon": "inflect", "seeds": 1}
    config |= {"models": ["cbow", "lexicon-only"], "training": {"words": {"dim": 60}}}
    (folder := tmp_path / "my project").mkdir()
    (folder / "mine.json").write_text(json.dumps(config))
    arguments = ["results/table1.tsv", "--configfile", "mine.json"]
    workflow(folder, *arguments)
    table = pd.read_csv(folder / "results/table1.tsv", sep="\t").set_index("model")
    assert table.loc["cbow", ["corpus", "tokens", "questions", "published"]].tolist() == [
        "text8",
        len(words.split()),
        19_544,
        18.47,
    ]
    assert table.loc["lexicon-only", "accuracy"] == 100 and table["answered"].min() > 0
    assert not table["comparable"].any() and "(reference)" in (folder / "results/table1.md").read_text()
    record = json.loads((folder / "results/provenance/table1.tsv.json").read_text())
    trained = next(job for path, job in record["upstream"].items() if "/cbow-" in path and "models" in path)
    assert trained["arguments"]["settings"]["dim"] == 60 and "numba" in trained["libraries"]
    assert trained["code"] and all(trained["inputs"].values())
    assert "Nothing to be done" in workflow(folder, *arguments)
    assert server.hits["/text8.zip"] == 1


@pytest.mark.parametrize(("preset", "snakefile"), [("text8", "Snakefile"), ("paper", "workflow/Snakefile")])
def test_a_bare_dry_run_plans_both_papers(workflow, tmp_path, preset, snakefile):
    plan = workflow(tmp_path, "-n", "--quiet", "rules", "--config", f"preset={preset}", snakefile=snakefile)
    assert all(f"\n{rule} " in plan for rule in ("download", "parse", "table1", "table8", "figure", "claims", "report"))


def test_a_misspelt_key_is_one_line(workflow, tmp_path):
    output = workflow(tmp_path, "-n", "--config", "sedes=2", ok=False)
    assert "Did you mean 'seeds'" in output and "Traceback" not in output


def test_lint_is_clean(workflow, tmp_path):
    assert "good condition" in workflow(tmp_path, "--lint")
