"""MS15's Table 1: word analogies, for each model on each corpus. We add the untrained lexicon as a control."""

import math
import statistics
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from synsem.common.paths import bare_name
from synsem.common.progress import log
from synsem.papers import published
from synsem.papers.artefact import TABLE, Artefact, Claims
from synsem.papers.groups import Group, dimensions_note, seeds_note
from synsem.papers.ms15.gaps import SAME_POINTS, gap, lexicon_control
from synsem.papers.ms15.rows import CONTROL
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import (
    Table,
    count_range,
    fixed,
    score_text,
    shared_note,
    with_ending,
    write_numbers,
    write_tables,
)
from synsem.papers.statistics.verdicts import Claim, Measurement
from synsem.pipeline.plan import OWN
from synsem.pipeline.schema import TABLE1_ROWS, Config
from synsem.pipeline.variants import label, named, variants

# The models


class Needs(NamedTuple):
    groups: list[Group]
    questions: str | None  # the name of the user's analogies, if they replace Google's


def questions_name(config: Config) -> str | None:
    return bare_name(config.questions) if config.questions else None


def scored_on(planner: Planner, tasks: list[str]) -> list[Group]:
    """The table's rows, corpus by corpus, and then any outside vectors."""
    config = planner.config
    rows = named(*config.models, "cbsowm-best") if config.recipe == "best" else named(*config.models)
    groups = []
    for corpus in planner.word_corpora:
        groups += planner.train(rows, corpus, config.seeds_of_table1, tasks)
    return groups + planner.external(tasks)


def needs(planner: Planner) -> Needs:
    tasks = ["analogy", OWN] if planner.config.has_own_benchmarks else ["analogy"]
    return Needs(scored_on(planner, tasks), questions_name(planner.config))


# The numbers

_OTHER_METRICS = ("accuracy_all", "accuracy_30k", "offsets", "equation12", "equation12_raw", "wordsim353")
_HEADINGS = {
    "semantic": "Semantic",
    "syntactic": "Syntactic",
    "accuracy_30k": "30,000 words",
    "wordsim353": "WordSim-353",
}


# Some questions took part in choosing the best recipe. So its rows show these in place of the scores on all questions.
_HELD_OUT = {"accuracy": "test", "semantic": "test_semantic", "syntactic": "test_syntactic", "offsets": "test_offsets"}
_NEVER_TUNED_ON = ("test", "wordsim353")


def _is_tuned(group: Group) -> bool:
    return group.is_ours and variants()[group.model].recipe == "best"


def _reported(group: Group) -> Group:
    """The group, with only the scores on items that took no part in choosing its recipe."""
    if not _is_tuned(group):
        return group
    sources = _HELD_OUT | {metric: metric for metric in (*_NEVER_TUNED_ON, *_own_metrics(group))}
    return group.with_metrics(sources)


def _tuning_note(groups: list[Group]) -> str:
    tuned = [label(group.model) for group in groups if _is_tuned(group)]
    if not tuned:
        return ""
    return f"Scored only on the held-out questions, since the others took part in tuning: {'; '.join(tuned)}."


def _own_metrics(group: Group) -> list[str]:
    return [metric for metric in group.metrics if metric.startswith(("analogy_", "similarity_"))]


def _few_items(group: Group, metric: str) -> str:
    return group.estimate(metric).note if metric in group else ""


def _papers_column(group: Group) -> str:
    """The column of the paper's table that a row is set beside."""
    if group.tokens is None:
        return ""
    return group.paper or published.nearest_size(group.tokens)


