"""Time queries for neighbours against gensim's `most_similar`, for docs/performance.md.

    python benchmarks/batches.py MODEL... [--queries 10000] [--runs 3]

Both use NumPy's BLAS with the threads that it finds. Set OPENBLAS_NUM_THREADS=1 to measure one core.
"""

import argparse
import statistics
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
from machine import hardware

import synsem

_LOOPED = 500  # queries; a loop takes the same time for each, so it need not ask them all


def microseconds_each(ask: Callable[[list[str]], object], words: list[str]) -> float:
    began = time.perf_counter()
    ask(words)
    return 1e6 * (time.perf_counter() - began) / len(words)


def working_megabytes(model: synsem.Vectors, words: list[str]) -> float:
    """The peak memory of a batch, without its answers."""
    tracemalloc.start()
    answers = model.neighbours(words)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(answers) == len(words)
    return (peak - kept) / 2**20


def row(path: str, queries: int, runs: int) -> str:
    model = synsem.load(path)
    keyed = model.to_gensim()
    words = [model.words[row] for row in np.random.default_rng(0).integers(len(model), size=queries)]
    for word, ours in zip(words[:100], model.neighbours(words[:100]), strict=True):
        np.testing.assert_allclose([c for _, c in ours], [c for _, c in keyed.most_similar(word)], atol=1e-4)
    ways = [
        (lambda words: [keyed.most_similar(word) for word in words], words[:_LOOPED]),
        (lambda words: [model.neighbours(word) for word in words], words[:_LOOPED]),
        (model.neighbours, words),
    ]
    times = [[microseconds_each(*way) for way in ways] for _ in range(runs)]
    gensim, single, batch = map(statistics.median, zip(*times, strict=True))
    return (
        f"| {len(model):,} | {model.vectors.shape[1]} | {gensim:,.0f} | {single:,.0f} | {batch:,.0f} "
        f"| {gensim / single:.2f} | {gensim / batch:.1f} | {working_megabytes(model, words):.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--queries", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    print(hardware())
    print("| Words | Dimensions | gensim, µs | One at a time, µs | In a batch, µs | Ratio, one | Ratio, batch | MB |")
    print("|--:" * 8 + "|")
    for path in arguments.models:
        print(row(path, arguments.queries, arguments.runs), flush=True)


if __name__ == "__main__":
    main()
