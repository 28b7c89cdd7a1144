"""What every script of the workflow runs inside: its log, its one-line errors and its record of provenance."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psutil

from synsem.common.collector import collect_rarely
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.io.files import write_json
from synsem.pipeline.provenance import Provenance, Source, record_path

_RECORDED_RESOURCES = ("mem_mb", "runtime", "expected_")


@contextmanager
def logged(snakemake: Any) -> Iterator[None]:
    """Everything goes to the rule's log, and warnings and errors also to the screen."""
    screen = logging.StreamHandler()
    screen.setLevel(logging.WARNING)
    screen.setFormatter(logging.Formatter("%(levelname)s: %(message)s"))
    log.handlers = [screen, logging.FileHandler(snakemake.log[0], encoding="utf-8")]
    log.propagate = False
    log.setLevel(logging.INFO)
    collect_rarely()
    try:
        yield
    except SynsemError as error:
        log.error("%s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _unchanged(sources: Sequence[Source]) -> Iterator[None]:
    """Fail unless the sources are as the plan saw them, from the start of a job to its end."""
    before = [source.stats_now() for source in sources]
    for source in sources:
        source.check()
    yield
    for source, stats in zip(sources, before, strict=True):
        if source.stats_now() != stats:
            raise source.changed()


def _peak_mb() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset >> 20
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> 20 if sys.platform == "darwin" else peak >> 10  # macOS counts bytes, and Linux kilobytes


def _use(snakemake: Any, seconds: float) -> dict[str, Any]:
    """What a job used, beside what it asked for."""
    asked = {name: value for name, value in snakemake.resources.items() if name.startswith(_RECORDED_RESOURCES)}
    return {
        "rule": snakemake.rule,
        "seconds": round(seconds, 2),
        "threads": snakemake.threads,
        "processor_seconds": round(time.process_time(), 2),
        "peak_mb": _peak_mb(),
        **asked,
    }


@contextmanager
def job(snakemake: Any) -> Iterator[Provenance]:
    """Run a job, and record how its outputs were made. Yields the rule's parameter `provenance`."""
    began = time.monotonic()
    provenance: Provenance = snakemake.params.provenance
    records = [record_path(output) for output in snakemake.output]
    with logged(snakemake):
        for record in records:
            if record.exists():
                record.replace(f"{record}.previous")
        provenance.check_code()
        with _unchanged([source for source in provenance.sources.values() if not source.downloaded]):
            yield provenance
        made = provenance.describe() | {
            "digest": provenance.digest,
            "inputs": list(map(str, snakemake.input)),
            "outputs": list(map(str, snakemake.output)),
            "use": _use(snakemake, time.monotonic() - began),
        }
        for record in records:
            write_json(record, made)