def _numbers(group: Group, questions: str | None) -> dict[str, Any]:
    accuracy = group.estimate("accuracy")
    notes = {metric: _few_items(group, metric) for metric in ("accuracy", *_HEADINGS, *_own_metrics(group))}
    row = {
        "model": group.model,
        "corpus": group.corpus,
        "tokens": group.tokens,
        "accuracy": accuracy.value,
        "semantic": group.value("semantic"),
        "syntactic": group.value("syntactic"),
        "answered": accuracy.used,
        "questions": accuracy.total,
        "published": published.figure("table1", group.model, _papers_column(group)),
        "published_corpus": _papers_column(group),
        "comparable": group.paper is not None,
        "ci_low": accuracy.low,
        "ci_high": accuracy.high,
        "sd": accuracy.sd,
        "seeds": group.seeds,
        "method": group.facts.method,
        **{metric: group.value(metric) for metric in (*_OTHER_METRICS, *_own_metrics(group))},
        "answered_semantic": group.estimate("semantic").used,
        "answered_syntactic": group.estimate("syntactic").used,
        "answered_30k": group.estimate("accuracy_30k").used if "accuracy_30k" in group else 0,
        "dim": group.facts.dim,
        "words": group.facts.words,
        "lexicon": group.lexicon,
        "coverage_types": group.facts.coverage.get("types", math.nan),
        "coverage_tokens": group.facts.coverage.get("tokens", math.nan),
        "path": group.path,
        "accuracy_held_out": group.value("test"),
        "answered_held_out": group.estimate("test").used,
        "analogies": questions or "google",
        "note": "; ".join(f"{metric}: {note}" for metric, note in notes.items() if note),
        "passes": group.facts.epochs,
    }
    if questions and not group.facts.english:
        row["wordsim353"] = math.nan
    return row


def _by_section(groups: list[Group]) -> pd.DataFrame:
    rows = []
    for group in groups:
        for metric in group.metrics:
            if metric.startswith("section:"):
                score = group.estimate(metric)
                section = metric.removeprefix("section:")
                rows.append((group.model, group.corpus, group.tokens, section, score.value, score.used, score.total))
    return pd.DataFrame(rows, columns=["model", "corpus", "tokens", "section", "accuracy", "answered", "questions"])


# The layout

_WORD2VEC = ("cbow", "cbsow", "skipgram")  # those that need no lexicon
_WAYS_OF_COUNTING = {
    "accuracy": "the questions with four known words",
    "accuracy_all": "all questions",
    "accuracy_30k": "only the 30,000 most frequent words",
}


def _caption(groups: list[Group]) -> str:
    scores = {group.model: group.value("accuracy") for group in groups if not math.isnan(group.value("accuracy"))}
    in_paper = [model for model in scores if (model, "17M") in published.quoted("table1")]
    caption = "The percentage of analogies answered rightly, and rho on word similarity."
    if in_paper:
        best = max(in_paper, key=lambda model: scores[model])
        caption += f" Of the paper's models, {label(best)} answers the most, {scores[best]:.1f}%."
    if CONTROL in scores:
        caption += f" The lexicon only, with no training, answers {scores[CONTROL]:.1f}%."
    return caption


def _questions_note(groups: list[Group], questions: str | None) -> str:
    """Say so if the questions are not the paper's, and warn if they are not in the models' language."""
    if questions:
        return f"The questions are those of {questions}, and the paper's are Google's English ones."
    if all(group.facts.english for group in groups):
        return ""
    warning = (
        f"The vectors of {groups[0].corpus} do not seem to be English, but Table 1's questions are. "
        "Set the config key `questions` to analogies in their language."
    )
    log.warning(warning)
    return f"Warning: {warning}"


def _epochs_note(groups: list[Group]) -> str:
    """The models that had the most usual number of epochs are not named."""
    epochs = {label(group.model): group.facts.epochs for group in groups if group.facts.epochs}
    if not epochs:
        return ""
    usual = statistics.mode(epochs.values())
    unusual = [f"{count} for {model}" for model, count in epochs.items() if count != usual]
    return f"Epochs: {'; '.join(unusual)}; {usual} for the others." if unusual else f"Epochs: {usual}."


def _lexicon_note(groups: list[Group]) -> str:
    for group in groups:
        if group.lexicon:
            types, tokens = group.facts.coverage["types"], group.facts.coverage["tokens"]
            return f"The {group.lexicon} lexicon splits {types:.1f}% of distinct words and {tokens:.1f}% of tokens."
    return ""


