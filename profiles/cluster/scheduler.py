"""Submits, watches and cancels jobs on Grid Engine, PBS, Torque or LSF.

The scheduler is recognised by its commands. Set SYNSEM_SCHEDULER to sge, pbs, torque or lsf to name it instead.

A job that fails or is deleted leaves the queue just as one that works does, and the outputs of an earlier run may
still be on disk. So each job writes its exit status to a folder of its own, and has worked only if that says 0.
"""

import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LOGS = Path("results/logs/cluster")
JOBS = Path(".snakemake/synsem-jobs")
# Sites differ here. For example, Grid Engine's parallel environment may not be named smp, nor its GPUs gpu.
SUBMIT = {
    "sge": "qsub -terse -V -cwd -S /bin/sh -j y -o {logs} -pe smp {threads} -l h_rt={clock},mem_free={mem_mb}M{gpu}",
    "pbs": "qsub -V -S /bin/sh -j oe -o {logs} -l select=1:ncpus={threads}:mem={mem_mb}mb{gpu} -l walltime={clock}",
    "torque": "qsub -V -S /bin/sh -j oe -o {logs} -l nodes=1:ppn={threads}{gpu},mem={mem_mb}mb,walltime={clock}",
    "lsf": "bsub -o {logs}/%J -n {threads} -W {minutes} -M {mem_mb}MB -R span[hosts=1]rusage[mem={mem_mb}MB]{gpu}",
}
# What stands for {gpu} above, if a job has the resource `gpu`.
GPU_REQUEST = {
    "sge": ",gpu={count}",
    "pbs": ":ngpus={count}",
    "torque": ":gpus={count}",
    "lsf": " -gpu num={count}",
}
KNOWN_BY = {"lsf": "bsub", "sge": "qconf", "torque": "qchkpt", "pbs": "qsub"}  # the first that is found decides
STATE_COLUMN = 4  # in qstat's listing
WRAPPER = """#!/bin/sh
/bin/sh {script}
status=$?
echo $status > {folder}/exit
exit $status
"""


def _scheduler() -> str:
    found = next((name for name, command in KNOWN_BY.items() if shutil.which(command)), None)
    name = os.environ.get("SYNSEM_SCHEDULER", found)
    if name not in SUBMIT:
        sys.exit(f"Found no scheduler. Put qsub or bsub on the PATH, or set SYNSEM_SCHEDULER to {' or '.join(SUBMIT)}.")
    return name


def _per_slot_resources() -> list[str]:
    """The resources that the site has made consumable, so that Grid Engine multiplies them by a job's slots."""
    complexes = subprocess.run(["qconf", "-sc"], stdout=subprocess.PIPE, text=True).stdout
    return re.findall(r"^(\w+)(?:[ \t]+\S+){4}[ \t]+YES\b", complexes, re.MULTILINE)


def _submit_command(job: dict) -> list[str]:
    """The command that asks for the cores, memory, time and GPUs of a job, or of a group of jobs."""
    scheduler = _scheduler()
    threads = job["threads"]
    mem_mb = job["resources"]["mem_mb"]
    minutes = job["resources"]["runtime"]
    gpus = int(job["resources"].get("gpu", 0))
    if scheduler == "sge" and threads > 1:
        per_slot = _per_slot_resources()
        if gpus and "gpu" in per_slot:  # each further slot would take a further GPU
            threads = 1
        if "mem_free" in per_slot:
            mem_mb = math.ceil(mem_mb / threads)
    command = SUBMIT[scheduler].format(
        logs=LOGS,
        threads=threads,
        mem_mb=mem_mb,
        minutes=minutes,
        clock=f"{minutes // 60}:{minutes % 60:02}:00",
        gpu=GPU_REQUEST[scheduler].format(count=gpus) if gpus else "",
    )
    return command.split() + shlex.split(os.environ.get("SYNSEM_SUBMIT_OPTIONS", ""))


def submit(script: str) -> None:
    """Submit a job's script, and print the job's number."""
    text = Path(script).read_text(encoding="utf-8")
    properties = text.partition("# properties = ")[2].partition("\n")[0]
    command = _submit_command(json.loads(properties))
    LOGS.mkdir(parents=True, exist_ok=True)
    JOBS.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=JOBS)).resolve()  # a new one, since schedulers use their numbers again
    wrapper = folder / Path(script).name
    wrapper.write_text(WRAPPER.format(script=shlex.quote(os.path.abspath(script)), folder=shlex.quote(str(folder))))
    wrapper.chmod(0o700)
    latency = re.search(r"--latency-wait (\d+)", text)  # Snakemake passes this setting on to its jobs
    (folder / "latency").write_text(latency[1] if latency else "0")
    answer = subprocess.run([*command, wrapper], stdout=subprocess.PIPE, text=True)
    accepted = re.search(r"^(?:Job <)?(\d+)", answer.stdout, re.MULTILINE)
    if answer.returncode != 0 or not accepted:
        sys.exit(f"The scheduler refused this command: {shlex.join(command)}. Edit it in {__file__}.")
    number = accepted[1]
    (JOBS / number).unlink(missing_ok=True)
    (JOBS / number).symlink_to(folder.name)
    print(number)


def _may_still_run(number: str) -> bool:
    """Whether the job is waiting or running. A scheduler that is too busy to answer is taken to say yes."""
    listing = subprocess.run(["bjobs", "-w"] if _scheduler() == "lsf" else ["qstat"], capture_output=True, text=True)
    if listing.returncode != 0 and "No unfinished job" not in listing.stderr:
        return True
    row = re.search(rf"^\s*{number}\b.*", listing.stdout, re.MULTILINE)
    if not row:
        return False
    columns = row[0].split()
    state = columns[STATE_COLUMN] if len(columns) > STATE_COLUMN else ""
    if _scheduler() == "sge" and state.startswith("E"):  # it could not start, and would wait for an administrator
        cancel(number)
    return state != "C"  # Torque goes on listing a job that is complete


def _outcome(number: str) -> str:
    folder = JOBS / number
    # Listing the folder makes a shared file system look for new files.
    exit_status = (folder / "exit").read_text().strip() if "exit" in os.listdir(folder) else ""
    if exit_status:
        return "success" if exit_status == "0" else "failed"
    gone = folder / "gone"
    if _may_still_run(number):
        gone.unlink(missing_ok=True)
    elif not gone.exists():  # the exit status may take a while to show on this host
        gone.write_text(str(time.time()))
    elif time.time() - float(gone.read_text()) >= int((folder / "latency").read_text()):
        print(f"Job {number} left the queue unfinished: it was deleted, or killed. See {LOGS}.", file=sys.stderr)
        return "failed"
    return "running"


def status(number: str) -> None:
    """Print running, success or failed."""
    print(_outcome(number))


def cancel(*numbers: str) -> None:
    subprocess.run(["bkill" if _scheduler() == "lsf" else "qdel", *numbers], stdout=sys.stderr)
