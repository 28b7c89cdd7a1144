"""Runs a benchmark on a model. `synsem evaluate`, `synsem.evaluate` and the workflow's rules all come through here."""

import functools
import math
import re
from collections.abc import Callable, Collection
from os.path import expanduser
from typing import Any, NamedTuple

import pandas as pd

from synsem.common.errors import SynsemError, unknown
from synsem.common.languages import is_english
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.evaluation import analogy
from synsem.evaluation.bootstrap import interval
from synsem.evaluation.control import lexicon_only
from synsem.evaluation.items import ITEMS, check_items_file, item_rows, write_items
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity as score_similarity
from synsem.evaluation.tasks import tasks
from synsem.exchange.loading import load
from synsem.io.downloads import packaged, resources
from synsem.vectors.embedding import Embedder
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors

_COLUMNS = ["metric", "value", "ci_low", "ci_high", "used", "total", "built", "note", "method", "space", "lexicon_only"]
# The order of the first rows beside analogies. The scores that a lexicon alone cannot win come first.
_LEADING = ("wordsim353", "men", "simlex999", "semantic", "syntactic", "accuracy")
_ANALOGY_HEADLINE = ("accuracy", "semantic", "syntactic", "offsets")  # other tools answer by offsets
_SEVERAL_WORDS = re.compile(r"[\s_/]")  # a phrase, or a list of answers such as fish/fishes, is not built as one word


class Test(NamedTuple):
    """A benchmark with its data: a built-in task, or a user's file."""

    name: str
    score: Callable[[Vectors], pd.DataFrame]  # gives a `bootstrap.score` row for each metric, with the main one first
    builds: bool = False  # as a task's
    headline: tuple[str, ...] = ()  # as a task's


def task_test(name: str, **files: PathLike) -> Test:
    """A built-in task. Its data is downloaded if need be, unless the files are given."""
    if name not in tasks():
        raise unknown("task", name, tasks())
    task = tasks()[name]
    if not files:
        files = {key: packaged(source) if source in resources() else source for key, source in task.data.items()}
    return Test(name, functools.partial(task.score, **files), task.builds, task.headline)


def analogy_test(path: PathLike, methods: Collection[str] = analogy.METHODS) -> Test:
    """Each of the `methods` adds a row. The model's own method is always scored."""
    questions = functools.cache(functools.partial(read_questions, expanduser(path)))  # read once for each language

    def score(vectors: Vectors) -> pd.DataFrame:
        answers = analogy.answer(vectors, questions(vectors.language), methods)
        return analogy.summarise(answers, analogy.main_method(vectors)).query("total > 0")

    return Test(str(path), score, headline=_ANALOGY_HEADLINE)


def similarity_test(path: PathLike, columns: str | None = None, all_pairs: bool = False) -> Test:
    pairs = functools.cache(functools.partial(read_pairs, expanduser(path), columns))

    def score(vectors: Vectors) -> pd.DataFrame:
        return score_similarity(vectors, pairs(vectors.language), "rho", all_pairs=all_pairs)

    return Test(str(path), score)


def seems_english(vectors: Vectors) -> bool:
    """Whether English benchmarks suit a model: by the language that it was given, or else by its commonest words."""
    if vectors.language:
        return is_english(vectors.language)
    return any(word.partition("_")[0].lower() == "the" for word in vectors.words[:20])


def is_english_task(name: str) -> bool:
    """A task with no data of its own takes its items from the model's corpus."""
    return bool(tasks()[name].data)


def warn_unless_english(vectors: Vectors, model: PathLike) -> None:
    if not seems_english(vectors):
        log.warning("%s does not seem to be English, but the built-in tests are. Give your own tests.", model)


class _Recorder(MorphologicalVectors):
    """A copy of a model that lists the out-of-vocabulary words that it is asked for."""

    def __init__(self, model: Vectors) -> None:
        super().__init__(**model.arguments())
        self._model = model
        self.oov_words: list[str] = []

    def find(self, word: str, tag: str | None = None) -> int | None:
        row = self._model.find(word, tag)
        if row is None and not _SEVERAL_WORDS.search(word):
            self.oov_words.append(word)
        return row

    def embedder(self, space: str | None, weighted: bool, whitened: bool = True, **parsing: Any) -> Embedder:
        """An embedder makes its own out-of-vocabulary vectors, so its words are not listed."""
        return self._model.embedder(space, weighted, whitened, **parsing)


def run_test(
    model: Vectors, test: Test, build: bool = False, control: bool = False, items: bool = False
) -> pd.DataFrame:
    """A model's scores. With `build`, out-of-vocabulary words first get vectors, and `built` counts them.

    With `control`, a model that has a lexicon gets the column `lexicon_only` beside its accuracies on analogies.
    With `items`, the scores keep their rated items, for `item_rows`.
    """
    scores = _scores(model, test, build, control)
    return scores if items else scores.drop(columns=ITEMS, errors="ignore")


