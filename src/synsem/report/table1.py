"""MS15's Table 1, and the regression of its section 6.1."""

import itertools
import math
import statistics
from typing import Any

import pandas as pd

from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.tsv import write_frame
from synsem.report import published
from synsem.report.findings import listed
from synsem.report.layout import Grid, counts, fixed, score_text, shared, write_table
from synsem.report.seed_groups import Group, Runs, group, seeds_note

_EXTRAS = ("accuracy_all", "accuracy_30k", "offsets", "equation12", "equation12_raw", "wordsim353")
_SHOWN = {"semantic": "Semantic", "syntactic": "Syntactic", "accuracy_30k": "30,000 words", "wordsim353": "WordSim-353"}
_COUNTING = {
    "accuracy": "the questions with four known words",
    "accuracy_all": "all questions",
    "accuracy_30k": "only the 30,000 commonest words",
}


def _note(runs: Group, metric: str) -> str:
    return runs.estimate(metric).note if metric in runs else ""


def _row(runs: Group, questions: str | None) -> dict[str, Any]:
    main, coverage = runs.estimate("accuracy"), runs.facts.get("coverage", {})
    size = runs.first["paper"] or (published.nearest_size(runs.tokens) if runs.tokens else "")
    own = [metric for metric in runs.scores[0].index if metric.startswith(("analogy_", "similarity_"))]
    return {
        "model": runs.model,
        "corpus": runs.corpus,
        "tokens": runs.tokens,
        "accuracy": main.value,
        "semantic": runs.value("semantic"),
        "syntactic": runs.value("syntactic"),
        "answered": main.used,
        "questions": main.total,
        "published": published.figure("table1", runs.model, size),
        "published_corpus": size,
        "comparable": bool(runs.first["paper"]),
        "ci_low": main.low,
        "ci_high": main.high,
        "sd": main.sd,
        "seeds": len(runs.runs),
        "method": runs.facts["method"],
        **{metric: runs.value(metric) for metric in (*_EXTRAS, *own)},
        **{f"answered_{name}": runs.estimate(name).used for name in ("semantic", "syntactic")},
        "answered_30k": runs.estimate("accuracy_30k").used,
        "dim": runs.facts["dim"],
        "words": runs.facts["words"],
        "lexicon": runs.first["lexicon"],
        "coverage_types": coverage.get("types", math.nan),
        "coverage_tokens": coverage.get("tokens", math.nan),
        "path": runs.first["path"],
        "accuracy_held_out": runs.value("test"),
        "answered_held_out": runs.estimate("test").used,
        "analogies": questions or "google",
        "note": "; ".join(f"{name}: {note}" for name in ("accuracy", *_SHOWN, *own) if (note := _note(runs, name))),
        "passes": runs.facts.get("settings", {}).get("epochs"),
    } | ({"wordsim353": math.nan} if questions and not runs.facts["english"] else {})


def _test_note(groups: list[Group], questions: str | None) -> list[str]:
    """Say so if the questions are not the paper's, and warn if they are not in the models' language."""
    if questions:
        return [f"The questions are those of {questions}, and the paper's are Google's English ones."]
    if all(runs.facts["english"] for runs in groups):
        return []
    warning = (
        f"The vectors of {groups[0].corpus} do not seem to be English, but Table 1's questions are. "
        "Set the config key `questions` to analogies in their language."
    )
    log.warning(warning)
    return [f"Warning: {warning}"]


def _finding(rows: list[dict[str, Any]]) -> str:
    known = {row["model"]: row["accuracy"] for row in rows if not math.isnan(row["accuracy"])}
    best = max(
        (model for model in known if (model, "17M") in published.quoted("table1")), key=known.__getitem__, default=None
    )
    found = f" Of the paper's models, {published.display(best)} answers the most, {known[best]:.1f}%." if best else ""
    if "lexicon-only" in known:
        found += f" The lexicon only, with no training, answers {known['lexicon-only']:.1f}%."
    return f"The percentage of analogies answered rightly, and rho on word similarity.{found}"


def _counting(frame: pd.DataFrame) -> list[str]:
    """Which way of counting questions comes nearest to the paper, which does not say how it counts."""
    rows = frame.dropna(subset=["published", *_COUNTING])
    rows = rows[
        [published.near(size, tokens) for size, tokens in zip(rows["published_corpus"], rows["tokens"], strict=True)]
    ]
    if rows.empty or (rows["analogies"] != "google").any():
        return []
    gaps = rows[list(_COUNTING)].sub(rows["published"], axis=0).abs().mean().sort_values()
    ways = listed(f"{gap:.1f} with {_COUNTING[metric]}" for metric, gap in gaps.items())
    return [f"Over {len(rows)} of the paper's figures, our mean distance from them, in points, is {ways}."]


