"""profiles/cluster asks each scheduler for the GPUs that a job needs."""

import runpy
import subprocess
from pathlib import Path

import pytest

SCHEDULER = runpy.run_path(str(Path(__file__).parents[1] / "profiles/cluster/scheduler.py"))


@pytest.fixture
def submitted(tmp_path, monkeypatch):
    """The command that submits a job of four threads. `complexes` is what Grid Engine's qconf lists."""
    monkeypatch.chdir(tmp_path)

    def submit(scheduler, resources, complexes=""):
        commands = []

        def run(command, **_):
            commands.append(" ".join(map(str, command)))
            return subprocess.CompletedProcess(command, 0, complexes if command[0] == "qconf" else "7")

        monkeypatch.setenv("SYNSEM_SCHEDULER", scheduler)
        monkeypatch.setattr(subprocess, "run", run)
        properties = '{"threads": 4, "resources": {"mem_mb": 800, "runtime": 60' + resources + "}}"
        Path("job.sh").write_text(f"#!/bin/sh\n# properties = {properties}\n")
        SCHEDULER["submit"]("job.sh")
        return commands[-1].rpartition(" ")[0]  # without the script's path

    return submit


@pytest.mark.parametrize(
    ("scheduler", "request_"),
    [
        ("sge", "-pe smp 4 -l h_rt=1:00:00,mem_free=800M,gpu=2"),
        ("pbs", "-l select=1:ncpus=4:mem=800mb:ngpus=2 "),
        ("torque", "-l nodes=1:ppn=4:gpus=2,mem=800mb"),
        ("lsf", "MB] -gpu num=2"),
    ],
)
def test_only_a_job_with_the_resource_asks_for_gpus(submitted, scheduler, request_):
    assert request_ in submitted(scheduler, ', "gpu": 2')
    assert "gpu" not in submitted(scheduler, "") + submitted(scheduler, ', "gpu": 0')


@pytest.mark.parametrize(
    ("consumable", "request_"),
    [("YES", "smp 1 -l h_rt=1:00:00,mem_free=800M,gpu=1"), ("JOB", "smp 4 -l h_rt=1:00:00,mem_free=200M,gpu=1")],
)
def test_grid_engine_does_not_multiply_the_gpu_by_the_slots(submitted, consumable, request_):
    complexes = f"gpu gpu INT <= YES {consumable} 0 0\nmem_free mf MEMORY <= YES YES 0 0\n"
    assert request_ in submitted("sge", ', "gpu": 1', complexes)
