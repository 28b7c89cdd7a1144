"""H14's Tables 3 to 6."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from synsem.common.paths import PathLike
from synsem.evaluation.phrases import human_agreement, read_ratings
from synsem.experiments.variants import variants
from synsem.models.model import models
from synsem.report import published
from synsem.report.findings import leaders
from synsem.report.layout import Grid, counts, fixed, shared, write_table
from synsem.report.seed_groups import Group, Runs, group, seeds_note

TWO_WORDS = ("AN", "NN", "VO")
SVO = ("SVO-SVO-averaged", "SVO-V-averaged", "SVO-SVO", "SVO-V")
COMPARED = (*TWO_WORDS, "SVO-SVO")
_TITLES = {3: "rho on two-word phrases", 4: "rho on subject-verb-object phrases"}
_TITLES |= {5: "rho with more dimensions", 6: "rho with and without the bag of words"}
TRIED_ON_SVO = (
    "One idea of the best PAS-CLBLM was first tried on the SVO tests, so its scores there may be a little high."
)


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
                "used": rho.used,
            }
        )
    return rows


def _cells(row: dict[str, Any], shared_note: str) -> list[str]:
    """Our score with its spread over seeds, and then the paper's."""
    spread, note = fixed(row.get("sd")), "" if shared_note else row.get("note")
    ours = [fixed(row.get("rho")), spread and f"±{spread}", note and f"({note})"]
    return [" ".join(filter(None, ours)), fixed(row.get("published"))]


def _margin(rows: list[dict[str, Any]]) -> str:
    reaches = [abs(row[end] - row["rho"]) for row in rows for end in ("ci_low", "ci_high")]
    return fixed(max((reach for reach in reaches if not math.isnan(reach)), default=None))


def column_name(task: str) -> str:
    return task.replace("-averaged", " (averaged)")


def _write(
    number: int, rows: list[dict[str, Any]], names: dict[str, str], groups: list[Group], found: str, **outputs: PathLike
) -> None:
    tasks = list(dict.fromkeys(row["task"] for row in rows))
    cells = {(row["model"], row["task"]): row for row in rows}
    paper = "H14" if rows[0]["comparable"] else "H14 (BNC)"
    header = ["Model", *(text for task in tasks for text in (column_name(task), paper))]
    ours = {task: [row for row in rows if row["task"] == task and row["kind"] == "computed"] for task in tasks}
    few = {task: shared(row["note"] for row in own) for task, own in ours.items()}
    body = [
        [name, *(text for task in tasks for text in _cells(cells.get((model, task), {}), few[task]))]
        for model, name in names.items()
    ]
    used = [few[task] or counts(row["used"] for row in own) for task, own in ours.items()]
    for name, texts in (("95% margin", map(_margin, ours.values())), ("Items", used)):
        body.append([name, *(cell for text in texts for cell in (text, ""))])
    unknown = sum(row["unknown_words"] for row in rows[: len(tasks)])
    notes = [seeds_note(groups), *["Some of the tests' words are unknown, as the TSV file counts."] * bool(unknown)]
    if number == 4 and any(_is_best(own, parsed=True) for own in groups):
        notes.append(TRIED_ON_SVO)
    frame = pd.DataFrame(rows).astype(
        dict.fromkeys(["seeds", "items", "unknown_words", "dim", "tokens", "used"], "Int64")
    )
    title = f"Table {number}: {_TITLES[number]}, trained on {groups[0].where}"
    write_table(frame, [Grid(title, header, body, notes, caption=found)], **outputs)


def row_name(runs: Group) -> str:
    if _is_best(runs, parsed=False):
        return f"Best CBSOWM's semantic halves, added, from {runs.corpus}"
    return published.display(runs.model) + " (outside vectors)" * (not runs.tokens)


def main_table(number: int, runs: Runs, two_words: PathLike, three_words: PathLike, **outputs: PathLike) -> None:
    """Table 3 or 4: our models beside the systems that H14 quotes, and the agreement between the raters."""
    tasks, groups = TWO_WORDS if number == 3 else SVO, group(runs, "phrases")
    rows = [row for own in groups for row in _rows(own, tasks, own.model, own.model if own.tokens else "")]
    names = {own.model: row_name(own) for own in groups}
    theirs = [own for own in groups if own.tokens and (own.model, tasks[0]) in published.quoted(f"table{number}")]
    found = leaders(
        {column_name(task): {own.label: own.value(task) for own in theirs} for task in tasks}, "of the paper's models "
    )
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
    _write(number, rows, names, groups, found, **outputs)


def paired_table(number: int, runs: Runs, others: Runs, **outputs: PathLike) -> None:
    """Table 5 or 6: each composition function, followed by its wider form or its form without the bag of words."""
    rows, names, groups, ending = [], {}, [], "-wide" if number == 5 else "-no-bow"
    pairs = list(zip(group(runs, "phrases"), group(others, "phrases"), strict=True))
    for pair in pairs:
        for own, variant in zip(pair, ("", ending), strict=True):
            model = own.model + variant
            rows += _rows(own, COMPARED, model, model)
            detail = f"d = {own.dim:,}" if ending == "-wide" else "without BoW" if variant else "with BoW"
            names[model] = f"{published.display(own.model)}, {detail}"
            groups.append(own)
    gains = np.array([other.value(task) - usual.value(task) for usual, other in pairs for task in COMPARED])
    change = f"With {pairs[0][1].dim:,} dimensions" if number == 5 else "Without the bag of words"
    found = f"{change}, {(gains > 0).sum()} of {len(gains)} scores rise, and the mean change is {gains.mean():+.3f}."
    _write(number, rows, names, groups, found, **outputs)
