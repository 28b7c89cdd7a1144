"""From text to a stored model: encode the corpus, make the model's other inputs, and `fit`.

The workflow has a rule for each of these stages, and `train` does them all in one call.
"""

import itertools
import os
import pkgutil
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from filelock import FileLock, Timeout

from synsem.common.cores import allowed_threads, available_cores
from synsem.common.downloads import packaged
from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, bare_name, check_output, digest_file, digest_value, remove
from synsem.common.languages import is_english
from synsem.common.progress import log
from synsem.common.provenance import code_digest, library_versions
from synsem.common.registry import module_of
from synsem.corpus.store import Corpus
from synsem.models.model import Model, Settings, model_named, models, usable_threads
from synsem.models.trainers.trainer import Setup, grown_vocabulary, model_vocabulary
from synsem.morphology.lexicons import FROM_VOCABULARY, Lexicon, LexiconOptions, choose_lexicon
from synsem.morphology.segmentation import Splits, read_splits, write_splits
from synsem.parsing.parser_models import Parsing
from synsem.text.containers import STANDARD_INPUT, paths
from synsem.text.reader import Reading
from synsem.training import loop
from synsem.training.continuing import Earlier, stored_lexicon, with_own_splits
from synsem.vectors import stored
from synsem.vectors.loading import load
from synsem.vectors.queries import Vectors
from synsem.vectors.stored import ModelInfo

Text = PathLike | Iterable[PathLike] | Iterable[Iterable[str]]

BASE_MB = 350  # Python, NumPy and Numba's compiler
_FILE_NAME = re.compile(r"[\w~./-]{0,200}(/|\.[a-z][a-z0-9]{1,5})")


def train(
    model: str,
    corpus: Text,
    out: PathLike | None = None,
    *,
    recipe: str | None = None,
    threads: int | None = None,
    start_from: PathLike | None = None,
    slim: bool = False,
    **options: Any,
) -> Vectors:
    """Train a model and return its vectors.

    Args:
        model: One of the names that `synsem train --help` lists, such as cbsowm or pas-clblm.
        corpus: A path or a list of paths; or documents, which are read once. A document is a string, or a list of
            words that is taken as it is. PAS models take paths only, to CoNLL-U, Enju output or raw text.
        out: The folder to store the model in. An interrupted call with the same `out` continues from its
            checkpoint. Without it the model is kept in memory only.
        recipe: The defaults of the settings: best, unless you name paper.
        threads: How many cores to use; by default, all that this process may. Only lock-free threads change the result.
        start_from: The folder of a stored model to go on training, which is left as it is. Its settings, language,
            tokeniser and lexicon are then the defaults.
        slim: Do not store the weights that only `start_from` reads. They take most of a model's space.
        **options: The other flags of `synsem train`. They say how text is read (language, format, field and so on),
            how it is parsed or its words are split (parser, lexicon) and how the model is trained (dim, epochs).
    """
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise SynsemError(f"threads must be a whole number from 1 up, not {threads!r}.")
    chosen = model_named(model)
    _refuse_unused(chosen, options)
    earlier = None if start_from is None else Earlier(start_from, chosen, out)
    named = Reading.take(dict(options)).changed()
    options = earlier.options(options) if earlier else options
    reading, parsing, splitting = Reading.take(options), Parsing.take(options), LexiconOptions.take(options)
    settings = earlier.settings(recipe, options) if earlier else chosen.resolve(recipe or "best", options)
    if threads and threads > 1 and settings.get("parallel") == "single":
        log.warning("With parallel set to single, training itself takes one thread. Only reading takes more.")
    lexicon = chosen_lexicon(splitting, reading.language, earlier) if chosen.needs_lexicon else None
    source, threads = _paths_or_documents(corpus), allowed_threads(threads or available_cores())

    with ExitStack() as stack:
        place = Path(out or Path(stack.enter_context(tempfile.TemporaryDirectory()), "model")).expanduser().resolve()
        check_output(place, [splitting.lexicon, *(source if isinstance(source, list) else ())])
        work = stack.enter_context(work_folder(place))
        # A fixed lexicon is read first, so that a bad one fails at once.
        splits = lexicon.splits() if lexicon and lexicon.kind not in FROM_VOCABULARY else {}
        manifest = _encode(chosen, source, work, reading, named, parsing, threads)
        if lexicon and lexicon.kind in FROM_VOCABULARY:
            words = Corpus(manifest).vocabulary(settings["min_count"])[0]
            splits = lexicon.splits(list(dict.fromkeys([*words, *(earlier.vectors.words if earlier else ())])))
        splits = with_own_splits(earlier.vectors, splits) if earlier else splits
        inputs = _write_inputs(inputs_of(chosen, reading.language), settings, manifest, splits, work)
        info = preparation(reading, parsing, lexicon)
        fit(settings, manifest, inputs, info, place, threads, earlier, state=bool(out) and not slim)
        vectors = load(place)
        if not out:
            vectors.vectors = np.array(vectors.vectors)
        return vectors


