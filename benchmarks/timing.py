"""Runs a shell command again and again, and keeps its times, its peak memory and the score of its vectors."""

import math
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from contenders import score, stored_vectors

# A child starts with its parent's peak memory, so a small process stands between us and the command.
_WATCH = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1], shell=True, stdout=sys.stderr)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
sys.exit(status)
"""


class Run(NamedTuple):
    seconds: float
    peak_mb: int  # of its largest process


@dataclass
class Command:
    line: str
    copies: int = 1  # that run at once. Their mean time counts.
    scored: bool = True
    most_runs: float = math.inf
    value: float = math.nan  # the score of its first run
    runs: list[Run] = field(default_factory=list)

    def _once(self, folder: str) -> tuple[float, int]:
        began = time.perf_counter()
        done = subprocess.run([sys.executable, "-Sc", _WATCH, self.line], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"This command failed: {self.line}\n{done.stderr[-2000:]}")
        return time.perf_counter() - began, int(done.stdout)

    def run(self, parent: Path) -> None:
        if len(self.runs) >= self.most_runs:
            return
        with tempfile.TemporaryDirectory(dir=parent) as scratch, ThreadPoolExecutor(self.copies) as pool:
            folders = [tempfile.mkdtemp(dir=scratch) for _ in range(self.copies)]
            seconds, peaks = zip(*pool.map(self._once, folders), strict=True)
            if self.scored and self.copies == 1 and not self.runs:
                self.value = score(stored_vectors(Path(folders[0])))
        self.runs.append(Run(statistics.mean(seconds), max(peaks)))

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.runs)

    @property
    def time(self) -> str:
        """The median, and how far the runs lie from it at most."""
        spread = max(abs(run.seconds - self.seconds) for run in self.runs)
        return f"{self.seconds:.1f} ± {spread:.1f}" if len(self.runs) > 1 else f"{self.seconds:.1f}"

    @property
    def score(self) -> str:
        return f"{self.value:.1f}" if self.scored else ""

    @property
    def peak_mb(self) -> int:
        return max(run.peak_mb for run in self.runs)