def _passes(rows: list[dict[str, Any]]) -> str:
    """How many passes the models made. Those that made the commonest number are not named."""
    trained = {published.display(row["model"]): row["passes"] for row in rows if row["passes"]}
    if not trained:
        return ""
    usual = statistics.mode(trained.values())
    others = [f"{passes} for {model}" for model, passes in trained.items() if passes != usual]
    return f"Passes: {'; '.join([*others, f'{usual} for the others' if others else str(usual)])}."


def _grid(groups: list[Group], questions: str | None) -> Grid:
    rows = [_row(runs, questions) for runs in groups]
    first, outside = rows[0], not groups[0].tokens
    shown = _SHOWN | {key: key for key in first if key.startswith(("analogy_", "similarity_"))}
    paper = f"MS15, {first['published_corpus']}" + ("" if first["comparable"] else " (reference)")
    header = ["Model", "Accuracy", "Answered" if outside else paper, *shown.values()]
    few = {key: shared(_note(runs, key) for runs in groups if key in runs) for key in ("accuracy", *shown)}

    def score(runs: Group, key: str, value: float, low: float = math.nan, high: float = math.nan) -> str:
        return score_text(value, low, high, 2 if "sim" in key else 1, "" if few[key] else _note(runs, key))

    cells = [
        [
            published.display(row["model"]),
            score(runs, "accuracy", row["accuracy"], row["ci_low"], row["ci_high"]),
            f"{row['answered']:,}" if outside else fixed(row["published"]),
            *(score(runs, key, row[key]) for key in shown),
        ]
        for row, runs in zip(rows, groups, strict=True)
    ]
    used = [note or counts(runs.estimate(key).used for runs in groups if key in runs) for key, note in few.items()]
    cells.append(["Items", used[0], "", *used[1:]])
    notes = [seeds_note(groups), *_test_note(groups, questions)]
    if outside:
        return Grid("Table 1: outside vectors", header, cells, notes, caption=_finding(rows))
    notes.append(_passes(rows))
    notes += [
        f"The {row['lexicon']} lexicon splits {row['coverage_types']:.1f}% of distinct words and "
        f"{row['coverage_tokens']:.1f}% of tokens."
        for row in rows
        if row["lexicon"]
    ][:1]
    return Grid(f"Table 1: word analogies, trained on {groups[0].where}", header, cells, notes, caption=_finding(rows))


def table1(
    runs: Runs, tasks: list[str], questions: str | None, tsv: PathLike, md: PathLike, tex: PathLike, sections: PathLike
) -> None:
    groups = group(runs, *tasks)
    frame = pd.DataFrame(_row(runs, questions) for runs in groups).astype({"tokens": "Int64", "passes": "Int64"})
    grids = [_grid([runs for runs in groups if runs.corpus == name], questions) for name in frame["corpus"].unique()]
    grids[-1] = grids[-1]._replace(notes=[*grids[-1].notes, *_counting(frame)])
    write_table(frame, grids, tsv, md, tex)
    by_section = [
        (runs.model, runs.corpus, runs.tokens, metric.removeprefix("section:"), score.value, score.used, score.total)
        for runs in groups
        for metric in runs.scores[0].index
        if metric.startswith("section:") and (score := runs.estimate(metric))
    ]
    columns = ["model", "corpus", "tokens", "section", "accuracy", "answered", "questions"]
    write_frame(pd.DataFrame(by_section, columns=columns).astype({"tokens": "Int64"}), sections)


def regression(runs: Runs, **outputs: PathLike) -> None:
    groups, rows, cells = group(runs, "regression"), [], []
    for own, kind in itertools.product(groups, ("all", "semantic", "syntactic")):
        slope, p = own.estimate(f"slope_{kind}"), float(own.column(f"slope_{kind}", "p").max())
        row = {"model": own.model, "corpus": own.corpus, "tokens": own.tokens, "questions": kind}
        row |= {"coefficient": slope.value, "p": p, "ci_low": slope.low, "ci_high": slope.high}
        rows.append(row | {"answered": slope.used, "zero_difference": slope.total - slope.used})
        controls = [own.estimate(name).text() * (kind == "all") for name in ("slope_controlled", "auc_added")]
        shown_p = "< 0.001" if p < 0.001 else fixed(p, 3)
        cells.append([own.label, kind, slope.text(), shown_p, *controls, f"{slope.used:,}"])
    controlled = [own.estimate("slope_controlled").high < 0 for own in groups]
    caption = (
        f"The coefficient is clearly negative in {sum(row['ci_high'] < 0 for row in rows)} of {len(rows)} rows. With "
        f"the control held fixed, it is so for {sum(controlled)} of {len(groups)} models."
    )
    note = (
        f"{seeds_note(groups)} The p-value is the largest over seeds, and takes questions as independent, as MS15 does."
    )
    header = ["Model", "Questions", "Coefficient", "p", "With the control", "AUC added to the control", "Items"]
    title = f"Logistic regression of correctness on cosine, trained on {groups[0].where}"
    frame = pd.DataFrame(rows).astype({"tokens": "Int64"})
    write_table(frame, [Grid(title, header, cells, [note], labels=2, caption=caption)], **outputs)
