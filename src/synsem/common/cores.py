"""How many cores this process has been given, and threads to run on them."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

from synsem.common.progress import log

# Slurm, Grid Engine, PBS and LSF say here what a job was given, and do not always hold it to that.
_ALLOCATIONS = ("SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS", "NCPUS", "LSB_DJOB_NUMPROC")


def available_cores() -> int:
    """The least of the machine's cores, those that the process is bound to, its container's, and its cluster job's."""
    import joblib  # it is slow to import, and one thread has no need to ask

    cores = joblib.cpu_count()
    for name in _ALLOCATIONS:
        allocated = os.environ.get(name, "")
        if allocated.isdecimal():
            cores = min(cores, int(allocated))
    return max(cores, 1)


def allowed_threads(wanted: int) -> int:
    """No more threads than cores, since the others would only make them all wait."""
    if wanted == 1:
        return wanted
    cores = available_cores()
    if wanted <= cores:
        return wanted
    log.warning("Using %d of the %d threads asked for: that is how many cores this process has.", cores, wanted)
    return cores


class _CallersThread(Executor):
    """Does each task in the thread that asks for it. A pool of one would work beside its caller, on a second core."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future

    def map(self, fn: Callable[..., Any], *iterables: Iterable[Any], **_: Any) -> Iterator[Any]:
        return map(fn, *iterables)


def thread_pool(threads: int) -> Executor:
    return ThreadPoolExecutor(threads) if threads > 1 else _CallersThread()
