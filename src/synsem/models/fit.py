"""Trains any model on an encoded corpus, and stores it."""

import os
import pkgutil
from collections.abc import Iterator, Mapping
from pathlib import Path

import psutil

from synsem.common.code import code_digest, library_versions
from synsem.common.cores import allowed_threads, thread_pool
from synsem.common.digests import digest_file, digest_value
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.corpus.store import Corpus
from synsem.io.files import remove
from synsem.models import loop
from synsem.models.continued.start import Start, grown_vocabulary
from synsem.models.model import model_named
from synsem.models.settings import ModelSettings
from synsem.models.trainers.trainer import Setup, model_vocabulary
from synsem.models.window_family import PADDING
from synsem.morphology.language_check import LANGUAGE_SAMPLE, check_language
from synsem.morphology.lexicons import FROM_VOCABULARY
from synsem.morphology.segmentation import read_splits
from synsem.storage import stored
from synsem.storage.stored import ModelInfo

BASE_MB = 350  # Python, NumPy and Numba's compiler


def training_mb(settings: ModelSettings, words: int) -> int:
    """Peak memory: the model's own need, two copies of the finished vectors, and 400 bytes a word of bookkeeping."""
    need = model_named(settings.model).memory(settings, words)
    need += words * (8 * (settings.dim + PADDING) + 400)
    return BASE_MB + (int(need) >> 20)


def available_mb() -> int:
    """The least of this machine's memory, its container's limit, `ulimit -v` and a Slurm job's allowance."""
    limits = [psutil.virtual_memory().total >> 20]
    for file in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        text = Path(file).read_text().strip() if Path(file).exists() else ""
        if text.isdigit():
            limits.append(int(text) >> 20)
    if hasattr(psutil, "RLIMIT_AS"):
        addresses = psutil.Process().rlimit(psutil.RLIMIT_AS)[0]
        if addresses > 0:
            limits.append(addresses >> 20)
    allowance = os.environ.get("SLURM_MEM_PER_NODE", "")
    if allowance.isdigit() and int(allowance) > 0:
        limits.append(int(allowance))
    return min(limits)


def fit(
    settings: ModelSettings,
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
        start: A stored model to continue training.
        state: Also store the training state, from which a later run can continue.
    """
    model, corpus = model_named(settings.model), Corpus(manifest)
    asked = settings
    if start:
        words, counts = grown_vocabulary(start, corpus, asked.min_count, asked.max_vocabulary)
        new_counts = corpus.number_by(words)
        all_counts = new_counts  # the stored model's words are rare if the new text lacks them
    else:
        words, counts = model_vocabulary(corpus, asked.min_count, asked.max_vocabulary)
        new_counts = None
        all_counts = corpus.vocabulary()[1]
    settings = model.for_corpus(asked, corpus.facts["tokens"], all_counts)
    check_language(corpus.vocabulary(limit=LANGUAGE_SAMPLE)[0], info.get("lexicon"), info.get("language"))
    _check_memory(settings, len(words))
    info = _described(info, corpus, inputs, asked, settings)

    out = Path(out).expanduser().resolve()
    checkpoint = out.with_name(f".{out.name}.checkpoint")  # a rule's outputs would be deleted before each attempt
    threads = allowed_threads(threads)
    with thread_pool(threads) as pool:
        setup = Setup(corpus, words, counts, settings, inputs, pool, threads, new_counts)
        trainer = pkgutil.resolve_name(model.trainer_for(settings))(setup)
        if start:
            trainer.start_from(start)
        steps = loop.run(trainer, model.name, settings.epoch_count, checkpoint, digest_value(info))
        result = trainer.result()
    result.tables["loss"] = _loss_rows(steps)
    if "lexicon" in info and info["lexicon"] not in FROM_VOCABULARY:
        result.tables[stored.LEXICON] = [(word, *split) for word, split in read_splits(inputs["splits"]).items()]
    if state:
        result.arrays |= {stored.STATE + key: array for key, array in trainer.state().items()}
    stored.save(result, out, info)
    remove(checkpoint)


def _check_memory(settings: ModelSettings, words: int) -> None:
    need, have = training_mb(settings, words), available_mb()
    if need > have:
        raise SynsemError(
            f"{settings.model} with {words:,} words and {settings.dim:,} dimensions needs about {need:,} MB of memory, "
            f"and there are {have:,} MB. Lower dim or max_vocabulary, raise min_count, or ask for more memory."
        )


def _described(
    info: ModelInfo, corpus: Corpus, inputs: Mapping[str, PathLike], asked: ModelSettings, used: ModelSettings
) -> ModelInfo:
    """`info`, with the settings, data and code that make the model."""
    info = info | corpus.facts.get("tokenising", {})
    info["settings"] = used.stored()
    rules = {name: value for name, value in asked if value != getattr(used, name)}
    if rules:
        info["rules"] = rules
    info["corpus"] = {key: corpus.facts[key] for key in ("name", "tokens", "digest")}
    info["data"] = {"lexicon": digest_file(inputs["splits"])} if "splits" in inputs else {}
    info["code"] = code_digest("kernels", "models")
    info["libraries"] = library_versions("llvmlite", "numba", "numpy", "scipy")
    return info


def _loss_rows(steps: list[loop.Step]) -> Iterator[tuple[object, ...]]:
    """The table loss.tsv, whose column `pass` is the epoch."""
    yield "step", "pass", "loss", "items", "wordsim353"
    for number, step in enumerate(steps, 1):
        loss = f"{step.loss / step.items:.6f}" if step.items else ""
        score = "" if step.score is None else f"{step.score:.4f}"
        yield number, step.epoch, loss, step.items, score
