"""`results/claims`: whether each claim of the two papers reproduces, and whether it carries over."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.tsv import read_frame
from synsem.report import claims_h14, claims_ms15
from synsem.report.findings import listed
from synsem.report.layout import Grid, fixed, score_text, write_table
from synsem.report.seed_groups import Group, Runs, group
from synsem.report.verdicts import DEPENDS, MEANINGS, ONE_SEED, UNTESTED, Claim, Judged, adjusted_level

_TEXT = ("corpus", "note", "headline", "control", "seeds")


def read_judged(path: PathLike) -> pd.DataFrame:
    frame = read_frame(path, _TEXT)
    return frame.fillna(dict.fromkeys(frame.columns.intersection([*_TEXT, "depends_on"]), ""))


def _judge(paper: str, topics: dict[str, list[Claim]], main: Group, depends: dict[str, str]) -> Iterator[Judged]:
    """`depends` has, for some headlines, the choices that turn their verdicts."""
    everything = [claim for claims in topics.values() for claim in claims]
    level = adjusted_level([claim.reproduced() for claim in everything])
    carry_level = adjusted_level([claim.carried_over() for claim in everything])
    about = {"corpus": main.corpus, "tokens": main.tokens, "comparable": bool(main.first["paper"])}
    for topic, claim in ((title, one) for title, own in topics.items() for one in own):
        row, carried = claim.reproduced().judged(level), claim.carried_over().judged(carry_level)
        name, effect = claim.control or ("", None)
        control = claim._replace(effect=effect).reproduced().judged(level)
        noise = {UNTESTED: "", ONE_SEED: "not measured"}.get(row["verdict"], "measured")
        yield (
            {"paper": paper, "section": claim.section, "topic": topic, "published": claim.published}
            | row
            | ({"verdict": f"{DEPENDS} {depends[claim.headline]}"} if claim.headline in depends else {})
            | dict(zip(("ci_low", "ci_high"), claim.reproduced().interval(), strict=True))
            | {"carries_over": carried["verdict"], "carried_level": carry_level, **_effect("carried", carried)}
            | {"control": name, **_effect("control", control), "seed_noise": noise, **about}
        )


def _effect(name: str, row: Judged) -> Judged:
    return {f"{name}_effect": row["ours"], f"{name}_low": row["adjusted_low"], f"{name}_high": row["adjusted_high"]}


def unit(row: Judged) -> str:
    return row["measure"].rpartition(", ")[2]


def places(row: Judged) -> int:
    return (
        1 if row["measure"].endswith(("points", "percent")) else 2 if row["measure"].endswith(("norm", "ient")) else 3
    )


def cells(row: Judged, brief: bool = False) -> dict[str, str]:
    """A claim's two answers and their figures, as people read them, by column. If `brief`, with one interval."""

    def shown(name: str) -> str:
        low, high = (math.nan, math.nan) if brief else (row[f"{name}_low"], row[f"{name}_high"])
        return score_text(row[f"{name}_effect"], low, high, places(row))

    carried = row["carries_over"] + f": {shown('carried')}" * (not brief)
    return {
        "Reproduces?": row["verdict"],
        "Claimed": f"{unit(row)} {row['holds_if']}",
        "Ours": score_text(row["ours"], row["adjusted_low"], row["adjusted_high"], places(row), row["note"]),
        "Paper": fixed(row["published_effect"], places(row)),
        "Control": shown("control") and f"{row['control']}: {shown('control')}",
        "Carries over?": "" if math.isnan(row["carried_low"]) else carried,
    }


def tally(verdicts: Iterable[str]) -> str:
    """A sentence on how many claims have each verdict."""
    counts = Counter(f"{DEPENDS} a choice" if one.startswith(DEPENDS) else one for one in verdicts)
    ordered = [name for kind in (*MEANINGS, UNTESTED) for name in counts if name.startswith(kind)]
    return "The verdict is " + listed(f"“{name}” for {counts[name]}" for name in ordered) + "."


def _grid(paper: str, rows: list[Judged], main: Group) -> Grid:
    tested = [row for row in rows if row["verdict"] != UNTESTED]
    header = [name for name in cells(rows[0]) if name != "Control" or any(row["control"] for row in tested)]
    body = [
        [
            f"{row['claim']} ({row['section']})",
            *(cells(row, brief=True)[name] for name in header),
            f"{row['items'] or 0:,}",
        ]
        for row in tested
    ]
    caption = f"We can test {len(tested)} claims. {tally(row['verdict'] for row in tested)}"
    levels = [f"{100 * rows[0][name]:.3g}%" for name in ("level", "carried_level")]
    notes = [f"Intervals are at {levels[0]} for reproducing, and at {levels[1]} for carrying over."]
    if untested := [row["claim"] for row in rows if row["verdict"] == UNTESTED]:
        notes.append(f"Not tested on this corpus: {listed(untested, '; ')}.")
    body = [[*line[:-1], "" if line[-1] == "0" else line[-1]] for line in body]
    header = ["Claim (section)", *header, "Items"]
    return Grid(f"All the claims of {paper}, on {main.where}", header, body, notes, len(header) - 1, caption)


def claims(
    groups: dict[str, tuple[Runs, list[str]]],
    norms: PathLike,
    neighbours: PathLike,
    robustness: Iterable[PathLike] = (),
    **outputs: PathLike,
) -> None:
    """`robustness` is that result's TSV file, if the verdicts are to allow for it."""
    scored = {name: group(runs, *tasks) for name, (runs, tasks) in groups.items()}
    tables = read_frame(norms, ("by_seed",)), read_frame(neighbours, ("neighbour", "by_seed"))
    choices = [row for path in robustness for row in read_judged(path).to_dict("records")]
    depends = {row["headline"]: row["depends_on"] for row in choices if row["depends_on"]}
    rows, grids = [], []
    for paper, topics, main in (
        ("MS15", claims_ms15.claims(scored), scored["sweep"][0]),
        ("H14", claims_h14.claims(scored, *tables), scored["phrases"][0]),
    ):
        rows += (own := list(_judge(paper, topics, main, depends)))
        grids.append(_grid(paper, own, main))
    write_table(pd.DataFrame(rows).astype({"items": "Int64"}), grids, **outputs)
