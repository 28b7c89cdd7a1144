"""H14's Tables 3 to 6."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from synsem.common.files import PathLike
from synsem.evaluation.phrases import human_agreement, read_ratings
from synsem.experiments.variants import variants
from synsem.models.model import models
from synsem.report import glossary, published
from synsem.report.layout import Grid, fixed, span, write_table
from synsem.report.seed_groups import Group, Runs, group, seeds_note

TWO_WORDS = ("AN", "NN", "VO")
SVO = ("SVO-SVO-averaged", "SVO-V-averaged", "SVO-SVO", "SVO-V")
COMPARED = (*TWO_WORDS, "SVO-SVO")
_TITLES = {3: "two-word phrases", 4: "subject-verb-object phrases"}
_TITLES |= {5: "more dimensions", 6: "with and without the bag of words"}
_PAIRED = f"{glossary.TWO_WORDS} SVO-SVO compares two subject-verb-object phrases."
_ROWS = (
    f"{glossary.ADDED} The row with unigram negatives draws its negative samples as the paper words it, and the others "
    "by role. Quoted rows are earlier systems, which we do not rebuild. Human agreement is rho among the raters."
)
_CAPTIONS = {
    3: f"{glossary.TWO_WORDS} {_ROWS}",
    4: f"{glossary.SVO} {_ROWS} In the paper, Wadd_nl leads.",
    5: f"{_PAIRED} Each model has two rows, with d dimensions.",
    6: f"{_PAIRED} {glossary.BAG} In the paper, it helps the _nl models on VO and SVO-SVO.",
}


def _is_best(runs: Group, parsed: bool) -> bool:
    """Whether these are runs of the best recipe, for a model of parsed text or else for one of words."""
    variant = variants().get(runs.model) if runs.tokens else None
    return variant is not None and variant.recipe == "best" and models()[variant.model].parsed == parsed


def _rows(runs: Group, tasks: Sequence[str], model: str, quoted_as: str) -> list[dict[str, Any]]:
    rows = []
    for task in tasks:
        rho = runs.estimate(task)
        rows.append(
            {
                **{"model": model, "task": task, "rho": rho.value, "ci_low": rho.low, "ci_high": rho.high},
                **{"published": published.phrase_score(quoted_as, task), "comparable": runs.first["paper"] == "BNC"},
                **{"kind": "computed", "sd": rho.sd, "seeds": len(runs.runs), "items": rho.total},
                **{"unknown_words": rho.unknown, "dim": runs.dim, "corpus": runs.corpus, "tokens": runs.tokens},
                "wordsim353": runs.value("wordsim353"),
                "note": rho.note,
            }
        )
    return rows


def _cells(row: dict[str, Any]) -> list[str]:
    """Our score with its spread and interval, and then the paper's."""
    spread, note = fixed(row.get("sd")), row.get("note")
    bounds = span(row.get("ci_low", math.nan), row.get("ci_high", math.nan))
    ours = [fixed(row.get("rho")), spread and f"±{spread}", bounds, note and f"({note})"]
    return [" ".join(filter(None, ours)), fixed(row.get("published"))]


def _write(
    number: int, rows: list[dict[str, Any]], names: dict[str, str], groups: list[Group], **outputs: PathLike
) -> None:
    tasks = list(dict.fromkeys(row["task"] for row in rows))
    cells = {(row["model"], row["task"]): row for row in rows}
    header = ["Model", *(text for task in tasks for text in (task.replace("-averaged", ", averaged"), "H14"))]
    body = [
        [name, *(text for task in tasks for text in _cells(cells.get((model, task), {})))]
        for model, name in names.items()
    ]
    unknown = ", ".join(f"{row['task']} {row['unknown_words']}" for row in rows[: len(tasks)])
    notes = [
        f"A cell gives rho, then ± its standard deviation if there are several seeds, then its interval. "
        f"{seeds_note(groups)} Intervals resample phrase pairs, or verb pairs for SVO. Unknown words: {unknown}."
    ]
    if number == 4 and any(_is_best(own, parsed=True) for own in groups):
        notes.append(glossary.TRIED_ON_SVO)
    if not rows[0]["comparable"]:
        notes.append("This is not the British National Corpus, so the H14 columns are a reference, not a comparison.")
    frame = pd.DataFrame(rows).astype(dict.fromkeys(["seeds", "items", "unknown_words", "dim", "tokens"], "Int64"))
    title = f"Table {number}: {_TITLES[number]}, trained on {groups[0].where}"
    caption = (
        f"How well each model judges the similarity of two phrases, with the paper's figure (H14) beside ours. "
        f"{glossary.RHO} {_CAPTIONS[number]}"
    )
    write_table(frame, [Grid(title, header, body, notes, caption=caption)], **outputs)


def row_name(runs: Group) -> str:
    if _is_best(runs, parsed=False):
        return f"Best word vectors, added, trained on {runs.where}"
    return published.display(runs.model) + " (outside vectors)" * (not runs.tokens)


def main_table(number: int, runs: Runs, two_words: PathLike, three_words: PathLike, **outputs: PathLike) -> None:
    """Table 3 or 4: our models beside the systems that H14 quotes, and the agreement between the raters."""
    tasks, groups = TWO_WORDS if number == 3 else SVO, group(runs, "phrases")
    rows = [row for own in groups for row in _rows(own, tasks, own.model, own.model if own.tokens else "")]
    names = {own.model: row_name(own) for own in groups}
    ratings = read_ratings(two_words, three_words)
    for (model, task), value in published.quoted(f"table{number}").items():
        row = {"model": model, "task": task, "published": float(value)}
        if model == "human-agreement":
            rho = human_agreement(ratings[task.partition("-")[0]], task.endswith("averaged"))
            rows.append(row | {"rho": rho, "kind": "ratings", "comparable": True})
            names[model] = "Human agreement"
        elif model not in variants():
            rows.append(row | {"kind": "quoted"})
            names[model] = f"{model}, quoted"
    _write(number, rows, names, groups, **outputs)


def paired_table(number: int, runs: Runs, others: Runs, **outputs: PathLike) -> None:
    """Table 5 or 6: each composition function, followed by its wider form or its form without the bag of words."""
    rows, names, groups, ending = [], {}, [], "-wide" if number == 5 else "-no-bow"
    for pair in zip(group(runs, "phrases"), group(others, "phrases"), strict=True):
        for own, variant in zip(pair, ("", ending), strict=True):
            model = own.model + variant
            rows += _rows(own, COMPARED, model, model)
            detail = f"d = {own.dim:,}" if ending == "-wide" else "without BoW" if variant else "with BoW"
            names[model] = f"{published.display(own.model)}, {detail}"
            groups.append(own)
    _write(number, rows, names, groups, **outputs)
