"""`results/main-claims-*`: a paper's main claims, as a short table and a forest plot. Also the README's table."""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

from synsem.common.paths import PathLike
from synsem.io.files import write_text
from synsem.papers.artefact import PAPERS, Artefact
from synsem.papers.groups import corpus_label
from synsem.papers.planner import Planner
from synsem.papers.render.forest import Line, Panel, forest
from synsem.papers.render.tables import Table, markdown, markdown_grid, with_ending
from synsem.papers.summary.claims import TOO_FEW_SEEDS, ClaimRow, cells, columns, has_verdicts, read_claims, tally


class Needs(NamedTuple):
    paper: str
    claims: Path


def needs(paper: str, planner: Planner) -> Needs:
    return Needs(paper, planner.result("claims", ".tsv"))


def _main_rows(claims: PathLike, paper: str) -> list[ClaimRow]:
    return [row for row in read_claims(claims) if row.paper == paper and row.headline]


def _lines(row: ClaimRow) -> list[Line]:
    lines = [Line("these items", row.ours, row.adjusted_low, row.adjusted_high)]
    if not math.isnan(row.carried_effect):
        lines.append(Line("other items", row.carried_effect, row.carried_low, row.carried_high))
    if not math.isnan(row.control_effect):
        lines.append(Line(row.control, row.control_effect, row.control_low, row.control_high, marked=True))
    return lines


def _table(paper: str, rows: list[ClaimRow]) -> Table:
    first = rows[0]
    corpus = corpus_label(first.corpus, first.tokens)
    if not first.comparable:
        corpus += ", which is not the paper's corpus"
    seeds = "one seed" if first.seeds == "1" else f"{first.seeds} seeds"
    outcome = tally(row.verdict for row in rows) if has_verdicts(rows) else TOO_FEW_SEEDS
    shown = columns(rows)
    return Table(
        f"The main claims of {PAPERS[paper]} ({paper})",
        ["Claim", *shown],
        [[f"{number}. {row.headline}", *(cells(row)[name] for name in shown)] for number, row in enumerate(rows, 1)],
        caption=f"Trained on {corpus}, with {seeds}. {outcome}",
        notes=["Ours is the effect that we measured, and Claimed the range that the claim gives it."],
        text_columns=1 + len(shown),
    )


def build(needs: Needs, stem: Path) -> None:
    rows = _main_rows(needs.claims, needs.paper)
    write_text(with_ending(stem, ".md"), markdown(_table(needs.paper, rows)))
    panels = [Panel(f"{number}. {row.measure}", row, _lines(row)) for number, row in enumerate(rows, 1)]
    forest(panels, "A control", stem)


def name_of(paper: str) -> str:
    return f"main-claims-{paper.lower()}"


def artefacts() -> list[Artefact]:
    return [
        Artefact(name_of(paper), f"The main claims of {paper}", partial(needs, paper), build, (".md", ".pdf", ".png"))
        for paper in PAPERS
    ]


def readme_table(claims: PathLike) -> str:
    shown = ["Reproduces?", "Ours", "Paper"]
    body = [
        [f"{paper}: {row.headline}", *(cells(row)[name] for name in shown), row.carries_over]
        for paper in PAPERS
        for row in _main_rows(claims, paper)
    ]
    return markdown_grid(Table("", ["Claim", *shown, "Generalises?"], body, text_columns=5))