def unused_options(model: Model) -> set[str]:
    """The options for reading, parsing and splitting that do not apply to a model."""
    unused = {"tokeniser", "lowercase"} if model.parsed else set(Parsing.model_fields)
    return unused if model.needs_lexicon else unused | set(LexiconOptions.model_fields)


def _refuse_unused(model: Model, options: Mapping[str, Any]) -> None:
    fields = Reading.model_fields | Parsing.model_fields | LexiconOptions.model_fields
    for name in options.keys() & unused_options(model):
        if options[name] != fields[name].default:
            having = ", ".join(other.name for other in models().values() if name not in unused_options(other))
            raise SynsemError(f"{model.name} has no use for {name}. Leave it out, or train one of {having}.")


def chosen_lexicon(given: LexiconOptions, language: str | None, earlier: Earlier | None = None) -> Lexicon | None:
    """The lexicon that the options name. With no option, a model that goes on training keeps its own."""
    if earlier and not given.model_dump(exclude_defaults=True):
        return stored_lexicon(earlier.folder, earlier.vectors)
    lexicon = choose_lexicon(given, language)
    for name in lexicon.ignored(given):
        raise SynsemError(f"The lexicon {given.lexicon} has no use for {name}. Leave it out.")
    return lexicon


def inputs_of(model: Model, language: str | None) -> list[str]:
    """The files that training reads besides the corpus. WordSim-353 is English."""
    return [name for name in model.inputs if name != "wordsim353" or is_english(language)]


def preparation(reading: Reading, parsing: Parsing, lexicon: Lexicon | None) -> ModelInfo:
    """What a stored model says of how its text was read, parsed and split. The corpus itself gives the tokeniser."""
    info = ModelInfo()
    if reading.language:
        info["language"] = reading.language
    if others := reading.model_dump(exclude={"language", "tokeniser", "lowercase"}, exclude_defaults=True):
        info["reading"] = others
    if parsers := parsing.model_dump(exclude_defaults=True):
        folder = parsing.parser_model
        info["parsing"] = parsers | ({"parser_model": os.path.abspath(os.path.expanduser(folder))} if folder else {})
    if lexicon:
        info["lexicon"], info["lexicon_options"] = lexicon.kind, lexicon.options
    return info


def _paths_or_documents(corpus: Any) -> list[str] | Iterator[object]:
    """Tell a list of paths from documents by the first item. A string is a path if it exists or looks like one."""
    if isinstance(corpus, str | os.PathLike):
        return paths(corpus)
    if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes) or hasattr(corpus, "columns"):
        raise SynsemError(
            f"The corpus is of type {type(corpus).__name__}. Give a path, a list of paths, or documents, "
            "such as one column of a table."
        )
    items, ahead = itertools.tee(corpus)
    first = next(ahead, None)
    named = isinstance(first, str) and (os.path.exists(first) or _FILE_NAME.fullmatch(first))
    return paths(list(map(str, items))) if named or isinstance(first, os.PathLike) else items


