"""Tables that compare models: the search for the `best` recipe, that recipe beside the paper's, and any one task."""

import pandas as pd

from synsem.common.paths import PathLike
from synsem.experiments.search import TASKS
from synsem.report.findings import leaders
from synsem.report.layout import Grid, counts, write_table
from synsem.report.phrase_tables import TRIED_ON_SVO, column_name
from synsem.report.seed_groups import Group, Runs, group, seeds_note

Metrics = dict[str, tuple[str, int]]  # a heading, and decimal places

_DEVELOPMENT: Metrics = {
    "accuracy": ("Analogies", 1),
    "semantic": ("Semantic", 1),
    "syntactic": ("Syntactic", 1),
    "structures": ("Held-out structures", 1),
    "men": ("MEN", 3),
    "simlex999": ("SimLex-999", 3),
    "bird": ("BiRD", 3),
    "ks2013-SVO-SVO-averaged": ("KS2013, SVO-SVO", 2),
    "ks2013-SVO-V-averaged": ("KS2013, SVO-V", 2),
    "ml2008-SV-SV-averaged": ("ML2008, SV-SV", 2),
    "ml2008-SV-V-averaged": ("ML2008, SV-V", 2),
    "relpron": ("RELPRON", 2),
}
_WORDS: Metrics = {
    "test": ("Held-out analogies", 1),
    "test_offsets": ("By offsets", 1),
    "test_semantic": ("Semantic ones", 1),
    "accuracy": ("All analogies", 1),
    "wordsim353": ("WordSim-353", 2),
    "noun_verb": ("Noun-verb", 2),
    "pos": ("POS", 1),
}
_PHRASES: Metrics = {task: (column_name(task), 2) for task in ("AN", "NN", "VO", "SVO-SVO-averaged", "SVO-V-averaged")}


def _tidy(groups: list[Group], metrics: Metrics) -> pd.DataFrame:
    return pd.DataFrame(runs.row(metric) for runs in groups for metric in metrics).astype({"tokens": "Int64"})


def _grid(title: str, first: str, groups: list[Group], metrics: Metrics, intervals: bool = True) -> Grid:
    """A row for each model, under the heading `first`, and a column for each metric."""
    cells = [
        [own.label, *(own.estimate(name).text(places, intervals) for name, (_, places) in metrics.items())]
        for own in groups
    ]
    cells.append(["Items", *(counts(own.estimate(name).used for own in groups) for name in metrics)])
    scores = {heading: {own.label: own.value(name) for own in groups} for name, (heading, _) in metrics.items()}
    return Grid(title, [first, *scores], cells, caption=leaders(scores))


def search(words: Runs, phrases: Runs, **outputs: PathLike) -> None:
    note = (
        "One seed, so seed noise is not measured. A row with + adds to the one before it, and the last of those is the "
        "recipe."
    )
    units = "These are development data. RELPRON is scored by mean average precision, and other ratings by rho."
    frames, grids = [], []
    for model, runs in (("cbsowm", words), ("pas-clblm", phrases)):
        groups = group(runs, *TASKS[model])
        metrics = {metric: form for metric, form in _DEVELOPMENT.items() if metric in groups[0]}
        frames.append(_tidy(groups, metrics).rename(columns={"model": "candidate"}).assign(model=model))
        title = f"Steps to the best {model.upper()}, on {groups[0].where}"
        grids.append(_grid(title, "Candidate", groups, metrics, False)._replace(notes=[units, note]))
    write_table(pd.concat(frames), grids, **outputs)


def _comparison(title: str, groups: list[Group], metrics: Metrics, note: str) -> Grid:
    grid = _grid(f"{title}, trained on {groups[0].where}", "Model", groups, metrics)
    return grid._replace(notes=[note, seeds_note(groups)])


def compare(words: Runs, phrases: Runs, **outputs: PathLike) -> None:
    word_groups, phrase_groups = group(words, "analogy", "noun-verb", "pos"), group(phrases, "phrases")
    held_out = (
        "Held-out questions have neither word pair in the development third. The paper's CBSOWM answers by equation "
        "12, and every other row by offsets."
    )
    rho = f"{TRIED_ON_SVO} Outside vectors are composed by addition."
    grids = [
        _comparison("Words", word_groups, _WORDS, held_out),
        _comparison("Phrases", phrase_groups, _PHRASES, rho),
    ]
    write_table(pd.concat([_tidy(word_groups, _WORDS), _tidy(phrase_groups, _PHRASES)]), grids, **outputs)


def task_table(runs: Runs, task: str, unit: str, **outputs: PathLike) -> None:
    groups = group(runs, task)
    metrics = {metric: (metric, 2) for metric in groups[0].scores[0].index if all(metric in own for own in groups)}
    grid = _comparison(f"The task {task}", groups, metrics, f"The intervals resample {unit}.")
    about = pd.concat(
        (own.scores[0].loc[list(metrics), ["note", "method", "space"]] for own in groups), ignore_index=True
    )
    write_table(_tidy(groups, metrics).join(about), [grid], **outputs)
