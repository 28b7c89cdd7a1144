"""Trains any model on an encoded corpus, and stores it."""

import os
import pkgutil
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from synsem.common.code import code_digest, library_versions
from synsem.common.cores import allowed_threads
from synsem.common.digests import digest_file, digest_value
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.corpus.store import Corpus
from synsem.io.files import remove
from synsem.models import loop
from synsem.models.model import Settings, models, usable_threads
from synsem.models.trainers.trainer import Setup, Start, grown_vocabulary, model_vocabulary
from synsem.morphology.lexicons import FROM_VOCABULARY
from synsem.morphology.segmentation import read_splits
from synsem.storage import stored
from synsem.storage.stored import ModelInfo

BASE_MB = 350  # Python, NumPy and Numba's compiler


def training_mb(settings: Settings, words: int) -> int:
    """Peak memory: the model's own need, two copies of the finished vectors, and 400 bytes a word of bookkeeping."""
    need = models()[settings["model"]].memory(settings, words) + words * (8 * (settings["dim"] + 16) + 400)
    return BASE_MB + (int(need) >> 20)


def available_mb() -> int:
    """The least of this machine's memory, its container's limit, `ulimit -v` and a Slurm job's allowance."""
    limits = [psutil.virtual_memory().total >> 20]
    for file in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        if Path(file).exists() and (text := Path(file).read_text().strip()).isdigit():
            limits.append(int(text) >> 20)
    if hasattr(psutil, "RLIMIT_AS") and (addresses := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        limits.append(addresses >> 20)
    if (allowance := os.environ.get("SLURM_MEM_PER_NODE", "")).isdigit() and int(allowance):
        limits.append(int(allowance))
    return min(limits)


def fit(
    settings: Settings,
    manifest: PathLike,
    inputs: Mapping[str, PathLike],
    info: ModelInfo,
    out: PathLike,
    threads: int = 1,
    start: Start | None = None,
    state: bool = False,
) -> None:
    """Train a model on the corpus that `manifest` describes, and store it in `out`, within its `work_folder`.

    Args:
        inputs: The files that `inputs_of` names.
        info: The corpus's `preparation`.
        start: A stored model to go on from.
        state: Also store all that a later run could go on from.
    """
    name, corpus, new_counts = settings["model"], Corpus(manifest), None
    asked, settings = settings, models()[name].for_corpus(settings, corpus.facts["tokens"])
    limits = settings["min_count"], settings["max_vocabulary"]
    if start:
        old = len(start.words) - start.phrases
        words, counts = grown_vocabulary(start.words[:old], start.counts[:old], corpus, *limits)
        new_counts = corpus.number_by(words)
    else:
        words, counts = model_vocabulary(corpus, *limits)
    if (need := training_mb(settings, len(words))) > (have := available_mb()):
        raise SynsemError(
            f"{name} with {len(words):,} words and {settings['dim']:,} dimensions needs about {need:,} MB of memory, "
            f"and there are {have:,} MB. Lower dim or max_vocabulary, raise min_count, or ask for more memory."
        )
    info = info | corpus.facts.get("tokenising", {})
    info["settings"] = settings
    if rules := {key: value for key, value in asked.items() if value != settings[key]}:
        info["rules"] = rules
    info["corpus"] = {key: corpus.facts[key] for key in ("name", "tokens", "digest")}
    info["data"] = {"lexicon": digest_file(inputs["splits"])} if "splits" in inputs else {}
    info["code"] = code_digest("kernels", "models")
    info["libraries"] = library_versions("llvmlite", "numba", "numpy", "scipy")

    out = Path(out).expanduser().resolve()
    checkpoint = out.with_name(f".{out.name}.checkpoint")  # a rule's outputs would be deleted before each attempt
    threads = allowed_threads(usable_threads(settings, threads))
    with ThreadPoolExecutor(threads) as pool:
        setup = Setup(corpus, words, counts, settings, inputs, pool, threads, new_counts)
        trainer = pkgutil.resolve_name(models()[name].trainer_for(settings))(setup)
        if start:
            trainer.start_from(start)
        steps = loop.run(trainer, name, settings["epochs"], checkpoint, digest_value(info))
    result = trainer.result()
    result.tables["loss"] = _loss_rows(steps)
    if "lexicon" in info and info["lexicon"] not in FROM_VOCABULARY:
        result.tables[stored.LEXICON] = [(word, *split) for word, split in read_splits(inputs["splits"]).items()]
    if state:
        result.arrays |= {stored.STATE + key: array for key, array in trainer.state().items()}
    stored.save(result, out, info)
    remove(checkpoint)


def _loss_rows(steps: list[loop.Step]) -> Iterator[tuple[object, ...]]:
    yield "step", "pass", "loss", "items", "wordsim353"
    for number, step in enumerate(steps, 1):
        score = "" if step.score is None else f"{step.score:.4f}"
        yield number, step.epoch, f"{step.loss / step.items:.6f}" if step.items else "", step.items, score
