"""What each job is expected to cost, and what it therefore asks of a cluster.

The rates are measured ones (see docs/performance.md). Until a corpus has been counted, its size is a guess.
"""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from synsem.io.downloads import Resource, local_copies
from synsem.io.files import read_json
from synsem.models.fit import training_mb
from synsem.models.model import models, usable_threads
from synsem.morphology.lexicons import WITH_DICTIONARY
from synsem.pipeline.corpora import PlannedCorpus, PlannedLexicon
from synsem.pipeline.inputs import DOWNLOADS
from synsem.pipeline.runs import Run
from synsem.pipeline.schema import Config

# A job asks for this many times what it is expected to need, and each retry for twice as much again.
TIME_MARGIN, MEMORY_MARGIN = 3, 2
# It also asks for these, which cover compiling the kernels and Snakemake's own process in the job.
SPARE_MINUTES, SPARE_MB = 5, 400
START_SECONDS, START_MB = 1, 100  # Python and our libraries


class Cost(NamedTuple):
    seconds: float = 0  # of processor time
    memory_mb: float = 0
    disk_mb: float = 0
    download_mb: float = 0
    longest: float = 0  # the seconds to allow for, if they are more than expected
    resumes: bool = False  # it can go on from a checkpoint, so it never has to ask for more than the time limit


def request(config: Config, cost: Cost, attempt: int) -> dict[str, int]:
    """The resources of one attempt at a job. They pass the config's limits only if the job cannot be done within."""
    seconds, memory, growth = cost.seconds + START_SECONDS, cost.memory_mb + START_MB, 2 ** (attempt - 1)
    minutes = min((SPARE_MINUTES + TIME_MARGIN * max(seconds, cost.longest) / 60) * growth, 60 * config.max_job_hours)
    megabytes = min((SPARE_MB + MEMORY_MARGIN * memory) * growth, 1000 * config.max_job_gb)
    return {
        "runtime": math.ceil(minutes if cost.resumes else max(minutes, seconds / 60)),
        "mem_mb": math.ceil(max(megabytes, memory)),
        # No scheduler sees these. `synsem run --estimate` adds them up.
        "expected_seconds": round(seconds),
        "expected_memory_mb": round(memory),
        "expected_disk_mb": round(cost.disk_mb),
        "expected_download_mb": round(cost.download_mb),
    }


def resources(config: Config, cost: Callable[[Any], Cost]) -> dict[str, Callable[..., int]]:
    """A rule's `resources`, from a function that gives the cost for its wildcards."""

    def resource(name: str) -> Callable[..., int]:
        return lambda wildcards, attempt: request(config, cost(wildcards), attempt)[name]

    return {name: resource(name) for name in request(config, Cost(), 1)}


def retries(config: Config, runs: Iterable[Run]) -> int | None:
    """Enough retries for the longest training to finish in jobs of the allowed length. None if one job will do."""
    jobs = max(TIME_MARGIN * train(run).seconds for run in runs if run.corpus) / (3600 * config.max_job_hours)
    return math.ceil(jobs) + 1 if jobs > 1 else None


def _types(tokens: float) -> float:
    """How many distinct words so many tokens have, by Heaps' law as fitted to English Wikipedia."""
    return 13 * tokens**0.6


def size(corpus: PlannedCorpus) -> tuple[float, float]:
    """The corpus's tokens and types: as counted if it has been read, and otherwise a guess."""
    if (notes := Path(corpus.folder, "notes.json")).exists():
        facts = read_json(notes)
        return facts["tokens"], facts["types"]
    return corpus.words, _types(corpus.words)


def _words(run: Run) -> int:
    """About how many words a model has, by Zipf's law."""
    assert run.corpus
    guess = size(run.corpus)[1] / run.settings["min_count"] ** 0.75
    return math.ceil(min(guess, run.settings["max_vocabulary"] or guess))


def _vector_mb(run: Run) -> float:
    words = _words(run)
    tuples = models()[run.settings["model"]].architecture.tuple_rows(run.settings, words)
    return (words + tuples) * 4e-6 * run.settings["dim"]


def _pairs(tokens: float, window: int) -> float:
    """About how many distinct pairs of words come within a window of each other."""
    return 2.4 * (window * tokens) ** 0.87


def download(resource: Resource) -> Cost:
    megabytes = resource.get("megabytes", 0)
    return Cost(megabytes / 100, download_mb=0 if local_copies(resource, DOWNLOADS) else megabytes)


def _part_words(corpus: PlannedCorpus, part: int) -> float:
    """How many words are read from one part. Past `max_words`, there are none."""
    pieces = corpus.source.pieces
    each = [
        (corpus.source.parts and one.words) or (corpus.source.words or corpus.words) / len(pieces) for one in pieces
    ]
    return max(min(each[part], corpus.words - sum(each[:part])), 0)


def download_part(corpus: PlannedCorpus, part: int, resource: Resource) -> Cost:
    return download(resource) if _part_words(corpus, part) else Cost()


