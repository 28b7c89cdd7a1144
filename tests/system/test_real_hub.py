"""Real models from the Hugging Face hub, one for each kind of vocabulary."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import yaml
from miniatures import bracketed_trees, downloaded_ratings

import synsem
from synsem.exchange.hub import check_name
from synsem.io.tsv import read_frame

pytestmark = pytest.mark.system

WORDPIECE = "sentence-transformers/all-MiniLM-L6-v2"
BYTE_LEVEL = "distilbert/distilgpt2"
SENTENCEPIECE = "google-t5/t5-small"


@pytest.fixture(scope="module", autouse=True)
def hub():
    library = pytest.importorskip("huggingface_hub")
    try:
        library.hf_hub_download(WORDPIECE, "config.json")
    except OSError as error:
        pytest.skip(f"The Hugging Face hub cannot be reached: {error}")
    return library


@pytest.mark.parametrize(
    ("name", "token"), [(WORDPIECE, "walking"), (BYTE_LEVEL, "Ġwalking"), (SENTENCEPIECE, "▁walking")]
)
def test_a_real_model_gives_its_whole_words(hub, name, token):
    from safetensors import safe_open
    from tokenizers import Tokenizer

    model = synsem.load(f"hf:{name}")
    folder = Path(hub.hf_hub_download(name, "config.json")).parent
    row = Tokenizer.from_file(str(folder / "tokenizer.json")).token_to_id(token)
    table = safe_open(folder / "model.safetensors", "numpy").get_slice(model.info["hub"]["table"])
    assert np.array_equal(model["walking"], table[row]) and "walk" in dict(model.neighbours("walking", 5))
    assert len(model) > 20_000 and "the" in model.words[:20] and "paris" in model
    assert not {"ization", "ously"} & set(model.words)
    assert not [word for word in model if re.match(r"##|Ġ|▁|\[unused|<extra_id", word)]


def test_the_open_presets_commits_exist(hub):
    preset = yaml.safe_load((Path(__file__).parents[2] / "config/open.yaml").read_text())
    for name in preset["modern"].values():
        repository, commit = check_name(name)
        assert Path(hub.hf_hub_download(repository, "config.json", revision=commit)).parent.name == commit


def test_the_tutorial_goes_from_the_hub_to_a_picture(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
    commands = re.findall(r"^synsem (.*)", tutorial.partition("Hugging Face\n")[2].replace("\\\n", ""), re.MULTILINE)
    printed = [run(*shlex.split(command)) for command in commands]
    model = synsem.load("gpt2")
    assert "auc_added" in "".join(printed) and Path("gpt2.png").exists()
    assert all(word.lower().startswith("walk") for word, _ in model.neighbours("walked", 3, "semantic"))
    assert all(word.endswith("ing") for word, _ in model.neighbours("walking", 5, "syntactic"))


def test_the_workflow_sets_a_hub_model_beside_ours(workflow, saved, tmp_path):
    pairs = "".join(f"{word}\t{word}s\n" for word in ["year", "day", "state", "work", "group", "form", "word", "time"])
    config = {"max_words": 100_000, "training": {"words": {"dim": 8, "epochs": 1}}, "modern": [f"hf:{WORDPIECE}"]}
    config |= {"questions": str(saved(pairs)), "treebank": str(saved(bracketed_trees(), "bank.mrg"))}
    saved(json.dumps(config | {"sources": downloaded_ratings(tmp_path)}), "mine.json")
    workflow(tmp_path, "results/modern.tsv", "--configfile", "mine.json")
    table = read_frame(tmp_path / "results/modern.tsv").query("metric == 'equation12'").set_index("model")
    assert list(table.index) == ["all-MiniLM-L6-v2", "cbow", "skipgram", "glove", "cbsowm"]
    assert table.at["all-MiniLM-L6-v2", "value"] > 80 and (tmp_path / "results/modern.pdf").exists()
    offline = {"HF_HUB_OFFLINE": "1"}
    assert "Nothing to be done" in workflow(tmp_path, "results/modern.tsv", "--configfile", "mine.json", env=offline)
