"""`results/modern`: MS15's question, asked of public models and of ours."""

import math
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.files import read_json
from synsem.report import plots
from synsem.report.layout import Grid, fixed, score_text, write_table
from synsem.report.modern_scores import DROPPED, STARTS
from synsem.report.published import display
from synsem.report.seed_groups import Group, Runs, group, seeds_note

_CONTROLS = ("dropped", "whitened")
_PANELS = {
    "cosine_size": "Mean size of the cosine (0 is orthogonal)",
    "offsets": "Analogies correct, by offsets (%)",
    "noun_verb": "Noun-verb similarity (rho)",
    "pos": "POS induction (% of tokens)",
}
_LOOKS = {  # each kind of vectors in the figure: its label, colour and marker
    "whole": ("Whole vectors", "#000000", "o"),
    "control": ("The better control, with no lexicon", "#0072B2", "x"),
    "split": ("Split into two spaces", "#D55E00", "D"),
}


def _rows(runs: Group) -> list[dict[str, Any]]:
    """A model's scores. For MS15's two tasks, also the better control, and the split's lead over each rival."""
    facts, rows = read_json(Path(runs.first["scores"], "modern-facts.json")), []

    def add(vectors: str, name: str, **numbers: float) -> None:
        rows.append(runs.row(name) | {"vectors": vectors, "metric": name.partition(":")[2]} | numbers | facts)

    for name in runs.scores[0].index:
        add(name.partition(":")[0], name)
    for metric in ("noun_verb", "pos") if "whole:pos" in runs else ():
        add("control", control := max((f"{name}:{metric}" for name in _CONTROLS), key=runs.value))
        for vectors, rival in (("lead_over_whole", f"whole:{metric}"), ("lead_over_control", control)):
            lead = runs.effect(f"split:{metric}") - runs.effect(rival)
            low, high = lead.interval()
            add(vectors, rival, value=lead.value, ci_low=low, ci_high=high, sd=math.nan)
    return rows


def _cell(row: Any, places: int) -> str:
    """Only what is measured against a rival shows its interval."""
    is_gain = row.vectors.startswith("lead") or row.metric.endswith(("added", "controlled"))
    return score_text(row.value, row.ci_low, row.ci_high, places) if is_gain else fixed(row.value, places)


def _grid(frame: pd.DataFrame, title: str, columns: dict[str, str], places: int, caption: str, items: str) -> Grid:
    """Each column is given as vectors:metric. A model that has none of them gets no row."""
    cells = []
    for model, own in frame.groupby("model", sort=False):
        found = {f"{row.vectors}:{row.metric}": row for row in own.itertuples()}
        if any(rows := [found.get(name) for name in columns.values()]):
            used = next(row.used for row in rows if row)
            cells.append([display(model), f"{used:,}", *(_cell(row, places) if row else "" for row in rows)])
    return Grid(title, ["Model", items, *columns], cells, caption=caption)


def _finding(frame: pd.DataFrame, name: str, subject: str) -> str:
    """A sentence on which models have the interval of a gain, given as vectors:metric, above or below zero."""
    rows = frame[frame["vectors"] + ":" + frame["metric"] == name]
    above, below = rows["ci_low"] > 0, rows["ci_high"] < 0
    parts = [
        f"{verdict} for {'every model' if chosen.all() else ', '.join(map(display, rows['model'][chosen]))}"
        for verdict, chosen in {"a clear gain": above, "within noise": ~(above | below), "a clear loss": below}.items()
        if chosen.any()
    ]
    return f"{subject} is {'; '.join(parts)}."


def _task_grid(frame: pd.DataFrame, title: str, metric: str, places: int, about: str, items: str) -> Grid:
    kinds = ("whole", "control", "split", "lead_over_whole", "lead_over_control")
    columns = {kind.replace("_", " ").capitalize(): f"{kind}:{metric}" for kind in kinds}
    found = [
        _finding(frame, f"lead_over_whole:{metric}", "Against the whole vectors, the split"),
        _finding(frame, f"lead_over_control:{metric}", "Against the control, it"),
    ]
    return _grid(frame, f"{title}, before and after the split", columns, places, " ".join(found), items)._replace(
        notes=[about]
    )


