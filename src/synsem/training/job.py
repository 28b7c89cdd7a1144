"""The steps that the workflow has rules for, done in one process: encode the corpus, make the inputs, and fit."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from synsem.common.catalogue import packaged
from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, remove
from synsem.common.languages import is_english
from synsem.common.progress import log
from synsem.corpus.encode import encode_sentences, encode_text
from synsem.corpus.store import Corpus
from synsem.models.model import Model, Settings
from synsem.models.trainers.pairs import count_pairs
from synsem.morphology.cached import open_lexicon
from synsem.morphology.choice import FROM_VOCABULARY, NAMED
from synsem.morphology.segmentation import Splits, write_splits
from synsem.parsing.options import Parsing
from synsem.structures.arrays import encode_parsed
from synsem.structures.sources import parsed
from synsem.text.folders import STANDARD_INPUT, paths
from synsem.text.options import Reading
from synsem.training.continuing import Earlier
from synsem.training.fitting import fit

Text = PathLike | Iterable[PathLike] | Iterable[Iterable[str]]
_FILE_NAME = re.compile(r"[\w~./-]{0,200}(/|\.[a-z][a-z0-9]{1,5})")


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
    return list(map(str, items)) if named or isinstance(first, os.PathLike) else items


def _encode(model: Model, corpus: Text, work: Path, reading: Reading, parsing: Parsing, threads: int) -> Path:
    """Encode the corpus under `work`, and return the path of its manifest."""
    remove(folder := work / "corpus")
    options, source = reading.model_dump(), _paths_or_documents(corpus)
    if not isinstance(source, list):
        if model.parsed:
            raise SynsemError(f"{model.name} learns from parses. Give a path to CoNLL-U, Enju output or raw text.")
        return encode_sentences(source, folder, "sentences", **options)
    name = "standard input" if source[0] == STANDARD_INPUT else Path(source[0]).name
    name += f" and {len(source) - 1} more" if len(source) > 1 else ""
    if model.parsed:
        trees, options = parsed(source, work, parsing, threads, **options)
        return encode_parsed(trees, folder, name, threads, **options)
    return encode_text(source, folder, name, threads, **options)


@dataclass
class Job:
    """One call of `train`, with its options checked."""

    model: Model
    corpus: Text
    settings: Settings
    reading: Reading
    parsing: Parsing
    lexicon: PathLike | None  # None keeps to the splits of the earlier model
    lexicon_columns: str | None
    threads: int
    earlier: Earlier | None

    def _prepare(self, work: Path) -> tuple[Path, dict[str, Path]]:
        """Encode the corpus and make the model's other inputs under `work`. Returns the manifest and those inputs."""
        settings, language = self.settings, self.reading.language
        inputs: dict[str, Path] = {name: work / name for name in self.model.inputs}
        splits: Splits = {}
        if "splits" in inputs and self.lexicon and self.lexicon not in FROM_VOCABULARY:
            # A bad lexicon fails before the corpus is read.
            splits = open_lexicon(self.lexicon, columns=self.lexicon_columns, language=language)
        manifest = _encode(self.model, self.corpus, work, self.reading, self.parsing, self.threads)
        if "splits" in inputs:
            if self.lexicon in FROM_VOCABULARY:
                from synsem.morphology.vocabulary import split_vocabulary  # its libraries are slow to import

                vocabulary = manifest.with_name("vocabulary.tsv")
                old = self.earlier.vectors.words if self.earlier else ()
                splits = split_vocabulary(str(self.lexicon), vocabulary, settings["min_count"], language, more=old)
            write_splits(self.earlier.splits(splits) if self.earlier else splits, inputs["splits"])
        if "pairs" in inputs:
            count_pairs(
                manifest, inputs["pairs"], settings["window"], settings["min_count"], settings["max_vocabulary"]
            )
        if inputs.pop("wordsim353", None) and is_english(language):
            try:
                inputs["wordsim353"] = packaged("wordsim353")
            except SynsemError as error:  # the score only shows progress, so the vectors are the same without it
                log.warning("loss.tsv will have no WordSim-353 scores. %s", error)
        return manifest, inputs

    def run(self, out: Path, work: Path, state: bool) -> None:
        manifest, inputs = self._prepare(work)
        facts: dict[str, Any] = {"lexicon": self.lexicon} if "splits" in inputs and self.lexicon in NAMED else {}
        if self.model.parsed and (parsing := self.parsing.model_dump(exclude_defaults=True)):
            folder = self.parsing.parser_model
            facts["parsing"] = parsing | ({"parser_model": os.path.abspath(folder)} if folder else {})
        start = None
        if self.earlier:
            facts["start_from"] = self.earlier.facts
            start = self.earlier.start(Corpus(manifest).vocabulary(self.settings["min_count"])[0])
        fit(
            self.settings,
            manifest,
            inputs,
            out,
            self.threads,
            self.reading.language,
            start=start,
            state=state,
            facts=facts,
        )
