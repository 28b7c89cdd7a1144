"""Trains any model on an encoded corpus, and stores it."""

import pkgutil
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from synsem.common.cores import allowed_threads
from synsem.common.files import PathLike, digest_file, digest_value, remove
from synsem.common.progress import log
from synsem.common.provenance import code_digest, library_versions
from synsem.corpus.store import Corpus
from synsem.models.model import Settings, models, usable_threads
from synsem.models.trainers.trainer import Setup, Start
from synsem.models.trainers.vocabulary import grown_vocabulary, model_vocabulary
from synsem.training import loop, memory
from synsem.vectors import stored


def _loss_rows(steps: list[loop.Step]) -> Iterator[tuple[object, ...]]:
    yield "step", "pass", "loss", "items", "wordsim353"
    for number, step in enumerate(steps, 1):
        score = "" if step.score is None else f"{step.score:.4f}"
        yield number, step.epoch, f"{step.loss / step.items:.6f}" if step.items else "", step.items, score


def fit(
    settings: Settings,
    manifest: PathLike,
    inputs: Mapping[str, PathLike],
    out: PathLike,
    threads: int = 1,
    language: str | None = None,
    *,
    start: Start | None = None,
    state: bool = False,
    facts: Mapping[str, Any] | None = None,
) -> None:
    """Train a model on the corpus that `manifest` describes, and store it in `out`.

    `start` is a stored model to go on from, and `state` says to store all that a later run could go on from. `facts`
    are added to the provenance.

    The checkpoint lies beside `out` under a hidden name. It is no output of the rule, because Snakemake deletes
    a job's outputs before each attempt.
    """
    model, corpus = models()[settings["model"]], Corpus(manifest)
    trainer_name = model.trainer_for(settings)
    module = trainer_name.partition(":")[0]
    out = Path(out).resolve()
    stored.check_destination(out)
    limits, new_counts = (settings["min_count"], settings["max_vocabulary"]), None
    if start:
        old = len(start.words) - start.phrases
        words, counts = grown_vocabulary(start.words[:old], start.counts[:old], corpus, *limits)
        new_counts = corpus.number_by(words)
    else:
        words, counts = model_vocabulary(corpus, *limits)
    memory.require(settings, len(words))
    facts = {
        **(facts or {}),
        **corpus.facts.get("tokenising", {}),
        "settings": settings,
        "corpus": {key: corpus.facts[key] for key in ("name", "tokens", "digest")},
        "data": {"lexicon": digest_file(inputs["splits"])} if "splits" in inputs else {},
        "code": code_digest(module),
        "libraries": library_versions(module),
    } | ({"language": language} if language else {})
    checkpoint = out.with_name(f".{out.name}.checkpoint")
    lock = FileLock(out.with_name(f".{out.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.warning("Another process is training %s; waiting for it.", out)
        lock.acquire()
    threads = allowed_threads(usable_threads(settings, threads))
    try:
        with ThreadPoolExecutor(threads) as pool:
            setup = Setup(corpus, words, counts, settings, inputs, pool, threads, new_counts)
            trainer = pkgutil.resolve_name(trainer_name)(setup)
            if start:
                trainer.start_from(start)
            steps = loop.run(trainer, settings["model"], settings["epochs"], checkpoint, digest_value(facts))
        result = trainer.result()
        result.tables["loss"] = _loss_rows(steps)
        if state:
            result.arrays |= {stored.STATE + name: array for name, array in trainer.state().items()}
        stored.save(result, out, facts)
        remove(checkpoint)
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
