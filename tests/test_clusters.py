"""What jobs ask of a cluster, and the profile for Grid Engine, PBS and LSF."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from synsem.plan import needs
from synsem.plan.config import load_config
from synsem.plan.runs import Plan

PROFILE = Path(__file__).parents[1] / "profiles/cluster"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_retries_double_a_request_up_to_the_limits():
    config, cost = load_config({"max_job_hours": 10, "max_job_gb": 20}), needs.Cost(3600, 4000)
    asked = [needs.request(config, cost, attempt) for attempt in (1, 2, 3, 4)]
    assert [(one["runtime"], one["mem_mb"]) for one in asked] == [(186, 8600), (371, 17200), *[(600, 20000)] * 2]


def test_only_a_job_that_cannot_resume_passes_the_time_limit():
    config = load_config({"max_job_hours": 1})
    assert [needs.request(config, needs.Cost(7199, resumes=can), 1)["runtime"] for can in (True, False)] == [60, 120]


def test_long_training_gets_enough_retries_to_finish():
    plan = Plan(load_config({"preset": "paper"}))
    hours = max(needs.train(run).seconds for run in plan.runs.values()) / 3600
    assert needs.retries(plan.config, plan.runs.values()) is None
    assert needs.retries(load_config({"max_job_hours": 1}), plan.runs.values()) > needs.TIME_MARGIN * hours


def test_threads_go_to_the_long_jobs_that_can_use_them():
    def threads(**config):
        plan = Plan(load_config(config))
        rows = [run for _, run in plan.rows["table1"]]
        return {(run.corpus.name, run.settings["model"]): needs.threads(plan.config, run) for run in rows}

    assert set(threads(training={"words": {"parallel": "repeatable"}}).values()) == {1}
    paper = threads(preset="paper", threads=32)
    assert paper["wikipedia", "cbsowm"] == paper["wikipedia", "glove"] == 32 and paper["enwik9", "cbsowm"] == 1
    assert 1 < paper["text8", "glove"] < 32
    assert threads(preset="paper", training={"words": {"parallel": "single"}})["wikipedia", "cbsowm"] == 1


@pytest.fixture
def scheduler(saved, tmp_path, monkeypatch):
    """Puts stand-ins for a scheduler's commands on the PATH. Each is the text of a shell script."""
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    def install(**commands):
        for name, text in commands.items():
            saved(f"#!/bin/sh\n{text}\n", f"bin/{name}").chmod(0o755)

    return install


def call(script, *arguments):
    return subprocess.check_output([PROFILE / script, *arguments], text=True).strip()


@pytest.mark.parametrize(
    ("commands", "answer", "request_"),
    [
        (("qsub", "qstat", "qdel", "qconf"), "42", "-pe smp 4 -l h_rt=25:05:00,mem_free=750M"),
        (("qsub", "qstat", "qdel"), "42.server", "-l select=1:ncpus=4:mem=3000mb -l walltime=25:05:00"),
        (("bsub", "bjobs", "bkill"), "Job <42> is submitted to queue <normal>.", "-n 4 -W 1505 -M 3000MB"),
    ],
    ids=["sge", "pbs", "lsf"],
)
def test_a_job_is_submitted_watched_and_cancelled(scheduler, saved, monkeypatch, commands, answer, request_):
    submit, listing, cancel = commands[:3]
    scheduler(**dict.fromkeys(commands, f'echo "$0 $@" > called; echo "{answer}"'))
    monkeypatch.setenv("SYNSEM_SUBMIT_OPTIONS", "-q long")
    properties = {"threads": 4, "resources": {"mem_mb": 3000, "runtime": 1505}}
    script = saved(f"#!/bin/sh\n# properties = {json.dumps(properties)}\n", "my job.sh")
    assert call("submit.py", script) == "42"
    assert request_ in (called := Path("called").read_text()) and called.endswith(f"-q long {script}\n")
    assert f"/{submit} " in called
    for text, state in (("echo ' 42.server job R'", "running"), ("exit 1", "running"), ("echo 421 job R", "success")):
        scheduler(**{listing: text})
        assert call("status.py", "42") == state
    call("cancel.py", "42", "43")
    assert Path("called").read_text().endswith(f"/{cancel} 42 43\n")


@pytest.mark.system
def test_table1_through_the_generic_executor(scheduler, text):
    """The stand-in for PBS runs each job in the background, and takes its process number for the job's."""
    run = 'for last; do :; done; touch "queue.$$"; (sh "$last"; rm "queue.$$") >>jobs.log 2>&1 &'
    scheduler(qsub=f"{run}\necho $$ | tee -a submitted", qstat="ls | sed -n 's/^queue.//p'")
    command = [sys.executable, "-m", "synsem", "run", "results/table1.tsv", "--profile", "profiles/cluster"]
    command += ["--seconds-between-status-checks", "1", "--config", f"corpus={text}", "models=[cbow]"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-4000:]
    assert pd.read_csv("results/table1.tsv", sep="\t")["tokens"].tolist() == [80_000]
    assert len(Path("submitted").read_text().split()) == 6
