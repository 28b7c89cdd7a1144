"""`results/modern`: MS15's question, asked of public models and of ours."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from synsem.apps.figures import add_legend_and_note, figure_style, panels, save_figure
from synsem.apps.split_scores import DROPPED, STARTS
from synsem.common.paths import bare_name
from synsem.papers.artefact import TABLE_AND_FIGURE, Artefact
from synsem.papers.groups import Group, dimensions_note, seeds_note
from synsem.papers.ms15.rows import ORIGINALS
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, fixed, score_text, write_tables
from synsem.pipeline.config import read_preset
from synsem.pipeline.plan import SPLIT
from synsem.pipeline.schema import Config
from synsem.pipeline.variants import label, named

_CONTROLS = ("dropped", "whitened")
_PANELS = {
    "cosine_size": "Mean absolute cosine (0 is orthogonal)",
    "offsets": "Analogies correct, by offsets (%)",
    "noun_verb": "Noun-verb similarity (rho)",
    "pos": "POS induction (% of tokens)",
}
_LOOKS = {  # each kind of vectors in the figure: its label, colour and marker
    "whole": ("Whole vectors", "#000000", "o"),
    "control": ("The better control, with no lexicon", "#0072B2", "x"),
    "split": ("Split into two subspaces", "#D55E00", "D"),
}


class Needs(NamedTuple):
    groups: list[Group]
    lexicon: str  # its kind


def _public_models(config: Config) -> dict[str, str]:
    """The models under `modern`, or else those of our own results. A list is named by last parts, if these differ."""
    given = config.modern or read_preset("open")["modern"]
    if isinstance(given, dict):
        return given
    by_name = {bare_name(path): path for path in given}
    return by_name if len(by_name) == len(given) else {path: path for path in given}


def needs(planner: Planner) -> Needs:
    config = planner.config
    groups = planner.outside("modern", _public_models(config), [SPLIT])
    seeds = config.at_most_side_seeds(config.seeds_of_table1)
    groups += planner.train(named(*ORIGINALS, "cbsowm"), planner.main_corpus, seeds, [SPLIT])
    return Needs(groups, planner.main_lexicon().lexicon.kind)


def _numbers(group: Group) -> list[dict[str, Any]]:
    """A model's scores. For MS15's two tasks, also the better control, and the split's lead over each rival."""
    facts = {"commit": group.facts.commit, "dim": group.facts.dim, "words": group.facts.words}

    def row(vectors: str, name: str) -> dict[str, Any]:
        return group.row(name) | {"vectors": vectors, "metric": name.partition(":")[2]} | facts

    rows = [row(name.partition(":")[0], name) for name in group.metrics]
    if "whole:pos" not in group:  # it was trained with two subspaces
        return rows
    for metric in ("noun_verb", "pos"):
        control = max((f"{name}:{metric}" for name in _CONTROLS), key=group.value)
        rows.append(row("control", control))
        for vectors, rival in (("lead_over_whole", f"whole:{metric}"), ("lead_over_control", control)):
            lead = group.effect(f"split:{metric}") - group.effect(rival)
            low, high = lead.interval()
            rows.append(row(vectors, rival) | {"value": lead.value, "ci_low": low, "ci_high": high, "sd": math.nan})
    return rows


def _cell(row: Any, places: int) -> str:
    """Only what is measured against a rival shows its interval."""
    is_gain = row.vectors.startswith("lead") or row.metric in ("auc_added", "slope_controlled")
    return score_text(row.value, row.ci_low, row.ci_high, places) if is_gain else fixed(row.value, places)


def _body(frame: pd.DataFrame, columns: dict[str, str], places: int) -> list[list[str]]:
    """Each column is given as vectors:metric. A model that has none of them gets no row."""
    body = []
    for model, own in frame.groupby("model", sort=False):
        by_name = {f"{row.vectors}:{row.metric}": row for row in own.itertuples()}
        scores = [by_name.get(name) for name in columns.values()]
        if any(scores):
            items = next(score.used for score in scores if score)
            body.append([label(model), f"{items:,}", *(_cell(score, places) if score else "" for score in scores)])
    return body


def _finding(frame: pd.DataFrame, name: str, subject: str) -> str:
    """A sentence on which models have the interval of a gain, given as vectors:metric, above or below zero."""
    rows = frame[frame["vectors"] + ":" + frame["metric"] == name]
    above = rows["ci_low"] > 0
    below = rows["ci_high"] < 0
    parts = []
    for verdict, chosen in {"a clear gain": above, "within noise": ~(above | below), "a clear loss": below}.items():
        if chosen.any():
            models = "every model" if chosen.all() else ", ".join(map(label, rows["model"][chosen]))
            parts.append(f"{verdict} for {models}")
    return f"{subject} is {'; '.join(parts)}."


