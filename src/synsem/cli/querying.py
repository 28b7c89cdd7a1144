"""The commands that ask something of a model: neighbours, analogy, similarity, evaluate and info."""

from collections.abc import Iterable
from typing import Any

import click

import synsem
from synsem.cli.building import Decorator, parsing_flags, space_option
from synsem.cli.flags import LazyCommand, flags, given
from synsem.cli.output import as_option, show

model_argument: Decorator = click.argument("model", metavar="DIR")
build_option: Decorator = click.option("--build", is_flag=True, help="Build out-of-vocabulary words from their parts.")
count_option: Decorator = click.option("-n", "--count", type=click.IntRange(1), default=10, show_default=True)
_READING = ("format", "field", "encoding")
_EXTRAS = {  # each with a package that shows whether it is installed
    "spacy": "spacy",
    "stanza": "stanza",
    "slurm": "snakemake-executor-plugin-slurm",
    "segment": "icu4py",
    "hub": "ml-dtypes",
    "parquet": "pyarrow",
}
_HEADLINE = ["accuracy", "semantic", "syntactic", "accuracy_all", "accuracy_30k", "offsets", "equation12"]


def text_flags() -> list[click.Parameter]:
    from synsem.text.reader import Reading

    return flags({name: Reading.model_fields[name] for name in _READING}) + parsing_flags()


def say_built(vectors: Any, queries: Iterable[str]) -> None:
    words = []
    for query in queries:
        if not vectors.query_entry(query):
            words += vectors.query_words(query)
    built = vectors.with_built(words).words[len(vectors) :]
    if built:
        noun = "word" if len(built) == 1 else "words"
        click.echo(f"Built {len(built)} unseen {noun}: {', '.join(built)}.", err=True)


@click.command(cls=LazyCommand, more=text_flags)
@model_argument
@click.argument("text", required=False)
@click.option("--queries", metavar="FILE", help="A query in each line or record, in place of TEXT. - is stdin.")
@click.option("--kind", type=click.Choice(["AN", "NN", "VO", "SV", "SVO", "sentence"]), help="Default: guessed.")
@space_option
@count_option
@build_option
@as_option
def neighbours(model: str, text: str | None, queries: str | None, style: str | None, **options: Any) -> None:
    """List the words nearest to a word, or to a quoted phrase or sentence. DIR may be a file of vectors.

    \b
    Example:
      synsem neighbours model walked --space syntactic
      synsem neighbours pas-model "heavy rain" --kind AN
      synsem neighbours model --queries words.txt > neighbours.tsv
    """
    if (text is None) == (queries is None):
        raise click.UsageError("Give either a TEXT or --queries FILE.")
    reading = given({name: options.pop(name) for name in _READING})
    if reading and queries is None:
        raise click.UsageError(f"--{next(iter(reading))} says how to read a file of --queries. Leave it out.")
    vectors = synsem.load(model)
    if queries is not None:
        from synsem.apps.text_files import answers

        show(["query", "rank", "word", "cosine"], answers(vectors, queries, reading, **options), style)
    elif text is not None:
        show(["word", "cosine"], vectors.neighbours(text, **options), style)
        if options["build"]:
            say_built(vectors, [text])


@click.command()
@model_argument
@click.argument("words", nargs=3, metavar="A B C")
@click.option("--method", type=click.Choice(["offsets", "3cosmul", "equation12"]), default="offsets")
@count_option
@as_option
def analogy(model: str, words: tuple[str, str, str], method: str, count: int, style: str | None) -> None:
    """A is to B as C is to what?

    \b
    Example:
      synsem analogy model big bigger small --method equation12
    """
    show(["word", "score"], synsem.load(model).analogy(*words, count, method), style)


@click.command()
@model_argument
@click.argument("first")
@click.argument("second")
@space_option
@build_option
@as_option
def similarity(model: str, first: str, second: str, space: str, build: bool, style: str | None) -> None:
    """Give the cosine between two words or quoted phrases.

    \b
    Example:
      synsem similarity model disappearance vanish --space semantic
    """
    vectors = synsem.load(model)
    show(["first", "second", "cosine"], [[first, second, vectors.similarity(first, second, space, build)]], style)
    if build:
        say_built(vectors, [first, second])


def _is_shown(metric: str, sections: bool) -> bool:
    """Analogies have many metrics, of which the command shows a few."""
    return metric in _HEADLINE or (sections and metric.startswith("section:"))


def _tasks() -> list[click.Parameter]:
    from synsem.evaluation.tasks import tasks

    return [click.Option(["--task", "tasks"], multiple=True, type=click.Choice(list(tasks())), help="A built-in task.")]


