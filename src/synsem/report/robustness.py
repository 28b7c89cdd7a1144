"""`results/robustness`: each main claim under each choice that its paper leaves open, one choice at a time."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from synsem.common.paths import PathLike
from synsem.report import claims_h14, claims_ms15
from synsem.report.claims import places, unit
from synsem.report.findings import listed
from synsem.report.forest import forest
from synsem.report.glossary import PAPERS
from synsem.report.layout import Grid, score_text, write_table
from synsem.report.seed_groups import Group
from synsem.report.verdicts import DEPENDS, Claim, Judged, adjusted_level, turns

Trial = dict[str, Any]  # the fields of a synsem.experiments.choices.Choice, and the cells that were trained under it


def _claims(trial: Trial) -> list[Claim]:
    groups = [(Group(cell["runs"], cell["tests"]), cell["point"]) for cell in trial["cells"]]
    usual, bagless = ([runs for runs, point in groups if bool(point) == other] for other in (False, True))
    if trial["paper"] == "MS15":
        return [claim.reproduced() for claim in claims_ms15.main_claims(usual, trial["accuracy"])]
    return [claim.reproduced() for claim in claims_h14.main_claims(usual, bagless)]


def _same_runs(usual: Claim, other: Claim) -> bool:
    """Whether a choice has no bearing on a claim, as the lexicon has none on CBOW."""
    assert usual.effect and other.effect
    (before,), (after,) = usual.effect.by_seed.values(), other.effect.by_seed.values()
    return all(first == second for first, second in zip(before, after, strict=False))


def _judge(trials: list[Trial]) -> Iterator[list[Judged]]:
    """For each main claim of a paper, its verdict under our own choices, which come first, and under the others."""
    by_claim = [
        [
            (trial, claim)
            for trial, claim in zip(trials, own, strict=True)
            if claim is own[0] or not _same_runs(own[0], claim)
        ]
        for own in zip(*map(_claims, trials), strict=True)
    ]
    level = adjusted_level([claim for tried in by_claim for _, claim in tried])
    for tried in by_claim:
        usual = tried[0][1]
        turning = [trial["choice"] for trial, claim in tried[1:] if turns(usual, claim, level)]
        overall = f"{DEPENDS} {listed(turning)}" if turning else usual.verdict(level)
        yield [
            {key: trial[key] for key in ("paper", "choice", "alternative")}
            | claim.judged(level)
            | {"claim": usual.text, "turns": trial["choice"] in turning}
            | {"depends_on": listed(turning), "overall": overall}
            for trial, claim in tried
        ]


def _cell(row: Judged) -> str:
    return ": ".join(filter(None, [row["verdict"], score_text(row["ours"], places=places(row), note=row["note"])]))


def _grid(paper: str, claims: list[list[Judged]], trials: list[Trial]) -> Grid:
    """A row for each choice, and a column for each claim."""
    body = []
    for trial in trials:
        rows = [next((row for row in own if row["choice"] == trial["choice"]), None) for own in claims]
        body.append([trial["alternative"], *(_cell(row) if row else "" for row in rows)])
    body.append(["Items", *(f"{own[0]['items']:,}" for own in claims)])
    found = [f"Claim {number} {own[0]['overall']}." for number, own in enumerate(claims, 1) if own[0]["depends_on"]]
    note = (
        f"A cell has the verdict and our effect, whose interval over seeds is at {100 * claims[0][0]['level']:.3g}%. "
        "It is empty where the choice does not touch the claim."
    ) + " All are measured on Table 1's models." * (paper == "MS15")
    header = ["Choice", *(f"{number}. {own[0]['claim']}" for number, own in enumerate(claims, 1))]
    caption = " ".join(found) or "No choice turns a verdict."
    return Grid(f"The main claims of {paper} under other choices", header, body, [note], len(header), caption)


def robustness(trials: list[Trial], pdf: PathLike, png: PathLike, **tables: PathLike) -> None:
    rows, grids, panels = [], [], []
    for paper in PAPERS:
        own = [trial for trial in trials if trial["paper"] == paper]
        grids.append(_grid(paper, claims := list(_judge(own)), own))
        for number, tried in enumerate(claims, 1):
            columns = "alternative", "ours", "adjusted_low", "adjusted_high", "turns"
            lines: list[Any] = [tuple(row[column] for column in columns) for row in tried]
            panels.append((f"{paper} {number}. {tried[0]['claim']} ({unit(tried[0])})", tried[0], lines))
            rows += tried
    write_table(pd.DataFrame(rows), grids, **tables)
    forest(panels, "It turns the verdict", pdf, png)
