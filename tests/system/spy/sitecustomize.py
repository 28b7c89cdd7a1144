"""On PYTHONPATH, this makes each job of the workflow list the data files that it read and did not declare.

The lists go to the folder that SYNSEM_SPY names, one for each job.
"""

import atexit
import os
import sys
from pathlib import Path

PROGRAMS = (sys.prefix, sys.base_prefix, "/usr/", "/etc/", "/proc/", "/sys/", "/dev/", os.path.expanduser("~/."))
PROGRAMS += (os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"),)  # compiled kernels are there
PACKAGED_DATA = "/test_data/"
# Code, the records of earlier jobs, and a job's own drafts, checkpoints and locks.
NO_DATA = (".py", "/src/synsem/", "/results/provenance/", "/.part-", ".checkpoint", ".lock")
opened = set()


def note(event, arguments):
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        opened.add(os.fspath(arguments[0]))


def is_data(path):
    if PACKAGED_DATA in path:
        return True
    return os.path.isfile(path) and not path.startswith(PROGRAMS) and not any(part in path for part in NO_DATA)


@atexit.register
def report():
    job = getattr(sys.modules["__main__"], "snakemake", None)
    if hasattr(job, "rule") and job.rule not in ("download", "parser_model"):  # those two make the sources
        sources = job.params.provenance.paths().values()
        declared = [os.path.realpath(path) for path in [*job.input, *job.output, *job.log, *sources]]
        read = filter(is_data, {os.path.realpath(path) for path in list(opened)})
        others = [path for path in read if not any(Path(path).is_relative_to(own) for own in declared)]
        Path(os.environ["SYNSEM_SPY"], f"{job.rule}-{os.getpid()}").write_text("\n".join(others))


sys.addaudithook(note)
