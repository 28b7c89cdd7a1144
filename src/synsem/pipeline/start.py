"""What the Snakefile does first."""

import functools
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from synsem.common.errors import SynsemError
from synsem.io.downloads import Resource, check_before_downloading
from synsem.io.files import write_json
from synsem.pipeline import estimate
from synsem.pipeline.config import load_config
from synsem.pipeline.inputs import DOWNLOADS
from synsem.pipeline.runs import Plan


def start(given: Mapping[str, Any], online: bool) -> Plan:
    """Return the plan, or exit with one line on what is wrong with the config."""
    try:
        plan = Plan(load_config(given), online)
    except SynsemError as error:
        sys.exit(f"Error: {error}")
    if notes := os.environ.get(estimate.NOTES):
        write_json(notes, estimate.to_supply(plan))
    return plan


def check_downloads(wanted: Iterable[Resource]) -> None:
    """Exit before any job starts if a server would refuse one of the run's downloads."""
    try:
        check_before_downloading(wanted, DOWNLOADS)
    except SynsemError as error:
        sys.exit(f"Error: {error}")


def drop_idle_rate_limit(scheduler: Any) -> None:
    """Our jobs never reach Snakemake's default limit on their rate.

    Under any such limit, Snakemake 9 wakes up each second for every job that has ended, until that takes a whole core.
    """
    if (limit := scheduler.job_rate_limiter) and limit.max_jobs >= 100 * limit.timespan:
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
