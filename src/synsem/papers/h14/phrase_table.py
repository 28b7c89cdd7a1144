"""The layout of H14's Tables 3 to 6: a row for each model, and for each task our rho beside the paper's."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.papers import published
from synsem.papers.groups import Group, seeds_note
from synsem.papers.h14 import rows
from synsem.papers.render.tables import Table, count_range, fixed, shared_note, write_tables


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
    kind: str = "computed"  # or a control, or quoted from the paper, or worked out from the ratings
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
    group: Group | None = None  # unless it is quoted from the paper


def column_name(task: str) -> str:
    return task.replace("-averaged", " (averaged)")


def computed_cells(group: Group, tasks: Sequence[str], ending: str = "") -> list[Cell]:
    """`ending` follows the model's name, in a row whose model is trained in another way."""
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


def _margin(pairs: Sequence[tuple[Group, Group]], task: str) -> str:
    """The furthest that the interval of any pair's difference reaches from that difference."""
    differences = [first.effect(task) - second.effect(task) for first, second in pairs]
    reaches = [abs(end - difference.value) for difference in differences for end in difference.interval()]
    return fixed(max((reach for reach in reaches if not math.isnan(reach)), default=None))


def phrase_table(
    title: str, table_rows: list[Row], pairs: Sequence[tuple[Group, Group]], caption: str, notes: Sequence[str] = ()
) -> Table:
    """The rows of one corpus. `pairs` are the models that the table is meant to compare."""
    first = pairs[0][0]
    computed = [cell for row in table_rows for cell in row.cells if cell.kind == "computed"]
    header = ["Model"]
    body = [[row.label] for row in table_rows]
    margins, items = ["95% margin of a difference"], ["Items"]
    for task in (cell.task for cell in table_rows[0].cells):
        column = [cell for cell in computed if cell.task == task]
        column_note = shared_note(cell.note for cell in column)
        header += [column_name(task), "H14" if first.paper == "BNC" else "H14 (BNC)"]
        for line, row in zip(body, table_rows, strict=True):
            cell = next((cell for cell in row.cells if cell.task == task), Cell("", task))
            line += [_ours(cell, column_note), fixed(cell.published)]
        margins += [_margin(pairs, task), ""]
        items += [column_note or count_range(cell.used or 0 for cell in column), ""]
    all_notes = [seeds_note([row.group for row in table_rows if row.group])]
    if first.dim != rows.PAPERS_DIM:
        all_notes.append(f"Our models have {first.dim:,} dimensions, and H14's have {rows.PAPERS_DIM}.")
    if any(cell.unknown_words for cell in table_rows[0].cells):
        all_notes.append("Some of the benchmarks' words are out of vocabulary, as the TSV file counts.")
    return Table(f"{title}, trained on {first.where}", header, [*body, margins, items], caption, [*all_notes, *notes])


def write_phrase_tables(table_rows: list[Row], tables: list[Table], stem: Path) -> None:
    """A row that stands in several tables is written once."""
    frame = pd.DataFrame(asdict(cell) for row in table_rows for cell in row.cells).drop_duplicates()
    counts = dict.fromkeys(["seeds", "items", "unknown_words", "dim", "used"], "Int64")
    write_tables(frame.astype(counts), tables, stem)


# Tables 5 and 6


class Contrast(NamedTuple):
    """The four composition functions as Tables 3 and 4 have them, and with one thing changed."""

    usual: list[Group]
    changed: list[Group]


def write_contrasts(
    title: str,
    contrasts: Sequence[Contrast],
    ending: str,
    details: tuple[str, str],
    change: str,
    stem: Path,
    notes: Sequence[str] = (),
) -> None:
    """A table for each corpus, with two rows for each function. `details` tell them apart, and `change` is named."""
    tasks = rows.IN_TABLES_5_AND_6
    all_rows, tables = [], []
    for contrast in contrasts:
        pairs = list(zip(contrast.usual, contrast.changed, strict=True))
        table_rows = []
        for usual, changed in pairs:
            table_rows.append(Row(f"{usual.label}, {details[0]}", computed_cells(usual, tasks), usual))
            table_rows.append(Row(f"{changed.label}, {details[1]}", computed_cells(changed, tasks, ending), changed))
        gains = np.array([changed.value(task) - usual.value(task) for usual, changed in pairs for task in tasks])
        rising = (gains > 0).sum()
        caption = f"{change}, {rising} of {len(gains)} scores rise, and the mean change is {gains.mean():+.3f}."
        all_rows += table_rows
        tables.append(phrase_table(title, table_rows, pairs, caption, notes))
    write_phrase_tables(all_rows, tables, stem)
