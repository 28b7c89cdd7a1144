"""Timing a piece of work in a process of its own, so that its peak memory is its own."""

import multiprocessing
import platform
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import psutil


class Measure(NamedTuple):
    seconds: float
    peak_mb: int


def _run(work: Callable[..., Any], *arguments: Any) -> Measure:
    began = time.perf_counter()
    own = work(*arguments)
    seconds = own if isinstance(own, float) else time.perf_counter() - began
    peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return Measure(seconds, max(peaks) >> 10)


def measure(work: Callable[..., Any], *arguments: Any) -> Measure:
    """`work` may return the seconds that count, as a float; otherwise all of it counts."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, work, *arguments).result()


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    name = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    return f"{name}, {psutil.cpu_count()} cores, {psutil.virtual_memory().total >> 30} GB"