def _encode(
    model: Model,
    source: list[str] | Iterator[object],
    work: Path,
    reading: Reading,
    named: set[str],
    parsing: Parsing,
    threads: int,
) -> Path:
    """Encode the corpus under `work`, and return the path of its manifest. The user `named` these reading options."""
    from synsem.corpus.encode import encode_sentences, encode_text

    remove(folder := work / "corpus")
    options = reading.model_dump(exclude_defaults=True)
    if not isinstance(source, list):
        if model.parsed:
            raise SynsemError(f"{model.name} learns from parses. Give a path to CoNLL-U, Enju output or raw text.")
        return encode_sentences(source, folder, "sentences", named, **options)
    name = "standard input" if source[0] == STANDARD_INPUT else bare_name(source[0])
    name += f" and {len(source) - 1} more" if len(source) > 1 else ""
    if not model.parsed:
        return encode_text(source, folder, name, threads, **options)
    from synsem.structures.arrays import encode_parsed
    from synsem.structures.sentences import parsed

    trees, options = parsed(source, work, parsing, threads, **options)
    return encode_parsed(trees, folder, name, threads, **options)


def _write_inputs(names: list[str], settings: Settings, manifest: Path, splits: Splits, work: Path) -> dict[str, Path]:
    inputs = {name: work / name for name in names}
    if "splits" in inputs:
        write_splits(splits, inputs["splits"])
    if "pairs" in inputs:
        from synsem.models.trainers.cooccurrence import count_pairs

        count_pairs(manifest, inputs["pairs"], settings["window"], settings["min_count"], settings["max_vocabulary"])
    if inputs.pop("wordsim353", None):
        try:
            inputs["wordsim353"] = packaged("wordsim353")
        except SynsemError as error:  # the score only shows progress, so the vectors are the same without it
            log.warning("loss.tsv will have no WordSim-353 scores. %s", error)
    return inputs


@contextmanager
def work_folder(out: PathLike) -> Iterator[Path]:
    """Lock a model's destination, and yield a hidden folder beside it for the files of the run.

    The folder outlives an interruption, and an error too if it holds parses, which are slow to make again.
    """
    stored.check_destination(out := Path(out).expanduser().resolve())
    work = out.with_name(f".{out.name}.work")
    lock = FileLock(f"{work}.lock")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise SynsemError(f"Another process is training a model into {out}. Wait for it, or name another.") from None
    except OSError as error:
        cause = f"{error.filename} is a file" if isinstance(error, FileExistsError) else error.strerror
        raise SynsemError(f"Could not make {out}: {cause}. Name a folder that you can write to.") from None
    try:
        yield work
        remove(work)
    except SynsemError:
        if not any(work.glob("*.conllu.gz")):
            remove(work)
        raise
    finally:
        Path(lock.lock_file).unlink(missing_ok=True)
        lock.release()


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


def training_code(settings: Settings) -> tuple[str, str]:
    """The modules of a model and of its trainer, which are found by name and not imported."""
    model = models()[settings["model"]]
    return module_of(model), model.trainer_for(settings).partition(":")[0]


def fit(
    settings: Settings,
    manifest: PathLike,
    inputs: Mapping[str, PathLike],
    info: ModelInfo,
    out: PathLike,
    threads: int = 1,
    earlier: Earlier | None = None,
    state: bool = False,
) -> None:
    """Train a model on the corpus that `manifest` describes, and store it in `out`, within its `work_folder`.

    Args:
        inputs: The files that `inputs_of` names.
        info: The corpus's `preparation`.
        earlier: A stored model to go on from.
        state: Also store all that a later run could go on from.
    """
    name, corpus, start, new_counts = settings["model"], Corpus(manifest), None, None
    asked, settings = settings, models()[name].for_corpus(settings, corpus.facts["tokens"])
    limits = settings["min_count"], settings["max_vocabulary"]
    if earlier:
        start = earlier.start(corpus.vocabulary(settings["min_count"])[0])
        old = len(start.words) - start.phrases
        words, counts = grown_vocabulary(start.words[:old], start.counts[:old], corpus, *limits)
        new_counts = corpus.number_by(words)
        info = info | earlier.tokenising | ModelInfo(start_from=earlier.lineage)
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
    info["code"], info["libraries"] = code_digest(*training_code(settings)), library_versions(*training_code(settings))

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
