"""What Tables 3 and 4 share: every model of ours and of the paper, on each corpus."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from synsem.evaluation.phrases import VERBS, human_agreement, read_ratings
from synsem.papers import published
from synsem.papers.groups import Group
from synsem.papers.h14 import rows
from synsem.papers.h14.phrase_table import Cell, Row, column_name, computed_cells, phrase_table, write_phrase_tables
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import leaders
from synsem.pipeline.provenance import Source
from synsem.pipeline.variants import variants

# These follow a model's name in the TSV file.
_BY_ROLE = "-by-role"
_VERBS_ALONE = "-verbs-alone"
_ROLE_NOTE = (
    "Negatives are drawn from the whole corpus, as section 3.2.2 says, or by role, as the first author's later program "
    "draws them."
)


class Block(NamedTuple):
    """The models of one corpus."""

    groups: list[Group]
    by_role: list[Group]
    added: list[Group]  # word vectors that are composed by addition


class Comparison(NamedTuple):
    blocks: list[Block]
    ratings: dict[str, Source]


def comparison(planner: Planner) -> Comparison:
    blocks = [
        Block(
            groups=rows.our_rows(planner, corpus),
            by_role=rows.trained(planner, corpus, rows.PAS_MODELS, rows.TABLE_TASKS, rows.BY_ROLE),
            added=rows.added_word_vectors(planner, corpus) + planner.external(rows.TABLE_TASKS),
        )
        for corpus in planner.pas_corpora
    ]
    return Comparison(blocks, planner.data("phrases"))


def _our_rows(block: Block, tasks: Sequence[str]) -> list[Row]:
    table_rows = [Row(group.label, computed_cells(group, tasks), group) for group in block.groups]
    for group in block.by_role:
        table_rows.append(Row(f"{group.label}, {rows.BY_ROLE_LABEL}", computed_cells(group, tasks, _BY_ROLE), group))
    for group in block.added:
        label = f"Best CBSOWM's semantic subspace, added, from {group.corpus}" if group.is_ours else group.label
        table_rows.append(Row(label, computed_cells(group, tasks), group))
    return table_rows


def _control_row(group: Group, tasks: Sequence[str]) -> Row:
    """The verbs alone have one score, whether the column compares a clause with a clause or with a verb."""
    metrics = [f"{VERBS}-averaged" if task.endswith("-averaged") else VERBS for task in tasks]
    cells = computed_cells(group, metrics, _VERBS_ALONE)
    in_columns = [replace(cell, task=task, kind="control") for cell, task in zip(cells, tasks, strict=True)]
    return Row(f"Control: the verbs of {group.label}", in_columns, group)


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
    title: str,
    source: str,
    tasks: Sequence[str],
    needs: Comparison,
    stem: Path,
    notes: Sequence[str] = (),
    controls: Sequence[str] = (),
) -> None:
    """Our models, the verbs of those named in `controls`, and then the other rows of the paper's table `source`."""
    quoted_rows = _quoted_rows(source, needs.ratings)
    all_rows, tables = [], []
    for block in needs.blocks:
        table_rows = _our_rows(block, tasks)
        table_rows += [_control_row(group, tasks) for group in block.groups if group.model in controls]
        table_rows += quoted_rows
        in_paper = [group for group in block.groups if (group.model, tasks[0]) in published.quoted(source)]
        scores = {column_name(task): {group.label: group.value(task) for group in in_paper} for task in tasks}
        caption = leaders(scores, "Among the paper's models, trained as it states, the highest means")
        pairs = list(itertools.combinations(in_paper, 2))
        all_rows += table_rows
        tables.append(phrase_table(title, table_rows, pairs, caption, [_ROLE_NOTE, *notes]))
    write_phrase_tables(all_rows, tables, stem)