def _counting_note(frame: pd.DataFrame) -> str:
    """How near each way of counting questions comes to the paper, which does not say how it counts.

    Only word2vec's models are judged. GloVe has a scorer of its own, and our lexicon is not the paper's.
    """
    rows = frame[frame["model"].isin(_WORD2VEC)].dropna(subset=["published", *_WAYS_OF_COUNTING])
    rows = rows.loc[[published.near(row.published_corpus, row.tokens) for row in rows.itertuples()]]
    if rows.empty or (rows["analogies"] != "google").any():
        return ""
    distances = rows[list(_WAYS_OF_COUNTING)].sub(rows["published"], axis=0).abs().mean().sort_values()
    ways = listed(f"{distance:.1f} with {_WAYS_OF_COUNTING[metric]}" for metric, distance in distances.items())
    models = listed(map(label, rows["model"].unique()))
    return f"Over the paper's {len(rows)} figures for {models}, our mean distance from them, in points, is {ways}."


def _scaling_note(groups: list[Group]) -> str:
    scaled = [group for group in groups if group.facts.method == "equation12"]
    unscaled = listed(f"{label(group.model)} answers {group.value('equation12_raw'):.1f}%" for group in scaled)
    return f"In equation 12, we scale each subspace to length 1. Without that, {unscaled}." if scaled else ""


def _table(groups: list[Group], questions: str | None) -> Table:
    """The rows of one corpus, or the outside vectors."""
    first = groups[0]
    headings = _HEADINGS | {metric: metric for metric in _own_metrics(first)}
    column_notes = {
        metric: shared_note(_few_items(group, metric) for group in groups if metric in group)
        for metric in ("accuracy", *headings)
    }

    def cells(group: Group) -> list[str]:
        row = _numbers(group, questions)
        notes = {metric: "" if shared else _few_items(group, metric) for metric, shared in column_notes.items()}
        line = [label(group.model), score_text(row["accuracy"], row["ci_low"], row["ci_high"], 1, notes["accuracy"])]
        line.append(fixed(row["published"]) if group.is_ours else f"{row['answered']:,}")
        for metric in headings:
            is_rho = metric == "wordsim353" or metric.startswith("similarity_")
            line.append(score_text(row[metric], places=2 if is_rho else 1, note=notes[metric]))
        return line

    accuracy_items, *other_items = (
        note or count_range(group.estimate(metric).used for group in groups if metric in group)
        for metric, note in column_notes.items()
    )
    body = [*map(cells, groups), ["Items", accuracy_items, "", *other_items]]
    notes = [seeds_note(groups), _questions_note(groups, questions)]
    if first.is_ours:
        title = f"Table 1: word analogies, trained on {first.where}"
        beside = f"MS15, {_papers_column(first)}" if first.paper else f"MS15, {_papers_column(first)} (reference)"
        notes += [dimensions_note(groups), _epochs_note(groups), _lexicon_note(groups)]
        notes += [_scaling_note(groups), _tuning_note(groups)]
    else:
        title = "Table 1: outside vectors"
        beside = "Answered"
    return Table(title, ["Model", "Accuracy", beside, *headings.values()], body, _caption(groups), notes)


def build(needs: Needs, stem: Path) -> None:
    groups = [_reported(group) for group in needs.groups]
    frame = pd.DataFrame(_numbers(group, needs.questions) for group in groups).astype({"passes": "Int64"})
    tables = [
        _table([group for group in groups if group.corpus == corpus], needs.questions)
        for corpus in frame["corpus"].unique()
    ]
    tables[-1].notes = [*tables[-1].notes, _counting_note(frame)]
    write_tables(frame, tables, stem)
    write_numbers(_by_section(groups), with_ending(stem, "-sections"))


# The claims

Column = list[Group]  # the models of one corpus