@click.command(cls=LazyCommand, more=_tasks)
@click.argument("models", nargs=-1, required=True, metavar="DIR...")
@click.option("--analogies", "questions", multiple=True, metavar="PATH", help="Four words a line, or lists of pairs.")
@click.option("--similarity", "ratings", multiple=True, metavar="FILE", help="Two words or texts and a rating a line.")
@click.option("--similarity-columns", "columns", metavar="NAMES", help="If unclear, as in word1,word2,-,score.")
@click.option("--all-pairs", is_flag=True, help="A rated pair that has no vector counts with the similarity 0.")
@click.option("--sections", is_flag=True, help="Add each section of the analogies.")
@build_option
@as_option
def evaluate(
    models: tuple[str, ...],
    questions: tuple[str, ...],
    ratings: tuple[str, ...],
    columns: str | None,
    tasks: tuple[str, ...],
    all_pairs: bool,
    sections: bool,
    build: bool,
    style: str | None,
) -> None:
    """Score models, or files of vectors from word2vec, GloVe or fastText.

    Without a task or files of your own, the benchmarks are WordSim-353, SimLex-999 and Google's analogies. `used` of
    `total` items count, with a note if that is under half. Intervals are at 95%. `built` counts the out-of-vocabulary
    words that got a vector. `lexicon_only` is the score on analogies with no training: by random vectors for the
    model's stems and suffixes.

    \b
    Example:
      synsem evaluate model glove.6B.300d.txt
    """
    from synsem.common.progress import log
    from synsem.evaluation import api
    from synsem.io.downloads import packaged

    if columns and not ratings:
        raise click.UsageError("--similarity-columns names the columns of a --similarity file. Give one.")
    if all_pairs and not ratings:
        raise click.UsageError("--all-pairs is for a --similarity file. Give one.")
    if sections and not questions and (ratings or tasks):
        raise click.UsageError("--sections is for --analogies, or for the default benchmarks. Leave it out.")
    analogies = [api.analogy_test(path) for path in questions]
    others = [*(api.similarity_test(path, columns, all_pairs) for path in ratings), *map(api.task_test, tasks)]
    by_default = not (analogies or others)
    if by_default:
        analogies = [api.analogy_test(packaged("analogies"))._replace(name="google")]
        others = [api.similarity_test(packaged(name))._replace(name=name) for name in ("wordsim353", "simlex999")]

    rows, failures = [], []
    for model in models:
        vectors = synsem.load(model, verify=True)
        if by_default or tasks:
            api.warn_unless_english(vectors, model)
        for test in others + analogies:
            scores = api.run_test(vectors, test, build, control=True)
            fault = api.why_blank(scores, test)
            if fault:
                # The other scores are still shown. A small model may know just one pair of a default benchmark.
                if not by_default or scores["used"].iloc[0] == 0:
                    failures.append(f"{model}: {fault}")
                    continue
                log.warning("%s: %s", model, fault)
            for row in api.with_intervals(scores).to_dict("records"):
                if test not in analogies or _is_shown(row["metric"], sections):
                    rows.append({"model": model, "test": test.name} | row)
    if rows:
        header = list(max(rows, key=len))  # only some benchmarks may have the column `built`
        show(header, [list(map(row.get, header)) for row in rows], style)
    if failures:
        raise synsem.SynsemError("\n".join(failures))


def _installed() -> list[list[Any]]:
    from synsem.common.code import version
    from synsem.io.downloads import local_copies, resources, user_downloads

    rows = []
    for name, resource in resources().items():
        copies = local_copies(resource, user_downloads())
        if name.startswith("spacy-model-") and not copies:
            continue
        how = f"downloaded on first use from {resource['urls'][0]}"
        if "accept" in resource:
            how += f", once {resource['accept']} is set"
        rows.append(["resource", name, "present" if copies else "absent", str(copies[0]) if copies else how])
    for extra, package in _EXTRAS.items():
        installed = version(package)
        if installed:
            rows.append(["extra", extra, "present", installed])
        else:
            rows.append(["extra", extra, "absent", f"pip install '.[{extra}]' in the checkout"])
    return rows


def _description(vectors: Any) -> dict[str, Any]:
    """What `info` shows of a model that has passed its checks."""
    from synsem.storage.manifest import OWN_CHECKSUM

    facts = {"words": len(vectors), "dimensions": vectors.vectors.shape[1], "spaces": " ".join(vectors.spaces)}
    if OWN_CHECKSUM in vectors.info:
        facts["checksums"] = "match"
    elif "sha256" in vectors.info:
        facts["checksums"] = "match, but none is stored for model.json"
    elif vectors.info:
        facts["checksums"] = "none stored"
    for key, value in vectors.info.items():
        if key in ("files", "sha256", OWN_CHECKSUM):
            continue
        if isinstance(value, dict):
            facts |= {f"{key}.{inner_key}": inner_value for inner_key, inner_value in value.items()}
        else:
            facts[key] = value
    return facts


@click.command()
@click.argument("model", required=False, metavar="[DIR]")
@as_option
def info(model: str | None, style: str | None) -> None:
    """Describe a model and check it for damage; or, without one, list the resources and extras and how to get the rest.

    \b
    Example:
      synsem info
      synsem info model
    """
    if model is None:
        show(["kind", "name", "status", "detail"], _installed(), style)
        return
    rows = []
    for key, value in _description(synsem.load(model, verify=True)).items():
        would_be_rounded = isinstance(value, float) and style != "json"
        rows.append([key, repr(value) if would_be_rounded else value])
    show(["key", "value"], rows, style)
