"""Training outside the workflow: from text to a stored model in one call."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from synsem.common.cores import allowed_threads
from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, remove
from synsem.common.progress import log
from synsem.models.model import model_named
from synsem.models.settings import WindowSettings
from synsem.morphology.choice import chosen_lexicon
from synsem.parsing.options import Parsing
from synsem.text.options import Reading
from synsem.training.continuing import Earlier
from synsem.training.job import Job, Text
from synsem.vectors.loading import load
from synsem.vectors.queries import Vectors
from synsem.vectors.stored import check_destination


@contextmanager
def _work_folder(out: Path) -> Iterator[Path]:
    """A hidden folder beside `out` that no other process is using. It outlives an interruption."""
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


def train(
    model: str,
    corpus: Text,
    out: PathLike | None = None,
    *,
    recipe: str = "paper",
    threads: int = 1,
    lexicon: PathLike = "auto",
    lexicon_columns: str | None = None,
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
        recipe: The defaults of the settings: paper, or for cbsowm and pas-clblm also best.
        threads: Above 1, the CBOW family and skip-gram default to `parallel="repeatable"`.
        lexicon: For cbom and cbsowm: inflect, wordnet, simplemma, learned, CELEX's folder or a table of your own.
            auto is wordnet for English, and otherwise follows `language`.
        lexicon_columns: That table's columns in order, if they are unclear, as in "lemma,form".
        start_from: The folder of a stored model to go on training, which is left as it is. Its settings, language
            and lexicon are then the defaults.
        slim: Do not store the weights that only `start_from` reads. They take most of a model's space.
        **options: The other flags of `synsem train`. They say how text is read (language, format, field and so on),
            how it is parsed (parser, parser_model) and how the model is trained (dim, epochs and so on).
    """
    if not isinstance(threads, int) or threads < 1:
        raise SynsemError(f"threads must be a whole number from 1 up, not {threads!r}.")
    chosen = model_named(model)
    earlier = None if start_from is None else Earlier(start_from, chosen, out)
    options = earlier.options(options) if earlier else options
    reading, parsing = Reading.take(options), Parsing.take(options)
    if threads > 1 and issubclass(chosen.settings, WindowSettings):
        exact = options.get("exact_order", earlier and earlier.info["settings"].get("exact_order"))
        options.setdefault("parallel", "single" if exact else "repeatable")
    settings = (earlier.settings if earlier else chosen.resolve)(recipe, options, reading.language)
    if threads > 1 and settings.get("parallel") == "single":
        log.warning("This model trains on one thread. Set parallel to lock-free for more, unrepeatably.")
    named = earlier.info.get("lexicon") if earlier and lexicon == "auto" else lexicon
    named = chosen_lexicon(named, reading.language) if isinstance(named, str) else named
    job = Job(chosen, corpus, settings, reading, parsing, named, lexicon_columns, allowed_threads(threads), earlier)

    if out is None:
        with tempfile.TemporaryDirectory() as work:
            job.run(Path(work, "model"), Path(work), state=False)
            vectors = load(Path(work, "model"))
            vectors.vectors = np.array(vectors.vectors)
            return vectors
    out = Path(out).resolve()
    check_destination(out)
    with _work_folder(out) as scratch:
        job.run(out, scratch, state=not slim)
        return load(out)
