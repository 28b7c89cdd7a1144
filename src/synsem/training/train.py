"""From text to a stored model: encode the corpus, make the model's other inputs, and `fit`.

The workflow has a rule for each of these stages, and `train` does them all in one call.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.cores import allowed_threads, available_cores
from synsem.common.errors import SynsemError
from synsem.common.languages import is_english
from synsem.common.paths import PathLike, bare_name
from synsem.common.progress import log
from synsem.corpus.store import Corpus
from synsem.exchange.loading import load
from synsem.io.containers import STANDARD_INPUT
from synsem.io.downloads import packaged
from synsem.io.files import check_output, remove
from synsem.models.fit import fit
from synsem.models.model import Model, model_named, models, usable_threads
from synsem.models.settings import ContextSettings, ModelSettings
from synsem.morphology.lexicons import FROM_VOCABULARY, Lexicon, LexiconOptions, choose_lexicon
from synsem.morphology.segmentation import Splits, write_splits
from synsem.pas.parsing.parser_models import Parsing
from synsem.storage.stored import ModelInfo
from synsem.storage.work_folder import work_folder
from synsem.text.reader import Reading
from synsem.training.continuing import Earlier, stored_lexicon, with_own_splits
from synsem.training.documents import paths_or_documents
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors

Text = PathLike | Iterable[PathLike] | Iterable[Iterable[str]]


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
        threads: How many cores to use; by default, all that this process may. The result does not depend on it, unless
            `parallel` is lock-free (Hogwild).
        start_from: The folder of a stored model to continue training, which is left as it is. Its settings,
            language, tokeniser and lexicon are then the defaults.
        slim: Do not store the weights that only `start_from` reads. They take most of a model's space.
        **options: The other flags of `synsem train`. They say how text is read (language, format, field and so on),
            how it is parsed or its words are split (parser, lexicon) and how the model is trained (dim, epochs).
    """
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise SynsemError(f"threads must be a whole number from 1 up, not {threads!r}.")
    chosen = model_named(model)
    _refuse_unused(chosen, options)
    with ExitStack() as stack:
        earlier = None if start_from is None else Earlier(start_from, chosen, out, stack)
        named = Reading.take(dict(options)).changed()
        if earlier:
            options = earlier.options(options)
        reading = Reading.take(options)
        parsing = Parsing.take(options)
        splitting = LexiconOptions.take(options)
        settings = earlier.settings(recipe, options) if earlier else chosen.resolve(recipe or "best", options)
        if threads and usable_threads(settings, threads) < threads:
            log.warning("With parallel set to single, training cannot keep %d threads busy.", threads)
        lexicon = chosen_lexicon(splitting, reading.language, earlier) if chosen.needs_lexicon else None
        source = paths_or_documents(corpus)
        threads = allowed_threads(threads or available_cores())

        place = Path(out or Path(stack.enter_context(tempfile.TemporaryDirectory()), "model")).expanduser().resolve()
        check_output(place, [splitting.lexicon, *(source if isinstance(source, list) else ())])
        work = stack.enter_context(work_folder(place))
        # A fixed lexicon is read first, so that a bad one fails at once.
        splits = lexicon.splits() if lexicon and lexicon.kind not in FROM_VOCABULARY else {}
        manifest = _encode(chosen, source, work, reading, named, parsing, threads)
        if lexicon and lexicon.kind in FROM_VOCABULARY:
            words = Corpus(manifest).vocabulary(settings.min_count)[0]
            if earlier:
                words = list(dict.fromkeys([*words, *earlier.vectors.words]))
            splits = lexicon.splits(words)
        if earlier and isinstance(earlier.vectors, MorphologicalVectors):
            splits = with_own_splits(earlier.vectors, splits)
        inputs = _write_inputs(inputs_of(chosen, reading.language), settings, manifest, splits, work)
        info = preparation(reading, parsing, lexicon)
        start = None
        if earlier:
            start = earlier.start(Corpus(manifest).vocabulary(settings.min_count)[0])
            info = info | earlier.tokenising | ModelInfo(start_from=earlier.lineage)
        fit(settings, manifest, inputs, info, place, threads, start, state=bool(out) and not slim)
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
    """The lexicon that the options name. With no option, a stored model keeps its own."""
    if earlier and not given.model_dump(exclude_defaults=True):
        return stored_lexicon(earlier.folder, earlier.vectors)
    lexicon = choose_lexicon(given, language)
    ignored = lexicon.ignored(given)
    if ignored:
        raise SynsemError(f"The lexicon {given.lexicon} has no use for {ignored[0]}. Leave it out.")
    return lexicon


def inputs_of(model: Model, language: str | None) -> list[str]:
    """The files that training reads besides the corpus. WordSim-353 is English."""
    return [name for name in model.inputs if name != "wordsim353" or is_english(language)]


def preparation(reading: Reading, parsing: Parsing, lexicon: Lexicon | None) -> ModelInfo:
    """What a stored model says of how its text was read, parsed and split. The corpus itself gives the tokeniser."""
    info = ModelInfo()
    if reading.language:
        info["language"] = reading.language
    others = reading.model_dump(exclude={"language", "tokeniser", "lowercase"}, exclude_defaults=True)
    if others:
        info["reading"] = others
    parsers = parsing.model_dump(exclude_defaults=True)
    if parsing.parser_model:
        parsers["parser_model"] = os.path.abspath(os.path.expanduser(parsing.parser_model))
    if parsers:
        info["parsing"] = parsers
    if lexicon:
        info["lexicon"], info["lexicon_options"] = lexicon.kind, lexicon.options
    return info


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

    folder = work / "corpus"
    remove(folder)
    options = reading.model_dump(exclude_defaults=True)
    if not isinstance(source, list):
        if model.parsed:
            raise SynsemError(f"{model.name} learns from parses. Give a path to CoNLL-U, Enju output or raw text.")
        return encode_sentences(source, folder, "sentences", named, **options)
    name = "standard input" if source[0] == STANDARD_INPUT else bare_name(source[0])
    if len(source) > 1:
        name += f" and {len(source) - 1} more"
    if not model.parsed:
        return encode_text(source, folder, name, threads, **options)
    from synsem.pas.structures.arrays import encode_parsed
    from synsem.pas.structures.sentences import parsed

    trees, options = parsed(source, work, parsing, threads, **options)
    return encode_parsed(trees, folder, name, threads, **options)


def _write_inputs(
    names: list[str], settings: ModelSettings, manifest: Path, splits: Splits, work: Path
) -> dict[str, Path]:
    inputs = {name: work / name for name in names}
    if "splits" in inputs:
        write_splits(splits, inputs["splits"])
    if "pairs" in inputs:
        from synsem.models.trainers.cooccurrence import count_pairs

        assert isinstance(settings, ContextSettings)
        count_pairs(manifest, inputs["pairs"], settings.window, settings.min_count, settings.max_vocabulary)
    if inputs.pop("wordsim353", None):
        try:
            inputs["wordsim353"] = packaged("wordsim353")
        except SynsemError as error:  # the score only shows progress, so the vectors are the same without it
            log.warning("loss.tsv will have no WordSim-353 scores. %s", error)
    return inputs
