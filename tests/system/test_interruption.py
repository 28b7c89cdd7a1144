import os
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.system


def wait_for(condition, process):
    deadline = time.monotonic() + 240
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)


def test_the_same_command_continues_after_preemption_and_kill(text, tmp_path):
    """Training is told to stop, as a scheduler would tell it, and Snakemake dies with no chance to tidy up."""
    import psutil

    settings = ["--config", f"corpus={text}", "models=[cbow]", "training={cbow: {epochs: 150, subsample: 0}}"]
    command = [sys.executable, "-m", "synsem", "run", "results/table1.tsv", *settings]
    broken, whole = tmp_path / "broken", tmp_path / "whole"
    broken.mkdir()
    whole.mkdir()
    first = subprocess.Popen(command, cwd=broken, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        wait_for(lambda: any("epoch 2:" in log.read_text() for log in broken.glob("results/logs/train/*/*")), first)
        children = psutil.Process(first.pid).children(recursive=True)
        first.kill()
        for child in children:
            child.terminate()
        assert not psutil.wait_procs(children, timeout=60)[1] or list(broken.glob("results/models/*/.*.checkpoint"))
    finally:
        if first.poll() is None:
            os.killpg(first.pid, signal.SIGKILL)
    again = subprocess.run(command, cwd=broken, capture_output=True, text=True)
    assert again.returncode == 0 and "Resuming from the checkpoint" in again.stderr, again.stderr
    subprocess.run(command, cwd=whole, check=True, capture_output=True)
    resumed, unbroken = (next(folder.glob("results/models/*/*/vectors.npy")).read_bytes() for folder in (broken, whole))
    assert resumed == unbroken
