"""The corpora and lexicons of a run. Each has an id that follows from its data and settings."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from synsem.common.digests import digest_value
from synsem.common.errors import SynsemError
from synsem.common.paths import bare_name
from synsem.io.containers import list_files
from synsem.morphology import celex
from synsem.morphology.inflect import inflection_table
from synsem.morphology.lexicons import BUILT_IN, FROM_VOCABULARY, Lexicon, choose_lexicon
from synsem.pipeline.inputs import Inputs, Source, declarable, slug
from synsem.pipeline.schema import Config, CorpusEntry, CorpusOptions, SourceEntry
from synsem.text.reader import Reading

WORDS_PER_SHARD = 50_000_000
WORDS_PER_PARSE = 500_000
MAX_PARSED_SHARDS = 64
_PAPERS = {"text8": "17M", "enwik9": "120M", "bnc": "BNC"}


@dataclass(frozen=True)
class PlannedLexicon:
    id: str
    lexicon: Lexicon
    files: dict[str, Source]
    corpus: "PlannedCorpus | None" = None  # if it is made for the words of one
    min_count: int = 0  # of those words

    @property
    def table(self) -> str:
        return f"{self.corpus.folder}/lexicon-{self.id}.tsv" if self.corpus else f"results/lexicons/{self.id}.tsv"


@dataclass(frozen=True)
class PlannedCorpus:
    id: str
    name: str
    kind: str  # text; prose, which is to be parsed; or parsed
    source: Source
    shards: int
    entry: CorpusEntry
    paper: str | None  # which of the papers' corpora it is, if any
    words: int  # a guess at how many are read

    @property
    def description(self) -> str:
        return f"{self.name} (the dump of {self.source.date})" if self.source.date else self.name

    @property
    def in_turn(self) -> bool:
        """Whether its parts are fetched and read one after another, so that all can stop at `max_words`."""
        return bool(self.source.parts and self.entry.max_words)

    @property
    def folder(self) -> str:
        return f"results/corpora/{self.id}"

    @property
    def manifest(self) -> str:
        return f"{self.folder}/corpus.json"

    @property
    def files(self) -> dict[str, Any]:
        """What a job reads when it trains on the corpus's tokens."""
        tokens = self.each("tokens-{}.npy")
        return {"manifest": self.manifest, "vocabulary": f"{self.folder}/vocabulary.tsv", "tokens": tokens}

    @property
    def extras(self) -> list[str]:
        """The files that a parsed corpus has besides its tokens."""
        patterns = () if self.kind == "text" else ("structures-{}.npy", "sentences-{}.npy", "lemmas-{}.tsv")
        return [file for pattern in patterns for file in self.each(pattern)]

    def each(self, pattern: str) -> list[str]:
        """The path of a file for each shard, from a pattern such as "tokens-{}.npy"."""
        return [f"{self.folder}/{pattern.format(shard)}" for shard in range(self.shards)]

    def options(self, *names: str) -> dict[str, Any]:
        """Those of the named options that are not at their defaults."""
        return self.entry.model_dump(include=set(names), exclude_defaults=True)

    def share(self, shard: int) -> list[str]:
        """One shard's share of the files of a parsed corpus."""
        assert self.source.path
        files = list_files(self.source.path)
        return list(map(declarable, files[len(files) * shard // self.shards : len(files) * (shard + 1) // self.shards]))


def lexicon(config: Config, inputs: Inputs, name: str, corpus: PlannedCorpus, min_count: int) -> PlannedLexicon:
    """The lexicon of that name, for a model of this corpus whose words occur `min_count` times or more."""
    if name == "celex" and not (config.celex and celex.is_in(Path(config.celex).expanduser())):
        raise SynsemError("lexicon=celex needs your licensed copy: set `celex` to its `english` folder.")
    given = corpus.entry.model_copy(update={"lexicon": config.celex if name == "celex" else name})
    chosen = choose_lexicon(given, corpus.entry.language)
    if chosen.kind in FROM_VOCABULARY:
        digest = digest_value([corpus.id, chosen.options, min_count])
        return PlannedLexicon(f"{chosen.kind}-{digest[:8]}", chosen, {}, corpus, min_count)
    files = {"source": inputs.file(chosen.source, "lexicon")} if chosen.source else {}
    if chosen.kind in BUILT_IN:
        files["inflections"] = inputs.shipped(inflection_table())
    if chosen.kind == "wordnet":
        files["source"] = inputs.download("wordnet")
    digest = digest_value([[file.digest for file in files.values()], chosen.options])
    return PlannedLexicon(f"{chosen.kind}-{digest[:8]}", chosen, files)


def _source(inputs: Inputs, entry: CorpusEntry, key: str) -> Source:
    on_the_web = entry.source.startswith(("http://", "https://"))
    if entry.sha256 and not on_the_web:
        raise SynsemError(f"Config key {key}: sha256 is for a URL, and {entry.source} is none. Leave it out.")
    if key == "parsed" or (key == "corpus" and Path(entry.source).expanduser().exists()):
        return inputs.file(entry.source, key)
    if on_the_web:
        return inputs.url(entry.source, entry.sha256, entry.words or entry.max_words or 0)
    return inputs.named(entry.source, key)


def _overridden(config: Config, entry: CorpusEntry) -> CorpusEntry:
    """The entry, with the options that the top level of the config sets for every corpus."""
    given = config.model_fields_set & set(CorpusOptions.model_fields)
    return entry.model_copy(update=config.model_dump(include=given))


def _corpus(config: Config, inputs: Inputs, entry: CorpusEntry, kind: str, key: str) -> PlannedCorpus:
    """`key` is the config key that the entry came from."""
    name, source = re.sub(r"\s+", " ", entry.name or bare_name(entry.source)), _source(inputs, entry, key)
    source = replace(source, words=entry.words or source.words // (2 if kind == "parsed" else 1))
    words = min(filter(None, [source.words, entry.max_words]), default=0)
    identity: list[Any] = [name, kind, source.digest]
    if kind == "text":
        shards = entry.shards or words // WORDS_PER_SHARD + 1
        identity.append(entry.model_dump(include=set(Reading.model_fields), exclude_defaults=True))
    elif kind == "prose":
        shards = entry.shards or words // WORDS_PER_PARSE + 1
        model = config.parser_model and inputs.file(config.parser_model, "parser_model").digest
        identity += [entry.format, entry.encoding, entry.max_words, config.parser, model]
        identity += entry.model_dump(include={"field", "paragraphs", "language"}, exclude_defaults=True).items()
    else:
        shards = 1 if entry.max_words else min(len(list_files(str(source.path))), MAX_PARSED_SHARDS)
        identity += entry.model_dump(include={"encoding", "max_words", "language"}, exclude_defaults=True).items()
    plain = not entry.max_words
    if kind == "text":
        plain &= entry.tokeniser == "text8" and entry.lowercase and not config.questions
    listed = not source.path and not config.sources.get(entry.source, SourceEntry()).sha256
    paper = _PAPERS.get(entry.source) if plain and listed else None
    id = f"{slug(name)}-{digest_value([*identity, shards])[:8]}"
    return PlannedCorpus(id, name, kind, source, shards, entry, paper, words)


def word_corpora(config: Config, inputs: Inputs) -> list[PlannedCorpus]:
    """A user's own text keeps the language of the corpus that it replaces, and nothing else of it."""
    entries, key = config.corpora, "corpora"
    if config.corpus:
        entries, key = [CorpusEntry(source=config.corpus, language=entries[0].language, epochs="enough")], "corpus"
    corpora = [_corpus(config, inputs, _overridden(config, entry), "text", key) for entry in entries]
    if len({corpus.name for corpus in corpora}) < len(corpora):
        raise SynsemError("Config key corpora: two entries have the same name. Give each its own `name`.")
    return corpora


def pas_corpus(config: Config, inputs: Inputs) -> PlannedCorpus:
    key = "parsed" if config.parsed else "corpus" if config.corpus else "pas_corpus"
    entry = config.pas_corpus
    if own := config.parsed or config.corpus:
        entry = CorpusEntry(source=own, language=(config.parsed and entry.language) or config.corpora[0].language)
    return _corpus(config, inputs, _overridden(config, entry), "parsed" if config.parsed else "prose", key)


def varied(
    config: Config, inputs: Inputs, base: PlannedCorpus, name: str | None, max_words: int | None
) -> PlannedCorpus:
    """The corpus of an experiment: `base`, or another that is named, perhaps cut to `max_words`."""
    if not name and not max_words:
        return base
    entry, kind = base.entry, base.kind
    if name and name != base.name:
        listed = {entry.name: entry for entry in [config.pas_corpus, *config.corpora]}
        entry = _overridden(
            config,
            listed.get(name)
            or CorpusEntry(source=name, language=entry.language, epochs="enough" if kind == "text" else None),
        )
        if kind != "text":
            from synsem.pas.structures.sentences import is_parsed

            kind = "parsed" if Path(entry.source).expanduser().exists() and is_parsed(entry.source) else "prose"
    if max_words:
        entry = CorpusEntry.check(entry.model_dump() | {"max_words": max_words, "shards": None})
    return _corpus(config, inputs, entry, kind, "parsed" if kind == "parsed" else "corpus")
