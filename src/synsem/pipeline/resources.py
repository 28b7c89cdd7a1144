"""What each job is expected to cost, and what it therefore asks of a cluster.

Training and parsing take nearly all the time, and have formulas from measured rates (see docs/performance.md). Other
jobs get a generous default. Until a corpus has been counted, its size is a guess.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from synsem.io.downloads import local_copies
from synsem.io.files import read_json
from synsem.models.fit import training_mb
from synsem.models.model import models, usable_threads
from synsem.pipeline.corpora import Corpus, Parses, PlannedLexicon
from synsem.pipeline.downloads import DOWNLOADS, Download
from synsem.pipeline.plan import Cooccurrences, OutsideVectors, Run
from synsem.pipeline.schema import Config
from synsem.pipeline.sources import Sources

# A job asks for this many times what it is expected to need, and each retry for twice as much again.
TIME_MARGIN = 3
MEMORY_MARGIN = 2
# It also asks for these, which cover compiling the kernels and Snakemake's own process in the job.
SPARE_MINUTES = 5
SPARE_MB = 400


class Cost(NamedTuple):
    seconds: float = 2  # of processor time
    memory_mb: float = 500
    disk_mb: float = 1
    download_mb: float = 0
    resumes: bool = False  # it can continue from a checkpoint, so it never has to ask for more than the time limit


FETCHED_MODEL = Cost(seconds=10, memory_mb=700, disk_mb=100, download_mb=500)  # of the size of BERT, or stanza's


def request(config: Config, cost: Cost, attempt: int) -> dict[str, int]:
    """The resources of one attempt at a job. They pass the config's limits only if the job cannot be done within."""
    growth = 2 ** (attempt - 1)
    minutes = min((SPARE_MINUTES + TIME_MARGIN * cost.seconds / 60) * growth, 60 * config.max_job_hours)
    if not cost.resumes:
        minutes = max(minutes, cost.seconds / 60)
    megabytes = min((SPARE_MB + MEMORY_MARGIN * cost.memory_mb) * growth, 1000 * config.max_job_gb)
    return {
        "runtime": math.ceil(minutes),
        "mem_mb": math.ceil(max(megabytes, cost.memory_mb)),
        # No scheduler sees these. `synsem run --estimate` adds them up.
        "expected_seconds": round(cost.seconds),
        "expected_memory_mb": round(cost.memory_mb),
        "expected_disk_mb": round(cost.disk_mb),
        "expected_download_mb": round(cost.download_mb),
    }


def for_rule(config: Config, cost: Callable[[Any], Cost]) -> dict[str, Callable[..., int]]:
    """A rule's `resources`, from a function that gives the cost for its wildcards."""

    def resource(name: str) -> Callable[..., int]:
        return lambda wildcards, attempt: request(config, cost(wildcards), attempt)[name]

    return {name: resource(name) for name in request(config, Cost(), 1)}


def _types(tokens: float) -> float:
    """How many distinct words so many tokens have, by Heaps' law as fitted to English Wikipedia."""
    return 13 * tokens**0.6


def _size(corpus: Corpus) -> tuple[float, float]:
    """The corpus's tokens and types: as counted if it has been read, and otherwise a guess."""
    if corpus.manifest.exists():
        facts = read_json(corpus.manifest)
        return facts["tokens"], facts["types"]
    return corpus.words, _types(corpus.words)


def reading(words: float) -> Cost:
    """The default for a job that reads so many words from text or markup."""
    return Cost(2 + 2e-6 * words, 300 + 800e-6 * _types(words), 6e-6 * words)


def counting(words: float) -> Cost:
    """The default for a job that goes over words which have been read."""
    return reading(words)._replace(seconds=2 + 0.2e-6 * words)


def splitting(lexicon: PlannedLexicon) -> Cost:
    """The slowest, from one of simplemma's dictionaries, takes about 15 seconds and 500 MB."""
    words = _size(lexicon.corpus)[1] if lexicon.corpus else 0
    return Cost(15 + 12e-6 * words, 600 + 500e-6 * words)


def downloading(download: Download) -> Cost:
    missing = not local_copies(download.resource, DOWNLOADS)
    return Cost(download_mb=download.resource.get("megabytes", 0) if missing else 0)


def downloading_part(corpus: Corpus, part: int, sources: Sources) -> Cost:
    """Nothing is fetched past `max_words`."""
    parts = corpus.files.parts
    words_before = sum(earlier.words for earlier in parts[:part])
    return downloading(sources.download_of(parts[part])) if words_before < corpus.words else Cost()


def _pairs(counts: Cooccurrences) -> float:
    """About how many distinct pairs of words come within a window of each other."""
    return 2.4 * (counts.provenance.settings["window"] * _size(counts.corpus)[0]) ** 0.87


def counting_pairs(counts: Cooccurrences, budget_mb: int) -> Cost:
    usual = reading(counts.corpus.words)
    return usual._replace(memory_mb=usual.memory_mb + budget_mb, disk_mb=12e-6 * _pairs(counts))


def parsing(parses: Parses, parser: str) -> Cost:
    """One shard. stanza's rate is a cautious guess for one core, since its real models have not been timed."""
    tokens = parses.words / parses.shards
    if parser == "stanza":
        return Cost(20 + tokens / 250, 2600, 8e-6 * tokens)
    return Cost(5 + tokens / 6500, 500, 8e-6 * tokens)


def training(run: Run) -> Cost:
    model = models()[run.settings.model]
    tokens, types = _size(run.corpus)
    settings = model.for_corpus(run.settings, tokens)
    words = math.ceil(types / settings.min_count**0.75)  # by Zipf's law
    words = min(words, settings.max_vocabulary or words)
    items = _pairs(run.cooccurrences) if run.cooccurrences else tokens
    seconds = 2 + 1.5e-9 * model.work(settings) * items * int(settings.epochs)
    tables = 2 if model.parsed else 1  # PAS models store their scoring vectors too
    return Cost(seconds, training_mb(settings, words), 4e-6 * tables * words * settings.dim, resumes=True)


def scoring(vectors: Run | OutsideVectors, copies: int = 1) -> Cost:
    """A job that holds so many copies of a model needs no more memory for each than its training did."""
    if isinstance(vectors, Run):
        megabytes = copies * training(vectors).memory_mb
    else:
        megabytes = copies * (400 + 4.5e-6 * vectors.source.words)
    return Cost(megabytes / 150, megabytes)


def threads(config: Config, run: Run) -> int:
    """A thread for each minute of work. Short jobs gain more from running side by side."""
    minutes = math.ceil(training(run).seconds / 60)
    return usable_threads(run.settings, min(minutes, config.threads))


def retries(config: Config, runs: Iterable[Run]) -> int | None:
    """Enough retries for the longest training to finish in jobs of the allowed length. None if one job will do."""
    longest = max(TIME_MARGIN * training(run).seconds for run in runs)
    jobs = longest / (3600 * config.max_job_hours)
    return math.ceil(jobs) + 1 if jobs > 1 else None
