"""MS15's Table 1, and the regression of its section 6.1."""

import itertools
import math
from typing import Any

import pandas as pd

from synsem.common.files import PathLike
from synsem.common.progress import log
from synsem.evaluation.tsv import write_frame
from synsem.report import glossary, published
from synsem.report.layout import Grid, fixed, score_text, span, write_table
from synsem.report.seed_groups import Group, Runs, group, seeds_note

_EXTRAS = ("accuracy_all", "accuracy_30k", "offsets", "equation12", "equation12_raw", "wordsim353")
_SHOWN = ("accuracy", "semantic", "syntactic", "accuracy_30k", "wordsim353")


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
        "note": "; ".join(f"{name}: {note}" for name in (*_SHOWN, *own) if (note := _note(runs, name))),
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


def _grid(groups: list[Group], questions: str | None) -> Grid:
    rows = [_row(runs, questions) for runs in groups]
    first, outside = rows[0], not groups[0].tokens
    own = [key for key in first if key.startswith(("analogy_", "similarity_"))]
    paper = f"MS15, {first['published_corpus']}" + ("" if first["comparable"] else " (reference)")
    header = ["Model", "Accuracy", "95% interval", "Answered" if outside else paper, "Semantic", "Syntactic"]
    header += ["30,000 words", "WordSim-353", *own]
    cells = [
        [
            published.display(row["model"]),
            runs.estimate("accuracy").text(interval=False),
            span(row["ci_low"], row["ci_high"], 1),
            f"{row['answered']:,}" if outside else fixed(row["published"]),
            *(score_text(row[key], note=_note(runs, key)) for key in (*_SHOWN[1:], *own)),
        ]
        for row, runs in zip(rows, groups, strict=True)
    ]
    caption = (
        f"The percentage of analogies that each model answers rightly. {glossary.ANALOGY} {glossary.KINDS} "
        f"WordSim-353 is a test of word similarity, scored by rho. {glossary.RHO} "
        "The column 30,000 words scores as word2vec does: questions and answers have only the commonest words."
    )
    if own:
        caption += " The last columns are your own tests: analogies in percent, and similarities as rho."
    if outside:
        caption += " Each model is scored only on the questions whose words it knows."
        notes = [seeds_note(groups), *_test_note(groups, questions)]
        return Grid("Table 1: outside vectors", header, cells, notes, caption=caption)
    notes = [
        f"Percent of the {first['answered']:,} questions, out of {first['questions']:,}, whose four words are "
        f"known. {seeds_note(groups)} Intervals resample word pairs.",
        *_test_note(groups, questions),
    ]
    passes = ", ".join(f"{published.display(row['model'])} {row['passes']}" for row in rows if row["passes"])
    notes += [f"Passes over the corpus: {passes}."] * bool(passes)
    if not first["comparable"]:
        notes.append("This is not the paper's corpus, so its figures are a reference, not a comparison.")
    notes += [
        f"The {row['lexicon']} lexicon splits {row['coverage_types']:.1f}% of distinct words and "
        f"{row['coverage_tokens']:.1f}% of tokens. {glossary.CONTROL}"
        for row in rows
        if row["lexicon"]
    ][:1]
    return Grid(f"Table 1: word analogies, trained on {groups[0].where}", header, cells, notes, caption=caption)


def table1(
    runs: Runs, tasks: list[str], questions: str | None, tsv: PathLike, md: PathLike, tex: PathLike, sections: PathLike
) -> None:
    groups = group(runs, *tasks)
    frame = pd.DataFrame(_row(runs, questions) for runs in groups).astype({"tokens": "Int64", "passes": "Int64"})
    grids = [_grid([runs for runs in groups if runs.corpus == name], questions) for name in frame["corpus"].unique()]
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
        numbers = [slope.text(interval=False), "< 0.001" if p < 0.001 else fixed(p, 3), span(slope.low, slope.high)]
        cells.append([own.label, kind, *numbers, f"{slope.used:,}"])
    note = (
        f"{seeds_note(groups)} MS15 reports a negative coefficient with p < 0.001 throughout. The p-value is the "
        "largest over seeds, and treats questions as independent, as the paper does. They share word pairs, so "
        "trust the interval, which allows for that. A row is blank where the regression has no finite fit."
    )
    caption = (
        f"How the chance of answering an analogy depends on its cosine. {glossary.COSINE} {glossary.COEFFICIENT} "
        f"{glossary.KINDS}"
    )
    header = ["Model", "Questions", "Coefficient", "p", "95% interval", "Answered"]
    title = f"Logistic regression of correctness on cosine, trained on {groups[0].where}"
    frame = pd.DataFrame(rows).astype({"tokens": "Int64"})
    write_table(frame, [Grid(title, header, cells, [note], labels=2, caption=caption)], **outputs)