def _about_the_models(groups: list[Group]) -> str:
    public = []
    for group in groups:
        if not group.is_ours:
            commit = f" (commit {group.facts.commit[:7]})" if group.facts.commit else ""
            public.append(f"{group.model} has {group.facts.words:,} words in {group.facts.dim} dimensions{commit}")
    return (
        f"{'; '.join(public)}. Of a language model, we use only the input embeddings. {dimensions_note(groups)} "
        f"They were trained on {groups[-1].where}. Each model is scored on the items whose words it knows, so compare "
        f"along a row, and not down a column. {seeds_note(groups)}"
    )


def _orthogonality_table(frame: pd.DataFrame, groups: list[Group]) -> Table:
    columns = {
        "Mean cosine": "whole:cosine",
        "Coefficient": "whole:slope_all",
        "With the control": "whole:slope_controlled",
        "AUC, cosine": "whole:auc_cosine",
        "AUC, control": "whole:auc_control",
        "AUC added": "whole:auc_added",
    }
    return Table(
        "Does orthogonality predict a right answer?",
        ["Model", "Questions", *columns],
        _body(frame, columns, places=2),
        _finding(frame, "whole:auc_added", "Adding orthogonality to the plain cosine of c and d, our control,"),
        [
            "The last column is what the cosine and its absolute value add to the control's AUC.",
            _about_the_models(groups),
        ],
    )


def _task_table(frame: pd.DataFrame, title: str, metric: str, places: int, items: str, note: str) -> Table:
    kinds = ("whole", "control", "split", "lead_over_whole", "lead_over_control")
    columns = {kind.replace("_", " ").capitalize(): f"{kind}:{metric}" for kind in kinds}
    against_whole = _finding(frame, f"lead_over_whole:{metric}", "Against the whole vectors, the split")
    against_control = _finding(frame, f"lead_over_control:{metric}", "Against the control, it")
    return Table(
        f"{title}, before and after the split",
        ["Model", items, *columns],
        _body(frame, columns, places),
        f"{against_whole} {against_control}",
        [note],
    )


def _analogy_table(frame: pd.DataFrame) -> Table:
    columns = {"Whole": "whole:offsets", "Split": "split:offsets", "Split, equation 12": "split:equation12"}
    return Table(
        "Analogies, before and after the split",
        ["Model", "Questions", *columns],
        _body(frame, columns, places=1),
        "The percentage answered rightly, by offsets unless stated. Split has both subspaces side by side.",
    )


@figure_style
def _draw(frame: pd.DataFrame, note: str, stem: Path) -> None:
    places = {model: place for place, model in enumerate(frame["model"].unique())}
    figure, all_axes = panels(list(_PANELS.values()), height=0.7 + 0.32 * len(places))
    figure.set_figwidth(8)
    for number, (axes, metric) in enumerate(zip(all_axes, _PANELS, strict=True)):
        for shift, (vectors, (name, colour, marker)) in zip((-0.22, 0, 0.22), _LOOKS.items(), strict=True):
            rows = frame[(frame["metric"] == metric) & (frame["vectors"] == vectors)]
            if len(rows):
                heights = rows["model"].map(places) + shift
                axes.hlines(heights, rows["ci_low"], rows["ci_high"], colour, linewidth=0.8)
                axes.plot(rows["value"], heights, marker, color=colour, markersize=4, label=name)
        on_the_left = number % 2 == 0
        axes.set_yticks(range(len(places)), [label(model) if on_the_left else "" for model in places])
        axes.set_ylim(len(places) - 0.5, -0.5)
    add_legend_and_note(figure, note)
    save_figure(figure, stem)


def build(needs: Needs, stem: Path) -> None:
    groups = needs.groups
    frame = pd.DataFrame(row for group in groups for row in _numbers(group))
    frame = frame[["model", "vectors", *frame.columns.drop(["model", "vectors"])]]
    similarity_note = (
        f"Split is the semantic subspace that synsem decompose finds with the {needs.lexicon} lexicon, or the one that "
        f"CBSOWM was trained with. The control needs no lexicon. It is the better of dropping the top {DROPPED} "
        "principal components and whitening."
    )
    pos_note = f"Split is the syntactic subspace. Each score is the mean over {STARTS} starts of the clustering."
    tables = [
        _orthogonality_table(frame, groups),
        _task_table(frame, "Noun-verb similarity", "noun_verb", 2, "Pairs", similarity_note),
        _task_table(frame, "POS induction", "pos", 1, "Tokens", pos_note),
        _analogy_table(frame),
    ]
    write_tables(frame, tables, stem)
    _draw(frame, f"Our own models were trained on {groups[-1].where}. Lines are 95% intervals.", stem)


ARTEFACT = Artefact("modern", "MS15's question, asked of public models and of ours", needs, build, TABLE_AND_FIGURE)
