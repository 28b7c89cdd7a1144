"""The logger plugin that `make table1` uses."""

import subprocess
import sys

SNAKEFILE = """
rule joined:
    input: "1.part", "2.part"
    output: "whole"
    log: "joined.log"
    shell: "exit 1"

rule part:
    output: touch("{number}.part")
"""


def test_each_stage_takes_one_line_and_a_failure_names_its_log(saved, tmp_path):
    saved(SNAKEFILE, "Snakefile")
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--logger", "synsem"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "[1/2] part (2 jobs)\n[2/2] joined\n"
    assert done.returncode and "Error in rule joined" in done.stderr and "joined.log" in done.stderr
    saved("", "whole")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Nothing to be done: the results are up to date.\n"
