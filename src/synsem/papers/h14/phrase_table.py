"""The layout of H14's Tables 3 to 6: a row for each model, and for each task our rho beside the paper's."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.evaluation.phrases import human_agreement, read_ratings
from synsem.papers import published
from synsem.papers.groups import Group, seeds_note
from synsem.papers.h14 import rows
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import leaders
from synsem.papers.render.tables import Table, count_range, fixed, shared_note, write_tables
from synsem.pipeline.provenance import Source
from synsem.pipeline.variants import label, variants


@dataclass(frozen=True)
class Cell:
    """One model on one task. The fields are the columns of the TSV file."""

    model: str
    task: str
    rho: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan
    published: float = math.nan
    comparable: bool | None = None
    kind: str = "computed"  # or quoted from the paper, or worked out from the ratings
    sd: float = math.nan
    seeds: int | None = None
    items: int | None = None
    unknown_words: int | None = None
    dim: int | None = None
    corpus: str | None = None
    tokens: int | None = None
    wordsim353: float = math.nan
    note: str = ""
    used: int | None = None


class Row(NamedTuple):
    label: str
    cells: list[Cell]  # one for each task


def column_name(task: str) -> str:
    return task.replace("-averaged", " (averaged)")


def computed_cells(group: Group, tasks: Sequence[str], ending: str = "") -> list[Cell]:
    """`ending` follows the model's name, in the rows that Tables 5 and 6 add."""
    model = group.model + ending
    cells = []
    for task in tasks:
        rho = group.estimate(task)
        cell = Cell(
            model,
            task,
            rho.value,
            rho.low,
            rho.high,
            published=published.phrase_score(model, task) if group.is_ours else math.nan,
            comparable=group.paper == "BNC",
            sd=rho.sd,
            seeds=group.seeds,
            items=rho.total,
            unknown_words=rho.unknown,
            dim=group.dim,
            corpus=group.corpus,
            tokens=group.tokens,
            wordsim353=group.value("wordsim353"),
            note=rho.note,
            used=rho.used,
        )
        cells.append(cell)
    return cells


def _ours(cell: Cell, column_note: str) -> str:
    """Our score, with its standard deviation over seeds."""
    text = fixed(cell.rho)
    if not math.isnan(cell.sd):
        text += f" ±{fixed(cell.sd)}"
    if cell.note and not column_note:
        text += f" ({cell.note})"
    return text.strip()


def _margin(cells: list[Cell]) -> str:
    """The furthest that any interval reaches from its score."""
    reaches = [abs(end - cell.rho) for cell in cells for end in (cell.ci_low, cell.ci_high)]
    return fixed(max((reach for reach in reaches if not math.isnan(reach)), default=None))


def write_phrase_table(
    title: str, table_rows: list[Row], groups: list[Group], caption: str, stem: Path, notes: Sequence[str] = ()
) -> None:
    everything = [cell for row in table_rows for cell in row.cells]
    header = ["Model"]
    body = [[row.label] for row in table_rows]
    margins, items = ["95% margin"], ["Items"]
    for task in (cell.task for cell in table_rows[0].cells):
        computed = [cell for cell in everything if cell.task == task and cell.kind == "computed"]
        column_note = shared_note(cell.note for cell in computed)
        header += [column_name(task), "H14" if groups[0].paper == "BNC" else "H14 (BNC)"]
        for line, row in zip(body, table_rows, strict=True):
            cell = next((cell for cell in row.cells if cell.task == task), Cell("", task))
            line += [_ours(cell, column_note), fixed(cell.published)]
        margins += [_margin(computed), ""]
        items += [column_note or count_range(cell.used or 0 for cell in computed), ""]
    all_notes = [seeds_note(groups)]
    if groups[0].dim != rows.PAPERS_DIM:
        all_notes.append(f"Our models have {groups[0].dim:,} dimensions, and H14's have {rows.PAPERS_DIM}.")
    if any(cell.unknown_words for cell in table_rows[0].cells):
        all_notes.append("Some of the benchmarks' words are out of vocabulary, as the TSV file counts.")
    table = Table(
        f"{title}, trained on {groups[0].where}", header, [*body, margins, items], caption, [*all_notes, *notes]
    )
    counts = dict.fromkeys(["seeds", "items", "unknown_words", "dim", "used"], "Int64")
    write_tables(pd.DataFrame(map(asdict, everything)).astype(counts), [table], stem)


# Tables 3 and 4


class Comparison(NamedTuple):
    groups: list[Group]
    ratings: dict[str, Source]


def comparison(planner: Planner) -> Comparison:
    return Comparison(rows.our_rows(planner) + rows.added_word_vectors(planner), planner.data("phrases"))


def _row_label(group: Group) -> str:
    if group.is_ours and group.model == "cbsowm-best":
        return f"Best CBSOWM's semantic subspace, added, from {group.corpus}"
    return group.label


def _quoted_rows(source: str, files: dict[str, Source]) -> list[Row]:
    """The earlier systems that the paper quotes, and the agreement between the raters."""
    ratings = read_ratings(files["two_words"].path, files["three_words"].path)
    found: dict[str, Row] = {}
    for (model, task), value in published.quoted(source).items():
        if model == "human-agreement":
            rho = human_agreement(ratings[task.partition("-")[0]], task.endswith("averaged"))
            cell = Cell(model, task, rho, published=float(value), comparable=True, kind="ratings")
            found.setdefault(model, Row("Human agreement", [])).cells.append(cell)
        elif model not in variants():
            cell = Cell(model, task, published=float(value), kind="quoted")
            found.setdefault(model, Row(f"{model}, quoted", [])).cells.append(cell)
    return list(found.values())


def write_comparison(
    title: str, source: str, tasks: Sequence[str], needs: Comparison, stem: Path, notes: Sequence[str] = ()
) -> None:
    """Our models, and then the other rows of the paper's table `source`."""
    groups = needs.groups
    table_rows = [Row(_row_label(group), computed_cells(group, tasks)) for group in groups]
    table_rows += _quoted_rows(source, needs.ratings)
    in_paper = [group for group in groups if group.is_ours and (group.model, tasks[0]) in published.quoted(source)]
    scores = {column_name(task): {group.label: group.value(task) for group in in_paper} for task in tasks}
    caption = leaders(scores, "The highest scores of the paper's models")
    write_phrase_table(title, table_rows, groups, caption, stem, notes)


# Tables 5 and 6


class Contrast(NamedTuple):
    """The four composition functions as Tables 3 and 4 have them, and with one thing changed."""

    usual: list[Group]
    changed: list[Group]


def write_contrast(
    title: str,
    contrast: Contrast,
    ending: str,
    details: tuple[str, str],
    change: str,
    stem: Path,
    notes: Sequence[str] = (),
) -> None:
    """Two rows for each function, which `details` tell apart. `change` starts the caption."""
    tasks = rows.IN_TABLES_5_AND_6
    table_rows = []
    gains = []
    for usual, changed in zip(contrast.usual, contrast.changed, strict=True):
        table_rows.append(Row(f"{label(usual.model)}, {details[0]}", computed_cells(usual, tasks)))
        table_rows.append(Row(f"{label(changed.model)}, {details[1]}", computed_cells(changed, tasks, ending)))
        gains += [changed.value(task) - usual.value(task) for task in tasks]
    rising = [gain for gain in gains if gain > 0]
    caption = f"{change}, {len(rising)} of {len(gains)} scores rise, and the mean change is {np.mean(gains):+.3f}."
    write_phrase_table(title, table_rows, contrast.usual + contrast.changed, caption, stem, notes)
