"""`results/main-claims-*`: a paper's main claims, as a short table for each corpus and a forest plot."""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

from synsem.io.files import write_text
from synsem.papers.artefact import PAPERS, Artefact
from synsem.papers.groups import corpus_label
from synsem.papers.planner import Planner
from synsem.papers.render.forest import Line, Panel, forest, line_of
from synsem.papers.render.tables import Table, markdown, with_ending
from synsem.papers.statistics.verdicts import ABSENT, FAILS
from synsem.papers.summary.claims import (
    TOO_FEW_SEEDS,
    ClaimRow,
    by_corpus,
    cells,
    columns,
    has_verdicts,
    read_claims,
    tally,
)


class Needs(NamedTuple):
    paper: str
    claims: Path


def needs(paper: str, planner: Planner) -> Needs:
    return Needs(paper, planner.result("claims", ".tsv"))


def by_headline(rows: list[ClaimRow]) -> dict[str, list[ClaimRow]]:
    """Each main claim, with its row for each corpus on which it was measured."""
    groups: dict[str, list[ClaimRow]] = {}
    for row in rows:
        if row.headline:
            groups.setdefault(row.headline, []).append(row)
    return groups


def other_failures(rows: list[ClaimRow]) -> list[ClaimRow]:
    """The claims beside the main ones that the run speaks against."""
    return [row for row in rows if not row.headline and row.verdict in (FAILS, ABSENT)]


def _lines(rows: list[ClaimRow]) -> list[Line]:
    """One claim's effect on each corpus, and on the first also that on other items and that of any control."""
    first = rows[0]
    control = Line(first.control, first.control_effect, first.control_low, first.control_high, marked=True)
    other_items = Line("with other items", first.carried_effect, first.carried_low, first.carried_high)
    further = [line for line in (control, other_items) if not math.isnan(line.effect)]
    on_first, *on_others = (line_of(row.corpus, row) for row in rows)
    return [on_first, *further, *on_others]


def _table(all_rows: list[ClaimRow], numbers: dict[str, int]) -> Table:
    """The main claims among the rows of one corpus. `numbers` are by headline."""
    rows = [row for row in all_rows if row.headline]
    first = rows[0]
    corpus = corpus_label(first.corpus, first.tokens)
    if not first.comparable:
        corpus += ", which is not the paper's corpus"
    seeds = "one seed" if first.seeds == "1" else f"{first.seeds} seeds"
    outcome = tally(row.verdict for row in rows) if has_verdicts(rows) else TOO_FEW_SEEDS
    shown = columns(rows)
    notes = ["Ours is the effect that we measured, and Claimed the range that the claim gives it."]
    failures = [f"{row.claim} ({row.verdict})" for row in other_failures(all_rows)]
    if failures:
        notes.append(f"These other claims do not reproduce: {'; '.join(failures)}.")
    return Table(
        f"The main claims of {PAPERS[first.paper]} ({first.paper}), on {first.corpus}",
        ["Claim", *shown],
        [[f"{numbers[row.headline]}. {row.headline}", *(cells(row)[name] for name in shown)] for row in rows],
        caption=f"Trained on {corpus}, with {seeds}. {outcome}",
        notes=notes,
        text_columns=1 + len(shown),
    )


def build(needs: Needs, stem: Path) -> None:
    rows = [row for row in read_claims(needs.claims) if row.paper == needs.paper]
    main = by_headline(rows)
    numbers = {headline: number for number, headline in enumerate(main, 1)}
    tables = [_table(of_corpus, numbers) for of_corpus in by_corpus(rows)]
    write_text(with_ending(stem, ".md"), "\n".join(map(markdown, tables)))
    panels = [Panel(f"{numbers[headline]}. {own[0].measure}", own[0], _lines(own)) for headline, own in main.items()]
    forest(panels, "A control", stem)


def name_of(paper: str) -> str:
    return f"main-claims-{paper.lower()}"


def artefacts() -> list[Artefact]:
    return [
        Artefact(name_of(paper), f"The main claims of {paper}", partial(needs, paper), build, (".md", ".pdf", ".png"))
        for paper in PAPERS
    ]
