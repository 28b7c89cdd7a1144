"""What the Snakefile does before any job runs."""

import functools
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from synsem.common.errors import SynsemError
from synsem.io.downloads import check_before_downloading
from synsem.pipeline.downloads import DOWNLOADS, Download


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Snakemake would show an error in the config with a traceback."""
    try:
        yield
    except SynsemError as error:
        sys.exit(f"Error: {error}")


def check_downloads(wanted: Iterable[Download]) -> None:
    """Exit before any job starts if a server would refuse one of the run's downloads."""
    with one_line_errors():
        check_before_downloading([download.resource for download in wanted], DOWNLOADS)


def drop_idle_rate_limit(scheduler: Any) -> None:
    """Our jobs never reach Snakemake's default limit on their rate.

    Under any such limit, Snakemake 9 wakes up each second for every job that has ended, until that takes a whole core.
    """
    limit = scheduler.job_rate_limiter
    if limit and limit.max_jobs >= 100 * limit.timespan:
        scheduler.job_rate_limiter = None


@functools.cache
def _lock(path: Path) -> FileLock:
    """One lock for each folder, which lives as long as this process."""
    return FileLock(path, timeout=0)


def hold_folder() -> None:
    """Keep a second run out of this folder. Unlike Snakemake's own lock, this one dies with its process."""
    try:
        _lock(Path(".snakemake", "synsem.lock").resolve()).acquire()
    except Timeout:
        sys.exit("Error: another run of the workflow is at work in this folder. Wait, stop it, or add -n only to look.")