def _scores(model: Vectors, test: Test, build: bool, control: bool) -> pd.DataFrame:
    model.check_options(build)
    if not (isinstance(model, MorphologicalVectors) and model.can_build):
        return test.score(model)
    built: list[str] = []
    if build or test.builds:
        recorder = _Recorder(model)
        scores = test.score(recorder)  # this first try shows which words the benchmark needs
        extended = model.with_built(recorder.oov_words)
        built = extended.words[len(model) :]
        if built:
            scores = test.score(extended)
        scores = scores.assign(built=len(built))
    else:
        scores = test.score(model)
    accuracies = scores["method"].isin(analogy.METHODS).to_numpy()
    if control and accuracies.any():
        values = test.score(lexicon_only(model, built))["value"]
        scores = scores.assign(lexicon_only=values.where(accuracies).to_numpy())
    return scores


def why_blank(scores: pd.DataFrame, test: Test) -> str | None:
    """Explain why a benchmark's main score is blank, if it is."""
    main = scores.iloc[0]
    if not math.isnan(main["value"]):
        return None
    cause = f"the model can use {main['used']:,} of its {main['total']:,} items"
    if main["used"]:
        cause += ", and a correlation needs items that differ"
    return (
        f"The benchmark {test.name} gives no score: {cause}. "
        "Check that the benchmark and the model have the same language and spelling."
    )


def require_score(
    model: Vectors, test: Test, build: bool = False, control: bool = False, items: bool = False
) -> pd.DataFrame:
    """As `run_test`, but a blank score is an error."""
    scores = run_test(model, test, build, control, items)
    fault = why_blank(scores, test)
    if fault:
        raise SynsemError(fault)
    return scores


def with_intervals(scores: pd.DataFrame) -> pd.DataFrame:
    """The scores as users see them: with intervals in the place of replicates, and with `_LEADING` first."""
    bounds = [interval(row["value"], row["replicates"], row["units"], row["scale"]) for _, row in scores.iterrows()]
    low, high = zip(*bounds, strict=True)
    columns = [name for name in _COLUMNS if name != "built" or name in scores]
    shown = scores.assign(ci_low=low, ci_high=high).reindex(columns=columns).reset_index(drop=True)
    if not {"semantic", "syntactic"} <= set(shown["metric"]):
        return shown
    place = {metric: place for place, metric in enumerate(_LEADING, -len(_LEADING))}
    return shown.sort_values("metric", key=lambda names: names.map(place).fillna(0), kind="stable", ignore_index=True)


def headline_metrics(scores: pd.DataFrame, test: Test) -> set[str]:
    """The few metrics that sum up a benchmark. None repeats `accuracy`, by asking its questions by its method."""
    by_metric = scores.set_index("metric")
    metrics = set(test.headline or by_metric.index)
    if "accuracy" not in by_metric.index:
        return metrics
    overall = by_metric.loc["accuracy"]
    others = by_metric.drop("accuracy")
    repeats = (others["used"] == overall["used"]) & (others["method"] == overall["method"])
    return metrics - set(others.index[repeats])


def evaluate(
    model: Vectors | PathLike,
    task: str | None = None,
    *,
    analogies: PathLike | None = None,
    similarity: PathLike | None = None,
    similarity_columns: str | None = None,
    build: bool = False,
    all_pairs: bool = False,
    items: PathLike | None = None,
    parser: str | None = None,
    parser_model: PathLike | None = None,
) -> pd.DataFrame:
    """Score a model on one benchmark: a built-in `task`, or your own file of `analogies` or `similarity` ratings.

    `synsem evaluate --help` lists the tasks, whose data is downloaded if need be. `similarity_columns` names the
    columns of a file of ratings in order, as in "word1,word2,-,score". With `all_pairs`, a rated pair that has no
    vector counts with the similarity 0, and is not left out. `items` names a TSV file to write, with each rated pair's
    rating, cosine and readings. A model of parsed text reads phrases and sentences with the `parser` that you name.

    Returns a row per metric: its `value`, a 95% interval, and how many items were `used` out of the `total`.
    Where that is under half, `note` says so. `method` and `space` say how the row was scored. `lexicon_only` is the
    accuracy on analogies of random vectors for the model's stems and suffixes. The model may be given as a path.
    With `build`, CBOM and CBSOWM make out-of-vocabulary vectors from stems and suffixes, and `built` counts these.
    """
    given = [choice for choice in (task, analogies, similarity) if choice is not None]
    if len(given) != 1:
        raise SynsemError("Give one test: a task, analogies or similarity.")
    if similarity_columns is not None and similarity is None:
        raise SynsemError("similarity_columns names the columns of a file of ratings. Give one, or leave it out.")
    if all_pairs and similarity is None:
        raise SynsemError("all_pairs is for a file of ratings. Give one as similarity, or leave it out.")
    if items is not None:
        check_items_file(items)
    name = "" if isinstance(model, Vectors) else str(model)
    model = model if isinstance(model, Vectors) else load(model, verify=True)
    model = model.with_parser(parser, parser_model)
    if analogies is not None:
        test = analogy_test(analogies)
    elif similarity is not None:
        test = similarity_test(similarity, similarity_columns, all_pairs)
    else:
        test = task_test(str(task))
        if is_english_task(str(task)):
            warn_unless_english(model, "The model")
    scores = require_score(model, test, build, control=True, items=True)
    if items is not None:
        write_items(items, item_rows(scores, name, test.name))
    return with_intervals(scores)