def _grids(frame: pd.DataFrame, groups: list[Group], lexicon: str) -> list[Grid]:
    predictors = {"Mean cosine": "cosine", "Coefficient": "slope_all", "With the control": "slope_controlled"}
    predictors |= {"AUC, cosine": "auc_cosine", "AUC, control": "auc_control"}
    columns = {heading: f"whole:{metric}" for heading, metric in (predictors | {"AUC added": "auc_added"}).items()}
    added = _finding(frame, "whole:auc_added", "Adding orthogonality to the plain cosine of c and d, our control,")
    angles = _grid(frame, "Does orthogonality predict a right answer?", columns, 2, added, "Questions")
    terms = "The last column is what the cosine and its size, without the sign, add to the control's AUC."
    similarity = (
        f"Split is the semantic space that synsem decompose finds with the {lexicon} lexicon, or the one that CBSOWM "
        f"was trained with. The control needs no lexicon. It is the better of dropping the top {DROPPED} principal "
        "components and whitening."
    )
    pos = f"Split is the syntactic space. Each score is the mean over {STARTS} starts of the clustering."
    analogies = {"Whole": "whole:offsets", "Split": "split:offsets", "Split, equation 12": "split:equation12"}
    answered = "The percentage answered rightly, by offsets unless stated. Split has both spaces side by side."
    public = [
        f"{row.model} has {row.words:,} words in {row.dim} dimensions"
        + (f" (commit {row.commit[:7]})" if isinstance(row.commit, str) else "")
        for row in frame[frame["tokens"].isna()].drop_duplicates("model").itertuples()
    ]
    note = (
        f"{'; '.join(public)}. Our own models were trained on {groups[-1].where}. Each model is scored on the items "
        f"whose words it knows, so compare along a row, and not down a column. {seeds_note(groups)}"
    )
    return [
        angles._replace(notes=[terms, note]),
        _task_grid(frame, "Noun-verb similarity", "noun_verb", 2, similarity, "Pairs"),
        _task_grid(frame, "POS induction", "pos", 1, pos, "Tokens"),
        _grid(frame, "Analogies, before and after the split", analogies, 1, answered, "Questions"),
    ]


def _draw(frame: pd.DataFrame, note: str, *paths: PathLike) -> None:
    places = {model: place for place, model in enumerate(frame["model"].unique())}
    with matplotlib.rc_context(plots.RC):
        figure, panels = plots.panels(list(_PANELS.values()), height=0.7 + 0.32 * len(places))
        figure.set_figwidth(8)
        for number, (axes, metric) in enumerate(zip(panels, _PANELS, strict=True)):
            for shift, (vectors, (label, colour, marker)) in zip((-0.22, 0, 0.22), _LOOKS.items(), strict=True):
                if len(rows := frame[(frame["metric"] == metric) & (frame["vectors"] == vectors)]):
                    heights = rows["model"].map(places) + shift
                    axes.hlines(heights, rows["ci_low"], rows["ci_high"], colour, linewidth=0.8)
                    axes.plot(rows["value"], heights, marker, color=colour, markersize=4, label=label)
            axes.set_yticks(range(len(places)), ["" if number % 2 else display(model) for model in places])
            axes.set_ylim(len(places) - 0.5, -0.5)
        plots.finish(figure, note, *paths)


def modern(runs: Runs, lexicon: str, pdf: PathLike, png: PathLike, **tables: PathLike) -> None:
    groups = group(runs, "modern")
    frame = pd.DataFrame(row for own in groups for row in _rows(own)).astype({"tokens": "Int64"})
    frame = frame[["model", "vectors", *frame.columns.drop(["model", "vectors"])]]
    write_table(frame, _grids(frame, groups, lexicon), **tables)
    _draw(frame, f"Our own models were trained on {groups[-1].where}. Lines are 95% intervals.", pdf, png)
