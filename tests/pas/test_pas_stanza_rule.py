"""The workflow's parse rule, with stanza."""

import gzip
import subprocess
import sys

import pytest

TEXT = "The people like good food.\nHeavy rain caused car accidents in the city.\n"


@pytest.mark.system
def test_the_workflow_parses_with_stanza(stanza_model, saved, tmp_path):
    config = [f"corpus={saved(TEXT, 'story.txt')}", "parser=stanza", f"parser_model={stanza_model}"]
    command = [sys.executable, "-m", "synsem", "run", "results/structures.tsv", "--cores", "1", "--config"]
    result = subprocess.run(command + config, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    shards = sorted(tmp_path.glob("results/parses/*/parsed-*.conllu.gz"))
    assert shards[0].name == "parsed-0.conllu.gz"
    texts = [gzip.decompress(shard.read_bytes()).decode() for shard in shards]
    spelt = ["".join(row.split("\t")[1] for row in text.split("\n") if row) for text in texts]
    assert spelt[0].startswith("Thepeoplelikegoodfood.")
    assert "".join(spelt) == "".join(TEXT.split())
