"""What every script of the workflow runs inside: its log, its one-line errors and its record of provenance."""

import logging
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from synsem.common.collector import collect_rarely
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.common.records import write_record

_RECORDED = ("mem_mb", "runtime", "expected_")


def _start_log(path: str) -> None:
    """Everything goes to the rule's log, and warnings and errors also to the screen."""
    screen = logging.StreamHandler()
    screen.setLevel(logging.WARNING)
    screen.setFormatter(logging.Formatter("%(levelname)s: %(message)s"))
    log.handlers, log.propagate = [screen, logging.FileHandler(path, encoding="utf-8")], False
    log.setLevel(logging.INFO)


@contextmanager
def job(snakemake: Any) -> Iterator[dict[str, Any]]:
    """Yield the rule's parameters as the job's record will hold them, so that a script can add to them."""
    began, arguments = time.monotonic(), dict(snakemake.params.items())
    code = arguments.pop("code", {"code": None, "libraries": {}})
    collect_rarely()
    _start_log(snakemake.log[0])
    try:
        yield arguments
        use = {"rule": snakemake.rule, "seconds": round(time.monotonic() - began, 2), "threads": snakemake.threads}
        usage = resource.getrusage(resource.RUSAGE_SELF)
        use["processor_seconds"] = round(usage.ru_utime + usage.ru_stime, 2)
        use["peak_mb"] = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        use |= {key: value for key, value in snakemake.resources.items() if key.startswith(_RECORDED)}
        record = code | {"call": snakemake.rule, "arguments": arguments, "use": use}
        write_record(record, list(map(str, snakemake.input)), list(map(str, snakemake.output)))
    except SynsemError as error:
        log.error("%s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
