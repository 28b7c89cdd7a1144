"""The `best` recipe: its search on development data, and its test beside the paper's recipe."""

import pandas as pd

from synsem.artefacts.groups import Group, Runs, group, seeds_note
from synsem.artefacts.layout import Grid, fixed, span, write_table
from synsem.artefacts.published import display
from synsem.files import PathLike

_DEVELOPMENT = {
    "accuracy": "Analogies",
    "semantic": "Semantic",
    "syntactic": "Syntactic",
    "men": "MEN",
    "simlex999": "SimLex-999",
}
_TEST = {
    "test": "Held-out analogies",
    "test_offsets": "The same, by offsets",
    "accuracy": "All analogies",
    "semantic": "Semantic",
    "wordsim353": "WordSim-353",
    "noun_verb": "Noun-verb",
    "pos": "POS",
}
_CORRELATIONS = ("men", "simlex999", "wordsim353", "noun_verb")


def _frame(groups: list[Group], metrics: dict[str, str]) -> pd.DataFrame:
    rows = [
        (runs.model, runs.corpus, runs.tokens, metric, len(runs.runs), *runs.estimate(metric)[:6])
        for runs in groups
        for metric in metrics
        if metric in runs
    ]
    columns = [
        "model",
        "corpus",
        "tokens",
        "metric",
        "seeds",
        "value",
        "ci_low",
        "ci_high",
        "sd",
        "used",
        "total",
    ]
    return pd.DataFrame(rows, columns=columns).astype({"tokens": "Int64"})


def search(words: Runs, phrases: Runs, **outputs: PathLike) -> None:
    frames, grids = [], []
    for model, runs in (("cbsowm", words), ("pas-clblm", phrases)):
        groups = group(runs, "development")
        metrics = {metric: name for metric, name in _DEVELOPMENT.items() if metric in groups[0]}
        frames.append(_frame(groups, metrics).rename(columns={"model": "candidate"}).assign(model=model))
        cells = [[own.model, *(fixed(own.value(m), 3 if m in _CORRELATIONS else 1) for m in metrics)] for own in groups]
        note = "Each row changes the best recipe in one way. Development data only, one seed."
        grids.append(
            Grid(
                f"Ablation of {model.upper()} on {groups[0].where}",
                ["Candidate", *metrics.values()],
                cells,
                [note],
            )
        )
    write_table(pd.concat(frames), grids, **outputs)


def compare(runs: Runs, **outputs: PathLike) -> None:
    groups = group(runs, "analogy", "noun-verb", "pos")

    def cell(own: Group, metric: str) -> str:
        score, places = own.estimate(metric), 2 if metric in _CORRELATIONS else 1
        return f"{fixed(score.value, places)} {span(score.low, score.high, places)}"

    cells = [[display(own.model), *(cell(own, metric) for metric in _TEST)] for own in groups]
    note = (
        f"{seeds_note(groups)} 95% intervals over items. The {groups[0].estimate('test').used:,} held-out "
        "questions have neither word pair in the development third."
    )
    grid = Grid(f"The two recipes on {groups[0].where}", ["Model", *_TEST.values()], cells, [note])
    write_table(_frame(groups, _TEST), [grid], **outputs)
