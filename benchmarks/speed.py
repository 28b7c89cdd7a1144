"""Time synsem beside gensim and Stanford's GloVe, and print the tables of docs/benchmarks.md.

    python benchmarks/speed.py wiki17.txt.xz [--parsed FOLDER] [--glove FOLDER] [--threads 1 2] [--repeats 3]

Run nothing else meanwhile. The sides of a row take turns, so that a noisy machine treats them alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from contenders import accuracy, gensim, gensim_scan, our_glove, our_reading, ours, prepare, stanford
from measuring import Measure, hardware, measure

import synsem


@dataclass
class Side:
    name: str
    work: Callable[..., float]
    settings: dict[str, Any]
    runs: list[Measure] = field(default_factory=list)
    scores: list[str] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.runs)

    @property
    def peak_mb(self) -> int:
        return max(run.peak_mb for run in self.runs)


def rows(arguments: argparse.Namespace, threads: int) -> dict[str, tuple[list[Side], Side]]:
    """Per row: our ways of doing the work, and the peer."""

    def modes(settings: dict[str, Any], *names: str) -> list[Side]:
        return [Side(name, ours, settings | {"parallel": name}) for name in (names if threads > 1 else ["single"])]

    table = {}
    for model in ("cbow", "skipgram"):
        for name, settings in ((model, {}), (f"{model}-negative", {"output": "negative", "window": 5})):
            both = {"model": model} | settings
            table[name] = modes(both, "repeatable", "lock-free"), Side("gensim", gensim, both)
    cbow = replace(table["cbow"][0][0], name="our CBOW")  # shares the runs of the first row
    for model in ("cbsow", "cbsowm"):
        table[model] = modes({"model": model}, "repeatable"), cbow
    if arguments.glove:
        passes = {"epochs": arguments.glove_passes}
        peer = Side("Stanford", stanford, passes | {"programs": arguments.glove.resolve()})
        table["glove"] = [Side("repeatable", our_glove, passes)], peer
    if arguments.parsed:
        peer = Side("gensim skip-gram", gensim, {"model": "skipgram", "dim": 50, "window": 5})
        table["pas-clblm"] = modes({"model": "pas-clblm", "epochs": 1}, "lock-free"), peer
    if threads == 1:
        table["reading"] = [Side("single", our_reading, {})], Side("gensim's scan", gensim_scan, {})
    return {name: row for name, row in table.items() if name in (arguments.only or table)}


def compare(name: str, own: list[Side], peer: Side, folder: Path, threads: int, arguments: argparse.Namespace) -> None:
    for _ in range(arguments.repeats):
        for side in (*own, peer):
            if len(side.runs) < arguments.repeats and sum(run.seconds for run in side.runs) < arguments.patience:
                side.runs.append(measure(side.work, folder, threads, side.settings))
                if not side.scores and name not in ("reading", "pas-clblm"):
                    made = folder / ("ours" if side.work in (ours, our_glove) else "peer.bin")
                    side.scores.append(f"{measure(accuracy, made).seconds:.1f}")
    for side in own:
        times = [f"{one.seconds:.1f} ({len(one.runs)})" for one in (side, peer)]
        cells = [name, threads, side.name, peer.name, *times, f"{peer.seconds / side.seconds:.2f}"]
        print(
            "|",
            " | ".join(map(str, [*cells, "".join(side.scores), "".join(peer.scores), side.peak_mb, peer.peak_mb])),
            "|",
            flush=True,
        )


def print_starts(folder: Path) -> None:
    """The median of five runs, after one that warms the caches."""
    folder.mkdir()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or Python's own cache would stay cold
    (folder / "tiny.txt").write_text(" ".join(map(str, range(500))) * 5)
    commands = {
        "`synsem --help`": ["synsem", "--help"],
        "A dry run of the sample": ["snakemake", "--snakefile", synsem.SNAKEFILE, "--dry-run"],
        "`synsem train` on 2,500 words, to its end": ["synsem", "train", "cbow", "tiny.txt", "--out", "model"],
    }
    print("\n| Start | Seconds |\n|---|--:|")
    for name, (program, *options) in commands.items():
        times = []
        for _ in range(6):
            began = time.perf_counter()
            subprocess.run(
                [Path(sys.executable).with_name(program), *options], cwd=folder, capture_output=True, check=True
            )
            times.append(time.perf_counter() - began)
        print(f"| {name} | {statistics.median(times[1:]):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--parsed", help="CoNLL-U, for the PAS row")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's built programs")
    parser.add_argument("--glove-passes", type=int, default=15, help="run this many, and scale their time to 15")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--patience", type=float, default=float("inf"), help="repeat no side beyond so many seconds")
    parser.add_argument("--only", nargs="+", metavar="ROW", help="rows of the first table, `limits` or `starts`")
    arguments = parser.parse_args()
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # let gensim have its best BLAS kernel
        os.environ.pop(name, None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"{hardware()}.\n")
    print("| Work | Threads | Mode | Peer | Our s | Peer's s | Speed-up | Our % | Peer's % | Our MB | Peer's MB |")
    print("|---|--:|---|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as work:
        text, parsed = Path(work, "text"), Path(work, "parsed")
        measure(prepare, arguments.corpus, text, False)
        if arguments.parsed:
            measure(prepare, arguments.parsed, parsed, True)
        for threads in arguments.threads:
            for name, (own, peer) in rows(arguments, threads).items():
                compare(name, own, peer, parsed if name == "pas-clblm" else text, threads, arguments)
        if not arguments.only or "limits" in arguments.only:
            from limits import print_limits  # Numba would add to every side's peak memory

            print_limits(text, parsed if arguments.parsed else None)
        if not arguments.only or "starts" in arguments.only:
            print_starts(Path(work, "starts"))


if __name__ == "__main__":
    main()