def parser_model(parser: str) -> Cost:
    megabytes = 500 if parser == "stanza" else 13
    return Cost(5, 100, megabytes, megabytes)


def lexicon(chosen: PlannedLexicon) -> Cost:
    return Cost(20, 500, 5) if chosen.lexicon.kind == "wordnet" else Cost(1, 50, 1)


def vocabulary_lexicon(corpus: PlannedCorpus, chosen: PlannedLexicon) -> Cost:
    """simplemma's largest dictionaries take about 500 MB, and 12 seconds to load."""
    words = size(corpus)[1] / chosen.min_count**0.75
    return Cost(
        12 + 40e-6 * words, (500 if chosen.lexicon.kind in WITH_DICTIONARY else 50) + 1500e-6 * words, 30e-6 * words
    )


def _reading_seconds(corpus: PlannedCorpus, words: float) -> float:
    """Markup is several times longer than the text in it, and slower to read."""
    return words * (5e-6 if corpus.entry.format in ("mediawiki", "bnc", "tei", "html") else 0.4e-6)


def unpack(corpus: PlannedCorpus, part: int) -> Cost:
    words = _part_words(corpus, part)
    # The guess that a part will not be read may be wrong, so each may take as long as the first.
    longest = _reading_seconds(corpus, _part_words(corpus, 0))
    return Cost(_reading_seconds(corpus, words), 50, 6e-6 * words, longest=longest)


def prose(corpus: PlannedCorpus) -> Cost:
    return Cost(_reading_seconds(corpus, corpus.words) + 0.6e-6 * corpus.words, 50, 2.4e-6 * corpus.words)


def count(corpus: PlannedCorpus) -> Cost:
    tokens = size(corpus)[0] / corpus.shards
    return Cost(1 + 0.1e-6 * tokens, 80 + 200e-6 * _types(tokens), 4e-6 * tokens)


def vocabulary(corpus: PlannedCorpus) -> Cost:
    tokens, types = size(corpus)
    return Cost(2e-6 * (types + corpus.shards * _types(tokens / corpus.shards)), 250e-6 * types, 12e-6 * types)


def encode(corpus: PlannedCorpus) -> Cost:
    tokens, types = size(corpus)
    return Cost(2e-6 * types, 200e-6 * _types(tokens / corpus.shards), 4e-6 * tokens / corpus.shards)


def manifest(corpus: PlannedCorpus) -> Cost:
    return Cost(2e-8 * size(corpus)[0])


def parse(corpus: PlannedCorpus, parser: str) -> Cost:
    """stanza's rate is a cautious guess for one core, since its real models have not been timed."""
    tokens = size(corpus)[0] / corpus.shards
    seconds, megabytes = (20 + tokens / 250, 2500) if parser == "stanza" else (4 + tokens / 6500, 400)
    return Cost(seconds, megabytes, 8e-6 * tokens)


def extract(corpus: PlannedCorpus) -> Cost:
    tokens = size(corpus)[0] / corpus.shards
    return Cost(2 + 2.5e-6 * tokens, 200 + 800e-6 * _types(tokens), 20e-6 * tokens)


def pairs(corpus: PlannedCorpus, budget_mb: int, window: int) -> Cost:
    tokens, types = size(corpus)
    memory = 100 + min(budget_mb, 48e-6 * tokens) + 100e-6 * types
    return Cost(2 + 7e-8 * window * tokens, memory, 12e-6 * _pairs(tokens, window))


def train(run: Run) -> Cost:
    assert run.corpus
    model, tokens = models()[run.settings["model"]], size(run.corpus)[0]
    settings = model.for_corpus(run.settings, tokens)
    items = _pairs(tokens, settings["window"]) if model.trains_on_counts else tokens
    floats = model.work(settings) * items * settings["epochs"]
    disk = _vector_mb(run) * (2 if model.parsed else 1)  # PAS models store their scoring vectors too
    return Cost(1 + 1.5e-9 * floats, training_mb(settings, _words(run)) - START_MB, disk, resumes=True)


def threads(config: Config, run: Run) -> int:
    """A thread for each minute of work. Short jobs gain more from running side by side."""
    return usable_threads(run.settings, min(math.ceil(train(run).seconds / 60), config.threads))


def score(run: Run) -> Cost:
    megabytes = 3 * run.outside.words / 1e6 if run.outside else _vector_mb(run)
    reading = 3e-6 * run.outside.words if run.outside else 0
    return Cost(1 + reading + megabytes / 15, 150 + 1.5 * megabytes, 1)


def regression() -> Cost:
    return Cost(4, 150)


def modern(run: Run) -> Cost:
    """Four versions of the vectors are held and scored."""
    once = score(run)
    return Cost(20 + once.seconds + once.memory_mb / 8, 4 * once.memory_mb, 1)


def hub_model() -> Cost:
    """For a model of BERT's size."""
    return Cost(10, 600, 100, download_mb=500)


def table(files: int) -> Cost:
    return Cost(files / 100, 50 + files / 2)
