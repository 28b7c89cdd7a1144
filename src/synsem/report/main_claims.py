"""The main claims of a paper, as a short table and a forest plot, and those of both as the README's table."""

import math

from synsem.common.paths import PathLike
from synsem.io.files import write_text
from synsem.report.claims import cells, read_judged, tally
from synsem.report.forest import Line, forest
from synsem.report.glossary import PAPERS
from synsem.report.layout import Grid, markdown, markdown_table
from synsem.report.seed_groups import corpus_label
from synsem.report.verdicts import MEANINGS, ONE_SEED, Judged


def _main(claims: PathLike, paper: str) -> list[Judged]:
    frame = read_judged(claims)
    return frame[(frame["paper"] == paper) & (frame["headline"] != "")].to_dict("records")


def _lines(row: Judged) -> list[Line]:
    lines = [("these items", row["ours"], row["adjusted_low"], row["adjusted_high"], False)]
    for label, name in (("other items", "carried"), (row["control"], "control")):
        if not math.isnan(row[f"{name}_effect"]):
            lines.append((label, row[f"{name}_effect"], row[f"{name}_low"], row[f"{name}_high"], name == "control"))
    return lines


def main_claims(claims: PathLike, paper: str, md: PathLike, pdf: PathLike, png: PathLike) -> None:
    rows = _main(claims, paper)
    first, verdicts = rows[0], [row["verdict"] for row in rows]
    where = corpus_label(first["corpus"], first["tokens"]) + ", which is not the paper's corpus" * (
        not first["comparable"]
    )
    seeds = "one seed" if first["seeds"] == "1" else f"{first['seeds']} seeds"
    caption = f"Trained on {where}, with {seeds}. {tally(verdicts)}"
    header = [name for name in cells(first) if name != "Control" or any(row["control"] for row in rows)]
    body = [
        [f"{number}. {row['headline']}", *map(cells(row).__getitem__, header)] for number, row in enumerate(rows, 1)
    ]
    notes = [MEANINGS[ONE_SEED]] * (ONE_SEED in verdicts)
    title = f"The main claims of {PAPERS[paper]} ({paper})"
    write_text(md, markdown(Grid(title, ["Claim", *header], body, notes, 1 + len(header), caption)))
    panels = [(f"{number}. {row['measure']}", row, _lines(row)) for number, row in enumerate(rows, 1)]
    forest(panels, "A control", pdf, png)


def summary(claims: PathLike) -> str:
    """The README's table."""
    header = ["Reproduces?", "Ours", "Paper"]
    body = [
        [f"{paper}: {row['headline']}", *map(cells(row).__getitem__, header), row["carries_over"]]
        for paper in PAPERS
        for row in _main(claims, paper)
    ]
    return markdown_table(Grid("", ["Claim", *header, "Carries over?"], body, labels=5))
