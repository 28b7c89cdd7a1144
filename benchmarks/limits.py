"""How near each kernel comes to this machine's limits, on one thread.

The arithmetic floor is the time of the equations' multiply-adds at the peak rate. The memory floor is the time of a
loop that only reads and writes the kernel's rows, in the kernel's order and fetched ahead.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

from synsem.corpus.store import Corpus
from synsem.kernels.pas import ROLES, TARGET, WORD
from synsem.kernels.simd import LINE, STRIP, fma, load, prefetch, row, splat_strip, store, total
from synsem.models.model import model_named
from synsem.models.trainers.glove import GloveTrainer
from synsem.models.trainers.pairs import count_pairs
from synsem.models.trainers.pas import PasTrainer
from synsem.models.trainers.trainer import Setup
from synsem.models.trainers.vocabulary import model_vocabulary
from synsem.models.trainers.window import CHUNK, WindowTrainer

PIECES = 40  # chunks, or rows of tiles
AHEAD = 4  # rows


class Piece(NamedTuple):
    learn: Callable[[], Any]
    multiply_adds: float
    visits: list[tuple[np.ndarray, np.ndarray]]  # a table, and the rows taken from it


@numba.njit
def _multiply_add(rounds: int, x: float) -> float:
    """Six independent chains of two registers each, which keep the units full."""
    a, b, c, factor = splat_strip(1.0), splat_strip(2.0), splat_strip(3.0), splat_strip(x)
    d, e, f = splat_strip(4.0), splat_strip(5.0), splat_strip(6.0)
    for _ in range(rounds):
        a, b, c = fma(factor, factor, a), fma(factor, factor, b), fma(factor, factor, c)
        d, e, f = fma(factor, factor, d), fma(factor, factor, e), fma(factor, factor, f)
    return total(a + b + c + d + e + f)


@numba.njit
def _visit(table: np.ndarray, rows: np.ndarray, zero: float) -> None:
    for k in range(len(rows)):
        now, later = row(table, rows[k]), row(table, rows[min(k + AHEAD, len(rows) - 1)])
        for i in range(0, table.shape[1], LINE):
            prefetch(later, i)
            store(now, i, load(now, i) + zero)


def _seconds(work: Callable[..., Any], *arguments: Any) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def _setup(folder: Path, model: str, **changes: Any) -> Setup:
    corpus, settings = Corpus(folder / "corpus.json"), model_named(model).resolve(given=changes)
    words, counts = model_vocabulary(corpus, settings["min_count"], settings["max_vocabulary"])
    files = {"splits": folder / "splits.tsv", "pairs": folder / "pairs"}
    inputs = {name: path for name, path in files.items() if name in model_named(model).inputs}
    return Setup(corpus, words, counts, settings, inputs, ThreadPoolExecutor(1), 1)


def _windowed(folder: Path, model: str, **changes: Any) -> Iterator[Piece]:
    trainer = WindowTrainer(_setup(folder, model, **changes))
    trainer.table += 0  # so that its pages exist
    semantic, syntactic = trainer.encoder[:2]
    for number in range(min(PIECES, trainer.corpus.length // CHUNK)):
        examples = (chunk := trainer.chunk(0, number)).examples
        contexts, outputs = examples.spans[:, 2] - examples.spans[:, 1] - 1, np.diff(examples.starts)
        length = trainer.semantic_dim + examples.around.shape[1] * trainer.syntactic_dim
        if trainer.architecture.each_word:
            count = 3 * length * (contexts @ outputs)
        else:
            count = 3 * length * outputs.sum() + 2 * trainer.semantic_dim * contexts.sum()
        visits = [(trainer.table, examples.outputs >> 1)]
        visits += [(block.vectors, block.rows[examples.words]) for block in (semantic, syntactic)]
        yield Piece(lambda chunk=chunk: trainer.runner.train(lambda _: chunk, [0], trainer.pool), count, visits)


def _glove(folder: Path) -> Iterator[Piece]:
    setup = _setup(folder, "glove")
    settings = setup.settings
    count_pairs(folder / "corpus.json", folder / "pairs", settings["window"], settings["min_count"], 0)
    trainer = GloveTrainer(setup)
    pairs = trainer.pairs
    for number in range(10 * PIECES):
        tile = pairs.tile(number % pairs.groups, (number + number // pairs.groups) % pairs.groups)
        words = tile[np.diff(tile[:, 0], prepend=-1) != 0, 0]
        visits = [(trainer.arrays[0], words), (trainer.arrays[1], tile[:, 1].copy())]
        yield Piece(lambda tile=tile: trainer.learn(tile), 7 * settings["dim"] * len(tile), visits)


def _pas(folder: Path) -> Iterator[Piece]:
    """Only the forward pass is counted, since a target that clears its margin takes no step."""
    trainer = PasTrainer(_setup(folder, "pas-clblm"))
    settings = trainer.settings
    for chunk in range(min(PIECES, len(trainer.structures.chunks))):
        samples = trainer.samples(0, chunk)
        words, targets = samples.structures[:, WORD : WORD + ROLES], samples.structures[:, TARGET:] > 0
        scoring = trainer.model.scoring + np.column_stack([words[targets], samples.negatives[targets]]).ravel()
        visits = [(trainer.model.table, rows) for rows in (words[words >= 0], samples.bags, scoring)]
        count = settings["dim"] * (17 * targets.sum() + len(samples.bags))  # three products, a tanh and two scores
        yield Piece(lambda samples=samples: trainer.learn(samples), count, visits)


def _shares(pieces: Iterator[Piece], peak: float) -> tuple[float, float]:
    """The two floors over the kernel's time. Pieces take turns, so that neither loop finds the other's rows cached."""
    first = next(pieces)
    first.learn()
    _visit(*first.visits[0], 0.0)
    kernel = arithmetic = memory = 0.0
    for timed, visited in zip(pieces, pieces, strict=False):
        kernel += _seconds(timed.learn)
        arithmetic += timed.multiply_adds / peak
        seconds = sum(_seconds(_visit, table, rows, 0.0) for table, rows in visited.visits)
        memory += seconds * timed.multiply_adds / visited.multiply_adds
    return arithmetic / kernel, memory / kernel


def print_limits(text: Path, parsed: Path | None) -> None:
    rounds = 10**8
    peak = 6 * STRIP * rounds / min(_seconds(_multiply_add, rounds, 1e-3) for _ in range(6))
    sampled = {"output": "negative", "window": 5}
    kernels = {
        "cbow": _windowed(text, "cbow"),
        "cbow-negative": _windowed(text, "cbow", **sampled),
        "skipgram": _windowed(text, "skipgram"),
        "skipgram-negative": _windowed(text, "skipgram", **sampled),
        "cbsowm": _windowed(text, "cbsowm"),
        "cbsowm-best": _windowed(text, "cbsowm", **model_named("cbsowm").best),
        "glove": _glove(text),
        **({"pas-clblm": _pas(parsed)} if parsed else {}),
    }
    print(f"\nPeak: {peak / 1e9:.0f} billion float32 multiply-adds a second.\n")
    print("| Kernel | Arithmetic floor | Memory floor |\n|---|--:|--:|")
    for name, pieces in kernels.items():
        print("| {} | {:.0%} | {:.0%} |".format(name, *_shares(pieces, peak)), flush=True)
