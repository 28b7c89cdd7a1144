"""`results/scaling`: how the main results of both papers change with the size of the corpus."""

import math
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from synsem.apps.figures import add_legend_and_note, figure_style, hollow, line_style, panels, save_figure
from synsem.papers import published
from synsem.papers.artefact import TABLE_AND_FIGURE, Artefact
from synsem.papers.h14.rows import ADD_NL, BASELINE, WADD_NL
from synsem.papers.planner import Planner
from synsem.papers.render.tables import write_tables
from synsem.papers.studies.cell_tables import tables
from synsem.papers.studies.cells import Cell, metrics_of, tidy, usual_tasks
from synsem.pipeline.corpora import Corpus
from synsem.pipeline.schema import Config
from synsem.pipeline.variants import Variant, label, named

USUAL_CUTS = (2_000_000, 6_000_000, 17_000_000, 52_000_000)  # words
_PANELS = {  # each with its benchmark and metric
    ("analogy", "accuracy"): "All analogies",
    ("analogy", "semantic"): "Semantic analogies",
    ("phrases", "AN"): "Adjective-noun phrases",
    ("phrases", "VO"): "Verb-object phrases",
    ("phrases", "SVO-SVO-averaged"): "SVO-SVO, averaged",
    ("phrases", "SVO-V-averaged"): "SVO-V, averaged",
}


def _cuts(config: Config, corpus: Corpus) -> list[int | None]:
    """Starts of a corpus, and then all that the papers' tables read of it."""
    if config.scaling_words:
        return [*sorted(set(config.scaling_words))]
    cuts = [words for words in USUAL_CUTS if words < corpus.words / 2]
    if len(cuts) < 2:  # take a ninth and a third, to one significant figure
        cuts = [max(int(float(f"{corpus.words / share:.1g}")), 1) for share in (9, 3)]
    return [*cuts, corpus.entry.max_words]


def _cells(
    planner: Planner, variants: Sequence[Variant], corpus: Corpus, seeds: int, cuts: Sequence[int | None]
) -> list[Cell]:
    cells = []
    for words in cuts:
        point = {"max_words": words}
        groups = planner.train(variants, corpus, seeds, usual_tasks(corpus.kind != "text"), point)
        cells += [Cell(point, group) for group in groups]
    return cells


def needs(planner: Planner) -> list[Cell]:
    config = planner.config
    word_models = named(*config.models)
    pas_models = [*named(ADD_NL, WADD_NL, "pas-lblm"), BASELINE]
    largest = max(planner.word_corpora, key=lambda corpus: corpus.words)
    parsed = planner.pas_corpus
    cells = _cells(planner, word_models, largest, config.seeds_of_table1, _cuts(config, largest))
    cells += _cells(planner, pas_models, parsed, config.seeds, _cuts(config, parsed))
    for variants, usual, name in (
        (word_models, largest, config.longer_corpus),
        (pas_models, parsed, config.longer_parsed),
    ):
        if name:
            longer = planner.plan.corpora.other(usual, name)
            cells += _cells(planner, variants, longer, config.longer_seeds, [longer.entry.max_words])
    return cells


def _published_points(model: str, metric: str) -> dict[float, float]:
    """The paper's own scores for a model, by the size of the corpus."""
    if metric == "accuracy":
        return {words: published.figure("table1", model, size) for size, words in published.SIZES.items()}
    score = published.phrase_score(model, metric)
    return {} if math.isnan(score) else {published.BNC_WORDS: score}


def _draw_panel(axes: Axes, rows: pd.DataFrame, models: list[str]) -> None:
    for model, own in rows.groupby("model", sort=False):
        style = line_style(model, models.index(model))
        axes.plot(own["tokens"], own["value"], label=label(model), **style)
        axes.fill_between(own["tokens"], own["ci_low"], own["ci_high"], color=style["color"], alpha=0.1, linewidth=0)
        points = _published_points(model, own["metric"].iloc[0])
        axes.plot(list(points), list(points.values()), **hollow(style))
    axes.set(xscale="log", xlabel="Millions of words of training text")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter(lambda words, _: f"{words / 1e6:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())


@figure_style
def build(cells: list[Cell], stem: Path) -> None:
    frame = tidy(metrics_of(cells))
    write_tables(frame, tables("Scaling", cells), stem)
    by_metric = frame.groupby(["test", "metric"])
    figure, all_axes = panels(list(_PANELS.values()))
    for axes, key in zip(all_axes, _PANELS, strict=True):
        _draw_panel(axes, by_metric.get_group(key), list(frame["model"].unique()))
        axes.set_ylabel("% correct" if key[0] == "analogy" else "Spearman's rho")
    note = (
        f"Lines are our models, trained on the start of {', '.join(frame['trained_on'].unique())}, and bands "
        "are 95% intervals. Hollow markers are the papers' own results, on their own corpora."
    )
    add_legend_and_note(figure, note)
    save_figure(figure, stem)


ARTEFACT = Artefact("scaling", "Both papers' main models on more and more text", needs, build, TABLE_AND_FIGURE)
