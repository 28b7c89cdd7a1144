"""How near each kernel comes to this machine's limits, on one thread.

The arithmetic limit is the time that the equations' multiply-adds would take at the peak rate. The memory limit is the
time of a loop that only reads and writes the kernel's rows, in the kernel's order and fetched ahead.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

from synsem.corpus.store import Corpus
from synsem.kernels.pas import ROLES, TARGET, WORD
from synsem.kernels.simd import LINE, STRIP, fma, load, prefetch, row, splat_strip, store, total
from synsem.models.model import model_named
from synsem.models.trainers.cooccurrence import count_pairs
from synsem.models.trainers.glove import GloveTrainer
from synsem.models.trainers.pas import PasTrainer
from synsem.models.trainers.trainer import Setup, model_vocabulary
from synsem.models.trainers.window import CHUNK
from synsem.models.wiring.words import WordModelTrainer

PIECES = 40  # chunks of text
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


def setup(folder: Path, name: str, recipe: str = "paper", **changes: Any) -> Setup:
    corpus, model = Corpus(folder / "corpus.json"), model_named(name)
    settings = model.for_corpus(model.resolve(recipe, changes), corpus.facts["tokens"])
    words, counts = model_vocabulary(corpus, settings.min_count, settings.max_vocabulary)
    inputs = {"splits": folder / "splits.tsv", "pairs": folder / "pairs"}
    return Setup(corpus, words, counts, settings, inputs, ThreadPoolExecutor(1), 1)


def _window(setup: Setup) -> Iterator[Piece]:
    trainer = WordModelTrainer(setup)
    trainer.table += 0  # so that its pages exist
    for number in range(min(PIECES, setup.corpus.length // CHUNK)):
        chunk = trainer.chunk(0, number)
        examples = chunk.examples
        length = trainer.semantic_dim + examples.around.shape[1] * trainer.syntactic_dim
        count = 3 * length * chunk.terms.sum()
        if not trainer.in_groups:  # a window is summed, and its error propagated back
            count += 2 * trainer.semantic_dim * (examples.spans[:, 2] - examples.spans[:, 1] - 1).sum()
        visits = [(trainer.table, examples.outputs >> 1)]
        visits += [(lookup.vectors, lookup.rows[examples.words]) for lookup in trainer.encoder[:2]]
        yield Piece(partial(trainer.runner.train, [chunk].__getitem__, [0], setup.pool), count, visits)


def _glove(setup: Setup) -> Iterator[Piece]:
    settings = setup.settings
    count_pairs(setup.corpus.folder / "corpus.json", setup.inputs["pairs"], settings.window, settings.min_count, 0)
    trainer = GloveTrainer(setup)
    groups = trainer.pairs.groups
    for number in range(10 * PIECES):
        tile = trainer.pairs.tile(number % groups, (number + number // groups) % groups)
        words = tile[np.diff(tile[:, 0], prepend=-1) != 0, 0]
        visits = [(trainer.arrays[0], words), (trainer.arrays[1], tile[:, 1].copy())]
        yield Piece(partial(trainer.learn, tile), 7 * settings.dim * len(tile), visits)


def _pas(setup: Setup) -> Iterator[Piece]:
    """Only the forward pass is counted, since a target that clears its margin makes no update."""
    trainer = PasTrainer(setup)
    for chunk in range(min(PIECES, len(trainer.structures.chunks))):
        samples = trainer.samples(0, chunk)
        words, targets = samples.structures[:, WORD : WORD + ROLES], samples.structures[:, TARGET:] > 0
        scoring = trainer.model.scoring + np.column_stack([words[targets], samples.negatives[targets]]).ravel()
        visits = [(trainer.model.table, rows) for rows in (words[words >= 0], samples.bags, scoring)]
        count = setup.settings.dim * (17 * targets.sum() + len(samples.bags))  # three products, a tanh, two scores
        yield Piece(partial(trainer.learn, samples), count, visits)


def _shares(pieces: Iterator[Piece], peak: float) -> tuple[float, float]:
    """The two limits over the kernel's time. Pieces take turns, so that neither loop finds the other's rows cached."""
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
    """Both folders come from `contenders.prepare`."""
    rounds = 10**8
    peak = 6 * STRIP * rounds / min(_seconds(_multiply_add, rounds, 1e-3) for _ in range(6))
    kernels = {name: _window(setup(text, name)) for name in ("cbow", "skipgram")}
    kernels["cbsowm-best"] = _window(setup(text, "cbsowm", "best"))
    kernels["glove"] = _glove(setup(text, "glove"))
    if parsed:
        kernels["pas-clblm"] = _pas(setup(parsed, "pas-clblm"))
    print(f"\n| Kernel | Share of {peak / 1e9:.0f} billion multiply-adds a second | Share of the memory limit |")
    print("|---|--:|--:|")
    for name, pieces in kernels.items():
        print("| {} | {:.0%} | {:.0%} |".format(name, *_shares(pieces, peak)), flush=True)
