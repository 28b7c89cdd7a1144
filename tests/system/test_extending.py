"""A model, a task, a format and a table are each added by one file, here to a copy of the project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

pytestmark = pytest.mark.system

TOYS = Path(__file__).parents[1] / "toys"


@pytest.fixture
def extended(project, text, tmp_path):
    """Runs Python on the extended copy, in a folder that holds a song's lyrics."""
    shutil.copytree(TOYS, project / "src/synsem", dirs_exist_ok=True)
    lines = text.read_text().splitlines()[:500] + ["old new smart intelligent hard difficult happy cheerful"] * 5
    (tmp_path / "song.lrc").write_text("".join(f"[00:01.00]{line}\n" for line in lines))

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(project / "src")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    return run


def test_from_python(extended):
    code = """
import synsem
model = synsem.train("indexing", "song.lrc", format="lyrics", dim=8, distance=2)
print("dog" in model, "00" in model, model.info["settings"]["distance"], synsem.evaluate(model, "simlex")["total"][0])
"""
    assert extended("-c", code) == "True False 2 999\n"


def test_from_the_command_line(extended):
    assert "--distance" in (usage := extended("-m", "synsem", "train", "--help")) and "lyrics" in usage
    assert "00" not in extended("-m", "synsem", "tokenise", "song.lrc").split()
    extended("-m", "synsem", "train", "indexing", "song.lrc", "--out", "model", "--distance", "2")
    assert "model\tsimlex\trho\t" in extended("-m", "synsem", "evaluate", "model", "--task", "simlex")


def test_in_the_workflow(extended, project, workflow, tmp_path):
    config = ["corpus=song.lrc", "format=lyrics", "models=[indexing]", "training={indexing: {distance: 2}}"]
    targets = ["results/table1.tsv", "results/tasks/simlex.tsv", "results/windows.tsv"]
    workflow(tmp_path, *targets, "--config", *config, project=project)
    assert pd.read_csv(tmp_path / "results/windows.tsv", sep="\t")["window"].tolist() == [2, 10]
    row = pd.read_csv(tmp_path / "results/tasks/simlex.tsv", sep="\t").iloc[0]
    assert row[["model", "tokens", "total"]].tolist() == ["indexing", 5040, 999] and -1 <= row["value"] <= 1
    assert "Random indexing" in (tmp_path / "results/table1.md").read_text()
