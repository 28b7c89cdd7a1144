import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
import pytest

import synsem

pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(not os.environ.get("SYNSEM_TEST_SLURM"), reason="needs root, Slurm and SYNSEM_TEST_SLURM=1"),
]


def stall_training(folder, run):
    """Stop the training process after its second pass, as a very slow node would, until Slurm wakes it to kill it."""
    while not any("epoch 2:" in log.read_text() for log in folder.glob("results/logs/train/*/*")):
        assert run.poll() is None, (folder / "log").read_text()[-4000:]
        time.sleep(0.02)
    for process in psutil.Process(run.pid).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "".join(process.cmdline()).endswith(".train.py"):
                process.suspend()


def test_table1_through_slurm_with_a_job_that_is_killed_at_its_time_limit(text, tmp_path):
    cluster = ["bash", Path(__file__).with_name("one_node_slurm.sh"), tmp_path / "slurm"]
    command = [sys.executable, "-m", "synsem", "run", "results/table1.tsv", "--profile", "profiles/slurm"]
    command += ["--slurm-no-account", "--slurm-status-command", "squeue", "--seconds-between-status-checks", "2"]
    command += ["--slurm-init-seconds-before-status-checks", "3", "--set-resources", "train:runtime=1"]
    command += ["--config", f"corpus={text}", "lexicon=inflect", "models=[cbsowm]", "shards=2"]
    settings = {"epochs": 30, "subsample": 0, "dim": 48}
    unbroken = synsem.train("cbsowm", text, lexicon="inflect", recipe="paper", **settings)
    with (tmp_path / "log").open("w") as log:
        run = subprocess.Popen([*cluster, *command, f"training={{cbsowm: {settings}}}"], cwd=tmp_path, stderr=log)
        try:
            stall_training(tmp_path, run)
            assert run.wait(600) == 0, (tmp_path / "log").read_text()[-4000:]
        finally:
            run.kill()
    table = pd.read_csv(tmp_path / "results/table1.tsv", sep="\t")
    assert table[["model", "tokens"]].values.tolist() == [["cbsowm", 80_000]]
    jobs = [line.split() for line in (tmp_path / "slurm/jobs.txt").read_text().splitlines()]
    assert len(jobs) >= 7 and {state for state, _, _ in jobs} == {"COMPLETED", "TIMEOUT"}
    assert len({memory for _, memory, _ in jobs}) > 2
    assert "Resuming from the checkpoint" in next(tmp_path.glob("results/logs/train/*/*")).read_text()
    assert synsem.load(tmp_path / table["path"][0]).vectors.tobytes() == unbroken.vectors.tobytes()
