"""The command that scores models on benchmarks: evaluate."""

from typing import TYPE_CHECKING

import click

import synsem
from synsem.cli.building import parsing_flags
from synsem.cli.flags import LazyCommand
from synsem.cli.output import all_metrics_option, as_option, is_table, show_records
from synsem.cli.querying import build_option

if TYPE_CHECKING:
    import pandas as pd

    from synsem.evaluation.api import Test

# What the command lists for a file of analogies. Python's `evaluate` and the task `analogy` have more.
_ANALOGY_METRICS = {"accuracy", "semantic", "syntactic", "accuracy_all", "accuracy_30k", "offsets", "equation12"}
_ANALOGY_METRICS |= {"test", "test_semantic"}  # on the held-out questions


def _listed(scores: "pd.DataFrame", test: "Test", is_analogies: bool, brief: bool, sections: bool) -> "pd.DataFrame":
    """The rows of one benchmark's scores that the command prints."""
    from synsem.evaluation.api import headline_metrics

    if brief:
        metrics = headline_metrics(scores, test)
    elif is_analogies:
        metrics = _ANALOGY_METRICS
    else:
        return scores
    is_listed = scores["metric"].isin(metrics)
    if sections:
        is_listed |= scores["metric"].str.startswith("section:")
    return scores[is_listed]


def _lookalikes() -> list["Test"]:
    """The benchmark `lookalikes`, if WordNet can be had. The other default benchmarks need no network."""
    from synsem.common.progress import log
    from synsem.evaluation.api import task_test

    try:
        return [task_test("lookalikes")]
    except synsem.SynsemError as error:
        log.warning("Leaving out the benchmark lookalikes. %s", error)
        return []


def _task_and_parsing_flags() -> list[click.Parameter]:
    from synsem.evaluation.tasks import tasks

    task = click.Option(["--task", "tasks"], multiple=True, type=click.Choice(list(tasks())), help="A built-in task.")
    return [task, *parsing_flags()]


@click.command(cls=LazyCommand, more=_task_and_parsing_flags)
@click.argument("models", nargs=-1, required=True, metavar="DIR...")
@click.option("--analogies", "questions", multiple=True, metavar="PATH", help="Four words a line, or lists of pairs.")
@click.option("--similarity", "ratings", multiple=True, metavar="FILE", help="Two words or texts and a rating a line.")
@click.option("--similarity-columns", "columns", metavar="NAMES", help="If unclear, as in word1,word2,-,score.")
@click.option("--all-pairs", is_flag=True, help="A rated pair that has no vector counts with the similarity 0.")
@click.option("--sections", is_flag=True, help="Add each section of the analogies.")
@click.option("--items", metavar="FILE", help="Write each rated pair's rating, cosine and readings there, as TSV.")
@all_metrics_option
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
    all_metrics: bool,
    build: bool,
    style: str | None,
    items: str | None,
    parser: str | None,
    parser_model: str | None,
) -> None:
    """Score models, or files of vectors from word2vec, GloVe or fastText.

    Without a task or files of your own, the benchmarks are WordSim-353, lookalikes and Google's analogies. `used` of
    `total` items count, with a note if that is under half. Intervals are at 95%. `built` counts the out-of-vocabulary
    words that got a vector. `lexicon_only` is the score on analogies with no training: by random vectors for the
    model's stems and suffixes.

    \b
    Example:
      synsem evaluate model glove.6B.300d.txt
    """
    from synsem.common.progress import log
    from synsem.evaluation import api
    from synsem.evaluation.items import ItemRow, check_items_file, item_rows, write_items
    from synsem.io.downloads import packaged

    if columns and not ratings:
        raise click.UsageError("--similarity-columns names the columns of a --similarity file. Give one.")
    if all_pairs and not ratings:
        raise click.UsageError("--all-pairs is for a --similarity file. Give one.")
    if sections and not questions and (ratings or tasks):
        raise click.UsageError("--sections is for --analogies, or for the default benchmarks. Leave it out.")
    if items is not None:
        check_items_file(items)
    brief = is_table(style) and not all_metrics
    methods = ["offsets"] if brief else ["offsets", "equation12"]  # only those that will be shown
    analogies = [api.analogy_test(path, methods) for path in questions]
    others = [*(api.similarity_test(path, columns, all_pairs) for path in ratings), *map(api.task_test, tasks)]
    by_default = not (analogies or others)
    if by_default:
        analogies = [api.analogy_test(packaged("analogies"), methods)._replace(name="google")]
        others = [api.similarity_test(packaged("wordsim353"))._replace(name="wordsim353"), *_lookalikes()]

    rows, failures = [], []
    rated: list[ItemRow] = []
    for model in models:
        vectors = synsem.load(model, verify=True).with_parser(parser, parser_model)
        if by_default or any(map(api.is_english_task, tasks)):
            api.warn_unless_english(vectors, model)
        for test in others + analogies:
            scores = api.run_test(vectors, test, build, control=True, items=items is not None)
            rated += item_rows(scores, model, test.name)
            fault = api.why_blank(scores, test)
            if fault and by_default and test.name == "lookalikes":
                continue  # the model is not English, or has too few words to make an item
            if fault:
                # The other scores are still shown. A small model may know just one pair of a default benchmark.
                if not by_default or scores["used"].iloc[0] == 0:
                    failures.append(f"{model}: {fault}")
                    continue
                log.warning("%s: %s", model, fault)
            listed = _listed(api.with_intervals(scores), test, test in analogies, brief, sections)
            rows += [{"model": model, "test": test.name} | row for row in listed.to_dict("records")]
    if rows:
        show_records(rows, style)
    if items is not None and (rated or not failures):
        write_items(items, rated)
    if failures:
        raise synsem.SynsemError("\n".join(failures))