_LEADS = (
    ("cbsow", "cbow"),
    ("cbom", "cbow"),
    ("cbom", "cbsow"),
    ("cbsowm", "cbsow"),
    ("cbsowm", "skipgram"),
    ("cbsowm", "cbom"),
)
_HEADLINES = {
    ("cbom", "cbow"): "Stems and suffixes (CBOM) solve more analogies than CBOW.",
    ("cbsowm", "skipgram"): "Word order, stems and suffixes together (CBSOWM) solve more analogies than skip-gram.",
    ("cbsowm", "cbom"): "Word order adds to stems and suffixes: CBSOWM solves more analogies than CBOM.",
}


def papers_models(planner: Planner) -> list[Column]:
    """The claims need all the paper's rows, whichever the config shows."""
    seeds = planner.config.seeds_of_table1
    return [planner.train(named(*TABLE1_ROWS), corpus, seeds, ["analogy"]) for corpus in planner.word_corpora]


def _tokens(column: Column) -> int:
    return column[0].tokens or 1


def _size(column: Column) -> str:
    return published.nearest_size(_tokens(column))


def _beats(column: Column | None, first: str, second: str) -> Claim:
    """A lead in one column. With no corpus of ours to test it on, it is that of the paper's largest."""
    if column:
        size, corpus = _size(column), column[0].corpus
        measured = gap(column, "accuracy", first, second, "points")
    else:
        size, corpus = "1.6B", "1.6B words"
        measured = Measurement("needs that size", "points", None)
    winner, loser = published.figure("table1", first, size), published.figure("table1", second, size)
    return Claim(
        f"{label(first)} beats {label(second)} in Table 1, on {corpus}",
        replace(measured, published_effect=winner - loser, published_scores=(winner, loser)),
        section="6.2",
        published=f"{winner:.2f} against {loser:.2f} ({size})",
        control=lexicon_control(column or [], "accuracy", first, second),
        corpus=column[0].corpus if column else "",
    )


def main_leads(column: Column) -> list[Claim]:
    return [replace(_beats(column, *pair), headline=headline) for pair, headline in _HEADLINES.items()]


def leads(columns: list[Column]) -> list[Claim]:
    """In the paper, GloVe leads on the largest corpus."""
    claims = []
    for column in columns:
        against_glove = ("glove", "cbsowm") if _size(column) == "1.6B" else ("cbsowm", "glove")
        for pair in (*_LEADS, against_glove):
            claims.append(replace(_beats(column, *pair), headline=_HEADLINES.get(pair, "")))
    if "1.6B" not in map(_size, columns):
        claims.append(_beats(None, "glove", "cbsowm"))
    return claims


def _change_in_lead(columns: list[Column], first: str, second: str) -> Measurement:
    measured = Measurement("the lead on the largest corpus minus that on the smallest", "points", None)
    smallest, largest = min(columns, key=_tokens), max(columns, key=_tokens)
    before, after = _beats(smallest, first, second).measured, _beats(largest, first, second).measured
    if _size(smallest) == _size(largest) or not (before.effect and after.effect):
        return measured
    in_paper = after.published_effect - before.published_effect
    return replace(measured, effect=after.effect - before.effect, published_effect=in_paper)


def with_more_text(columns: list[Column]) -> list[Claim]:
    def claim(first: str, second: str, change: str, above: float, below: float) -> Claim:
        text = f"{label(first)}'s lead over {label(second)} {change} with more text"
        largest = max(columns, key=_tokens)[0].corpus
        return Claim(text, _change_in_lead(columns, first, second), "6.2", "Table 1", above, below, corpus=largest)

    return [
        claim("cbom", "cbsow", "shrinks", above=-math.inf, below=0.0),
        claim("cbsow", "cbow", "stays or grows", above=-SAME_POINTS, below=math.inf),
        claim("cbsowm", "glove", "shrinks", above=-math.inf, below=0.0),
    ]


ARTEFACT = Artefact(
    "table1",
    "Table 1: word analogies, in percent, with an untrained control",
    needs,
    build,
    endings=(*TABLE, "-sections.tsv"),
    paper="MS15",
    place=8,
    claims=[
        Claims("the combined model answers the most analogies", papers_models, leads),
        Claims("with more text, morphology matters less and word order no less", papers_models, with_more_text),
    ],
)
