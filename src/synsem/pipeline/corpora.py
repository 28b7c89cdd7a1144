"""Plans the corpora, their parses and their lexicons."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from synsem.common.code import version
from synsem.common.errors import SynsemError
from synsem.common.paths import bare_name
from synsem.corpus.store import MANIFEST
from synsem.io.containers import list_files
from synsem.morphology import celex
from synsem.morphology.lexicons import FROM_VOCABULARY, Lexicon, choose_lexicon
from synsem.pas.parsing.parser_models import model_version, pipeline_name
from synsem.pipeline.provenance import Provenance, Source
from synsem.pipeline.schema import Config, CorpusEntry, CorpusOptions, SourceEntry
from synsem.pipeline.sources import CorpusFiles, Sources, slug
from synsem.text.reader import Reading
from synsem.text.tokenisers import UNSPACED

Kind = Literal["text", "prose", "parsed"]  # for word models; to be parsed; and already parsed

WORDS_PER_SHARD = 50_000_000
WORDS_PER_PARSE = 500_000
MAX_PARSED_SHARDS = 64
_PAPERS_CORPORA = {"text8": "17M", "enwik9": "120M", "bnc": "BNC"}
_PROSE_OPTIONS = ("format", "field", "paragraphs", "encoding", "max_words", "language")


@dataclass(frozen=True)
class Parses:
    """The output of our parser on a corpus."""

    id: str
    provenance: Provenance
    files: CorpusFiles
    words: int  # a guess

    @property
    def shards(self) -> int:
        return self.provenance.settings["shards"]


@dataclass(frozen=True, repr=False)
class Corpus:
    id: str
    provenance: Provenance
    name: str
    kind: Kind
    entry: CorpusEntry
    files: CorpusFiles
    shards: int
    whole_words: int  # a guess at the words of the source, before any cut
    paper: str | None  # which of the papers' corpora it is, if any
    parses: Parses | None = None

    def __repr__(self) -> str:
        return f"Corpus({self.id}, {self.paper})"

    @property
    def path(self) -> str:
        return f"results/corpora/{self.id}"

    @property
    def manifest(self) -> Path:
        return Path(self.path, MANIFEST)

    @property
    def words(self) -> int:
        """A guess at how many words are read."""
        return _words_read(self.whole_words, self.entry)

    def words_in_part(self, part: int) -> float:
        """A guess at the most words that may be read from one part."""
        parts = self.files.parts
        return min(parts[part].words, self.words) if len(parts) > 1 else self.words

    @property
    def description(self) -> str:
        return f"{self.name} (the dump of {self.files.date})" if self.files.date else self.name

    @property
    def read_in_turn(self) -> bool:
        """Whether its parts are fetched and read one after another, so that all can stop at `max_words`."""
        parts = self.files.parts
        return bool(self.entry.max_words) and len(parts) > 1


@dataclass(frozen=True)
class PlannedLexicon:
    id: str
    provenance: Provenance
    lexicon: Lexicon
    corpus: Corpus | None  # if it is made for the words of one

    @property
    def path(self) -> str:
        return f"results/lexicons/{self.id}.tsv"


def _name_of(entry: CorpusEntry) -> str:
    return re.sub(r"\s+", " ", entry.name or bare_name(entry.source))


def _words_read(whole_words: int, entry: CorpusEntry) -> int:
    if whole_words and entry.max_words:
        return min(whole_words, entry.max_words)
    return whole_words or entry.max_words or 0


def _options(entry: CorpusEntry, *names: str) -> dict[str, Any]:
    """Those of the named options that are not at their defaults."""
    return entry.model_dump(include=set(names), exclude_defaults=True)


def _by_part(files: CorpusFiles) -> dict[str, Source]:
    return {f"part-{number}": part for number, part in enumerate(files.parts)}


class Corpora:
    """All the corpora, parses and lexicons of a run, by their ids."""

    def __init__(self, config: Config, sources: Sources) -> None:
        self._config = config
        self._sources = sources
        self.corpora: dict[str, Corpus] = {}
        self.parses: dict[str, Parses] = {}
        self.parsers: dict[str, Provenance] = {}
        self.lexicons: dict[str, PlannedLexicon] = {}

    def for_word_models(self) -> list[Corpus]:
        """A user's own text keeps the language of the corpus that it replaces, and nothing else of it."""
        config = self._config
        if config.corpus:
            entry = CorpusEntry(source=config.corpus, language=config.corpora[0].language, epochs="enough")
            return [self._plan(self._overridden(entry), "text", "corpus")]
        corpora = [self._plan(self._overridden(entry), "text", "corpora") for entry in config.corpora]
        if len({corpus.name for corpus in corpora}) < len(corpora):
            raise SynsemError("Config key corpora: two entries have the same name. Give each its own `name`.")
        return corpora

    def for_pas_models(self) -> list[Corpus]:
        config = self._config
        language = config.corpora[0].language
        if config.parsed:
            entry = CorpusEntry(source=config.parsed, language=config.pas_corpus.language or language)
            return [self._plan(self._overridden(entry), "parsed", "parsed")]
        if config.corpus:
            entry = CorpusEntry(source=config.corpus, language=language)
            return [self._plan(self._overridden(entry), "prose", "corpus")]
        entries = {"pas_corpus": config.pas_corpus, "larger_pas_corpus": config.larger_pas_corpus}
        corpora = [self._plan(self._overridden(entry), "prose", key) for key, entry in entries.items() if entry]
        if len({corpus.name for corpus in corpora}) < len(corpora):
            raise SynsemError("Config key larger_pas_corpus has the name of pas_corpus. Give it its own `name`.")
        return corpora

    def other(self, base: Corpus, name: str) -> Corpus:
        """The corpus of this name or path, for the same kind of model as `base`."""
        if name == base.name:
            return base
        config = self._config
        for_pas = [entry for entry in (config.pas_corpus, config.larger_pas_corpus) if entry]
        entries = [*for_pas, *config.corpora] if base.kind == "text" else [*config.corpora, *for_pas]
        listed = {_name_of(entry): entry for entry in entries}  # of two with one name, that for this kind of model
        epochs: Literal["enough"] | None = "enough" if base.kind == "text" else None
        entry = listed.get(name) or CorpusEntry(source=name, language=base.entry.language, epochs=epochs)
        if base.kind == "text":
            return self._plan(self._overridden(entry), "text", "corpus")
        from synsem.pas.structures.sentences import is_parsed  # slow to import

        if Path(entry.source).expanduser().exists() and is_parsed(entry.source):
            return self._plan(self._overridden(entry), "parsed", "parsed")
        return self._plan(self._overridden(entry), "prose", "corpus")

    def cut(self, base: Corpus, max_words: int | None) -> Corpus:
        """The start of a corpus, or all of it, whatever `max_words` the config gives it."""
        if max_words == base.entry.max_words:
            return base
        entry = CorpusEntry.check(base.entry.model_dump() | {"max_words": max_words, "shards": None})
        return self._plan(entry, base.kind, "corpus", base.files)

    def lexicon(self, name: str, corpus: Corpus, min_count: int) -> PlannedLexicon:
        """The lexicon of that name, for a model of this corpus whose words occur `min_count` times or more."""
        if name == "celex":
            if not (self._config.celex and celex.is_in(Path(self._config.celex).expanduser())):
                raise SynsemError("lexicon=celex needs your licensed copy: set `celex` to its `english` folder.")
            name = self._config.celex
        lexicon = choose_lexicon(corpus.entry.model_copy(update={"lexicon": name}), corpus.entry.language)
        settings: dict[str, Any] = {"kind": lexicon.kind, "options": lexicon.options}
        if lexicon.kind in FROM_VOCABULARY:
            provenance = Provenance("lexicon", settings | {"min_count": min_count}, after=[corpus.id])
        elif lexicon.kind == "wordnet":
            provenance = Provenance("lexicon", settings, {"source": self._sources.download("wordnet")})
        elif lexicon.source:
            provenance = Provenance("lexicon", settings, {"source": self._sources.file(lexicon.source, "lexicon")})
        else:
            provenance = Provenance("lexicon", settings)
        made_for = corpus if lexicon.kind in FROM_VOCABULARY else None
        planned = PlannedLexicon(f"{lexicon.kind}-{provenance.digest}", provenance, lexicon, made_for)
        return self.lexicons.setdefault(planned.id, planned)

    def parser_versions(self, language: str | None) -> dict[str, str | None]:
        parser = self._config.parser
        model = None if self._config.parser_model else model_version(parser, language)
        return {parser: version(parser), "model": model}

    def _overridden(self, entry: CorpusEntry) -> CorpusEntry:
        """The entry, with the options that the top level of the config sets for every corpus."""
        given = self._config.model_fields_set & set(CorpusOptions.model_fields)
        return entry.model_copy(update=self._config.model_dump(include=given))

    def _files(self, entry: CorpusEntry, key: str) -> CorpusFiles:
        on_the_web = entry.source.startswith(("http://", "https://"))
        if entry.sha256 and not on_the_web:
            raise SynsemError(f"Config key {key}: sha256 is for a URL, and {entry.source} is none. Leave it out.")
        if key == "parsed" or (key == "corpus" and Path(entry.source).expanduser().exists()):
            return CorpusFiles((self._sources.file(entry.source, key),))
        if on_the_web:
            return self._sources.web_corpus(entry.source, entry.sha256, entry.words or entry.max_words or 0)
        return self._sources.named_corpus(entry.source, key)

    def _plan(self, entry: CorpusEntry, kind: Kind, key: str, files: CorpusFiles | None = None) -> Corpus:
        """`key` is the config key that the entry came from."""
        name = _name_of(entry)
        files = files or self._files(entry, key)
        whole_words = entry.words or (files.words // 2 if kind == "parsed" else files.words)
        words = _words_read(whole_words, entry)
        settings: dict[str, Any] = {"name": name, "unicode": unicodedata.unidata_version}
        parses = None
        if kind == "text":
            settings["shards"] = entry.shards or words // WORDS_PER_SHARD + 1
            settings["options"] = _options(entry, *Reading.model_fields)
            if entry.language in UNSPACED:  # its words are found with ICU's dictionaries
                settings["icu"] = version("icu4py")
            provenance = Provenance("corpus", settings, _by_part(files))
        elif kind == "prose":
            parses = self._plan_parses(name, entry, files, words)
            settings["shards"] = parses.shards
            settings["options"] = _options(entry, "language")
            provenance = Provenance("structures", settings, after=[parses.id])
        else:
            # A limit on words has to count across the files, so one job reads them all.
            settings["shards"] = 1 if entry.max_words else min(len(list_files(entry.source)), MAX_PARSED_SHARDS)
            settings["options"] = _options(entry, "language", "encoding", "max_words")
            provenance = Provenance("structures", settings, {"trees": files.parts[0]})
        corpus = Corpus(
            f"{slug(name)}-{provenance.digest}",
            provenance,
            name,
            kind,
            entry,
            files,
            settings["shards"],
            whole_words,
            self._papers_name(entry, kind, files),
            parses,
        )
        return self.corpora.setdefault(corpus.id, corpus)

    def _plan_parses(self, name: str, entry: CorpusEntry, files: CorpusFiles, words: int) -> Parses:
        config = self._config
        versions = self.parser_versions(entry.language)
        if config.parser_model:
            model = self._sources.file(config.parser_model, "parser_model")
        else:
            fetch = Provenance("parser", {"parser": config.parser, "language": entry.language, "versions": versions})
            folder = f"{pipeline_name(config.parser, entry.language)}-{fetch.digest}"
            self.parsers[folder] = fetch
            model = Source(f"results/parsers/{folder}", fetch.digest, pinned=True)
        settings = {
            "shards": entry.shards or words // WORDS_PER_PARSE + 1,
            "options": _options(entry, *_PROSE_OPTIONS),
            "parser": config.parser,
            "gpu": config.parser_gpu,
            "versions": versions,
        }
        provenance = Provenance("parses", settings, _by_part(files) | {"parser_model": model})
        parses = Parses(f"{slug(name)}-{provenance.digest}", provenance, files, words)
        return self.parses.setdefault(parses.id, parses)

    def _papers_name(self, entry: CorpusEntry, kind: Kind, files: CorpusFiles) -> str | None:
        """A corpus counts as a paper's only if it is the listed download, whole, and read as the paper read it."""
        replaced = self._config.sources.get(entry.source, SourceEntry()).sha256
        if replaced or entry.max_words or not files.parts[0].downloaded:
            return None
        if kind == "text" and (entry.tokeniser != "text8" or not entry.lowercase or self._config.questions):
            return None
        return _PAPERS_CORPORA.get(entry.source)
