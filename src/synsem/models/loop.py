"""The training loop that all models share: progress, the loss log, checkpoints and signals."""

import json
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.common.progress import bar, log
from synsem.io.files import replacing
from synsem.models.trainers.trainer import Trainer, exceeds

CHECKPOINT_SECONDS = 30.0
CHECKPOINT_SHARE = 0.05  # of the time, at most


class Step(NamedTuple):
    """One part of an epoch, which is a row of the loss log."""

    epoch: int
    loss: float  # summed in float64
    items: int  # what it was summed over: outputs, pairs or targets
    score: float | None  # at the end of an epoch


def _save(path: Path, stamp: str, trainer: Trainer, done: list[Step]) -> None:
    with replacing(path) as draft, draft.open("wb") as out:
        out.write(json.dumps({"stamp": stamp, "done": done}).encode() + b"\n")
        for array in trainer.arrays:
            out.write(array.data)


def _start_afresh(path: Path, problem: str) -> list[Step]:
    log.warning("Ignoring the checkpoint %s: it %s. Training starts from the beginning.", path, problem)
    return []


def _restore(path: Path, stamp: str, trainer: Trainer) -> list[Step]:
    """Load the checkpoint into the trainer, if there is one with this stamp, and return the steps that it has done."""
    if not path.exists():
        return []
    with path.open("rb") as source:
        try:
            header = json.loads(source.readline())
            done = [Step(*step) for step in header["done"]]
            if header["stamp"] != stamp:
                return _start_afresh(path, "is of other data, settings or code")
        except (ValueError, KeyError, TypeError):
            return _start_afresh(path, "is damaged")
        if path.stat().st_size - source.tell() != sum(array.nbytes for array in trainer.arrays):
            return _start_afresh(path, "is damaged")
        for array in trainer.arrays:
            source.readinto(array.data)
    log.warning("Resuming from the checkpoint %s, after step %d.", path, len(done))
    return done


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Hold SIGTERM and Ctrl-C until the step ends; the yielded list gets those that came."""
    came: list[int] = []
    numbers = (signal.SIGTERM, signal.SIGINT) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda number, _: came.append(number)) for number in numbers}
    try:
        yield came
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run(trainer: Trainer, name: str, epochs: int, checkpoint: Path, stamp: str) -> list[Step]:
    """Train to the end, from the checkpoint if there is one."""
    stamp = f"{stamp}/{trainer.steps}"
    done = _restore(checkpoint, stamp, trainer)
    total = epochs * trainer.steps
    due = time.monotonic() + CHECKPOINT_SECONDS
    with _deferred_signals() as signals, bar(name, total, "step", len(done)) as progress:
        while len(done) < total:
            epoch, index = divmod(len(done), trainer.steps)
            loss, count = trainer.step(epoch, index)
            mean = loss / max(count, 1)
            if exceeds(loss, count, trainer.ceiling):
                checkpoint.unlink(missing_ok=True)
                raise SynsemError(f"{name} diverged in epoch {epoch + 1} (mean loss {mean:.3g}). Lower rate.")
            last = index + 1 == trainer.steps
            done.append(Step(epoch + 1, float(loss), int(count), trainer.score() if last else None))
            if last:
                _report(name, done[-trainer.steps :])
            progress.set_postfix_str(f"loss {mean:.4f}", refresh=False)
            progress.update()
            if signals or (time.monotonic() > due and len(done) < total):
                began = time.monotonic()
                _save(checkpoint, stamp, trainer, done)
                due = began + max(CHECKPOINT_SECONDS, (time.monotonic() - began) / CHECKPOINT_SHARE)
                if signals:
                    break
    if signals:
        log.warning("Stopped after step %d of %d. The same command continues from there.", len(done), total)
        signal.raise_signal(signals[0])
        raise KeyboardInterrupt
    failure = _failure(trainer, done) if done else None
    if failure:
        checkpoint.unlink(missing_ok=True)
        raise SynsemError(f"{name} {failure}")
    return done


def _totals(steps: list[Step]) -> tuple[float, int]:
    return sum(step.loss for step in steps), sum(step.items for step in steps)


def _failure(trainer: Trainer, done: list[Step]) -> str | None:
    """Why a finished run has no model worth storing, if that is so."""
    if not any(step.items for step in done):
        return (
            "found nothing to learn from: the corpus is too small, or has one word a line. "
            "Give more text, or lower min_count or set subsample to 0."
        )
    loss, items = _totals(done[-trainer.steps :])
    untrained = trainer.untrained_loss()
    if exceeds(loss, items, untrained):
        return f"ended with loss {loss / items:.4f}, above the {untrained:.4f} that it had before training. Lower rate."
    return None


def _report(name: str, steps: list[Step]) -> None:
    loss, items = _totals(steps)
    score = "" if steps[-1].score is None else f", WordSim-353 {steps[-1].score:.3f}"
    if items:
        log.info("%s, epoch %d: loss %.4f%s", name, steps[-1].epoch, loss / items, score)
