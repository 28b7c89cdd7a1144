"""What every script of the workflow runs inside: its log, its one-line errors and its record of provenance."""

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from synsem.common.collector import collect_rarely
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.report.provenance import write_record

_RECORDED = ("mem_mb", "runtime", "expected_")


def _start_log(path: str) -> None:
    """Everything goes to the rule's log, and warnings and errors also to the screen."""
    screen = logging.StreamHandler()
    screen.setLevel(logging.WARNING)
    screen.setFormatter(logging.Formatter("%(levelname)s: %(message)s"))
    log.handlers, log.propagate = [screen, logging.FileHandler(path, encoding="utf-8")], False
    log.setLevel(logging.INFO)


def _peak_mb() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset >> 20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def unlinked(path: str) -> str:
    """The file behind one of the workflow's own links, under the name that gives its format. Else the path itself."""
    return os.readlink(path) if path.startswith(("results", ".snakemake")) and os.path.islink(path) else str(path)


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    began, arguments = time.monotonic(), dict(snakemake.params.items())
    code = arguments.pop("code", {"code": None, "libraries": {}})
    collect_rarely()
    _start_log(snakemake.log[0])
    try:
        yield
        use = {"rule": snakemake.rule, "seconds": round(time.monotonic() - began, 2), "threads": snakemake.threads}
        use |= {"processor_seconds": round(time.process_time(), 2), "peak_mb": _peak_mb()}
        use |= {key: value for key, value in snakemake.resources.items() if key.startswith(_RECORDED)}
        record = code | {"call": snakemake.rule, "arguments": arguments, "use": use}
        write_record(record, list(map(str, snakemake.input)), list(map(str, snakemake.output)))
    except SynsemError as error:
        log.error("%s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
