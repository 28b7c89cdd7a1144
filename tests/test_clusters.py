"""What jobs ask of a cluster, and the profile for Grid Engine, PBS and LSF."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from planning import planned

from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.pipeline import resources
from synsem.pipeline.config import load_config
from synsem.pipeline.plan import Plan

PROFILE = Path(__file__).parents[1] / "profiles/cluster"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_retries_double_a_request_up_to_the_limits():
    config, cost = load_config({"max_job_hours": 10, "max_job_gb": 20}), resources.Cost(3601, 4100)
    asked = [resources.request(config, cost, attempt) for attempt in (1, 2, 3, 4)]
    assert [(one["runtime"], one["mem_mb"]) for one in asked] == [(186, 8600), (371, 17200), *[(600, 20000)] * 2]


def test_only_a_job_that_cannot_resume_passes_the_time_limit():
    config = load_config({"max_job_hours": 1})
    assert [resources.request(config, resources.Cost(7200, resumes=can), 1)["runtime"] for can in (True, False)] == [
        60,
        120,
    ]


def test_long_training_gets_enough_retries_to_finish():
    plan = planned(preset="paper")["table1"].planner.plan
    hours = max(resources.training(run).seconds for run in plan.runs.values()) / 3600
    assert resources.retries(plan.config, plan.runs.values()) is None
    assert resources.retries(load_config({"max_job_hours": 1}), plan.runs.values()) > resources.TIME_MARGIN * hours


def test_threads_go_to_the_long_jobs_that_can_use_them():
    def threads(**config):
        plan = Plan(load_config(config))
        rows = [group.runs[0] for group in table1.needs(Planner(plan)).groups]
        return {(run.corpus.name, run.settings.model): resources.threads(plan.config, run) for run in rows}

    assert set(threads(training={"words": {"parallel": "repeatable"}}).values()) == {1}
    paper = threads(preset="paper", threads=32)
    assert paper["wikipedia", "cbsowm"] == paper["wikipedia", "glove"] == 32 and paper["enwik9", "cbsowm"] == 1
    assert 1 < paper["text8", "glove"] < 32
    assert threads(preset="paper", training={"words": {"parallel": "single"}})["wikipedia", "cbsowm"] == 1


@pytest.fixture
def scheduler(saved, tmp_path, monkeypatch):
    """Puts stand-ins for a scheduler's commands on the PATH. Each is the text of a shell script."""
    (programs := tmp_path / "bin").mkdir()
    for name in ("sh", "cat", "ls", "rm", "sed", "tee", "touch", "bash", "which"):  # and no real scheduler
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(programs))

    def install(**commands):
        for name, text in commands.items():
            saved(f"#!/bin/sh\n{text}\n", f"bin/{name}").chmod(0o755)

    return install


def call(script, *arguments):
    return subprocess.check_output([PROFILE / script, *arguments], text=True).strip()


def job_script(saved, command="true", latency=0):
    properties = {"threads": 4, "resources": {"mem_mb": 3000, "runtime": 1505}}
    text = f"#!/bin/sh\n# properties = {json.dumps(properties)}\n{command} --latency-wait {latency}\n"
    return saved(text, "my job.sh")


@pytest.mark.parametrize(
    ("commands", "answer", "request_"),
    [
        (("qsub", "qdel", "qconf"), "42", "-pe smp 4 -l h_rt=25:05:00,mem_free=3000M"),
        (("qsub", "qdel", "qconf"), "42\nmem_free mf MEMORY <= YES YES 0 0", "mem_free=750M"),
        (("qsub", "qdel"), "42.server", "-l select=1:ncpus=4:mem=3000mb -l walltime=25:05:00"),
        (("qsub", "qdel", "qchkpt"), "42.server", "-l nodes=1:ppn=4,mem=3000mb,walltime=25:05:00"),
        (("bsub", "bkill"), "Job <42> is submitted to queue <normal>.", "-n 4 -W 1505 -M 3000MB"),
    ],
    ids=["sge", "sge-consumable", "pbs", "torque", "lsf"],
)
def test_a_job_is_submitted_and_cancelled(scheduler, saved, monkeypatch, commands, answer, request_):
    scheduler(**dict.fromkeys(commands, f'echo "$0 $@" > called; echo "{answer}"'))
    monkeypatch.setenv("SYNSEM_SUBMIT_OPTIONS", "-q long")
    assert call("submit.py", job_script(saved)) == "42"
    assert all(part in Path("called").read_text() for part in (f"/{commands[0]} ", request_, "-q long"))
    call("cancel.py", "42", "43")
    assert Path("called").read_text().endswith(f"/{commands[1]} 42 43\n")


ROW = "     42 0.50000 snakejob.a root         {}    12/30/2026 05:31:02 q@node   2"


@pytest.fixture
def grid_engine(scheduler):
    """Answers as Grid Engine 8.1.9 does. Every job is number 42, and waits until `sh waiting` runs it."""
    wait = """for last; do :; done; echo "rm queue; sh '$last'" > waiting"""
    wait += f"; echo '{ROW.format('qw')}' > queue; echo 42"
    scheduler(qsub=wait, qstat="cat queue 2>/dev/null || true", qdel="rm queue", qconf="true")


@pytest.mark.parametrize(
    ("command", "event", "outcome"),
    [
        ("true", "sh waiting", "success"),
        ("false", "sh waiting", "failed"),
        ("true", "qdel 42", "failed"),
        ("kill -9 $PPID #", "sh waiting", "failed"),
        ("true", f"echo '{ROW.format('Eqw')}' > queue", "failed"),
        ("true", "echo '42.server  snakejob  me  00:00:01 C batch' > queue", "failed"),
        ("true", f"echo '{ROW.format('r').replace('42', '421')}' > queue", "failed"),
        ("true", f"echo '{ROW.format('r')}' > queue", "running"),
        ("true", "echo 'exit 1' >> bin/qstat; rm queue", "running"),
    ],
    ids=["works", "fails", "deleted", "killed", "cannot-start", "torque-deleted", "another-job", "runs", "busy"],
)
def test_a_job_has_worked_only_if_it_says_so(grid_engine, saved, command, event, outcome):
    call("submit.py", job_script(saved))
    subprocess.run(["sh", "waiting"], check=True)  # an earlier job with the same number has worked
    call("submit.py", job_script(saved, command))
    assert call("status.py", "42") == "running"
    subprocess.run(event, shell=True)
    assert [call("status.py", "42") for _ in range(3)][-1] == outcome


def test_an_exit_status_that_shows_late_is_waited_for(grid_engine, saved):
    call("submit.py", job_script(saved, latency=600))
    subprocess.run(["qdel", "42"], check=True)
    assert [call("status.py", "42") for _ in range(2)] == ["running"] * 2
    subprocess.run(["sh", "waiting"], check=True)
    assert call("status.py", "42") == "success"


def test_a_deleted_job_fails_the_run_though_its_old_output_is_there(grid_engine, scheduler, saved):
    scheduler(qstat="true")
    saved('rule a:\n    output: "old"\n    resources: mem_mb=1, runtime=1\n    shell: "touch old"\n', "Snakefile")
    saved("", "old")
    options = ["--forceall", "--retries=0", "--latency-wait=0", "--seconds-between-status-checks=1", "--profile"]
    done = subprocess.run([sys.executable, "-m", "snakemake", *options, PROFILE], capture_output=True, text=True)
    assert done.returncode and "Job 42 left the queue unfinished" in done.stderr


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
    assert len(Path("submitted").read_text().split()) == 5
