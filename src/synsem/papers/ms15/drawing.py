"""What MS15's figures share: the curves over the cosine (Figures 3, 4 and 8), and those over the size (5 to 7)."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from synsem.apps.figures import add_legend_and_note, figure_style, hollow, lines_by_model, panels, save_figure
from synsem.evaluation.job import ANSWERS
from synsem.io.files import write_text
from synsem.io.tsv import read_frame
from synsem.papers.groups import Group
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import markdown_text, with_ending, write_numbers
from synsem.pipeline.variants import label

Draw = Callable[[Axes, pd.DataFrame], str]  # draws the numbers, and returns the note that goes below them


def _about(group: Group) -> dict[str, Any]:
    dim = group.dim or group.facts.dim
    return {"model": group.model, "corpus": group.corpus, "tokens": group.tokens, "seeds": group.seeds, "dim": dim}


def cosine_curves(groups: list[Group], curve: Callable[[list[pd.DataFrame]], pd.DataFrame]) -> pd.DataFrame:
    """A curve for each model, from the answers of all its seeds."""
    curves = []
    for group in groups:
        answers = [read_frame(folders["analogy"] / ANSWERS) for folders in group.folders]
        curves.append(curve(answers).assign(**_about(group)))
    frame = pd.concat(curves)
    return frame[["model", *frame.columns.drop("model")]]


def curves_with_questions(curves: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each model's curve by its label, unless it is empty."""
    return {label(model): rows for model, rows in curves.groupby("model", sort=False) if rows["questions"].sum()}


def mean_cosines(distributions: pd.DataFrame) -> str:
    means = [
        f"{np.average(rows['cosine'], weights=rows['questions']):.2f} for {model}"
        for model, rows in curves_with_questions(distributions).items()
    ]
    return f"The mean cosine is {listed(means)}." if means else ""


def scores_by_size(groups: list[Group], metric: str, data: str) -> pd.DataFrame:
    """`data` names the benchmark."""
    frame = pd.DataFrame(_about(group) | group.row(metric) | {"data": data} for group in groups)
    return frame.drop(columns="metric").sort_values("dim", kind="stable")


def largest_scores(scores: pd.DataFrame, places: int) -> str:
    size = scores["dim"].max()
    ranked = scores[scores["dim"] == size].dropna(subset="value").sort_values("value", ascending=False)
    texts = [f"{label(row.model)} {row.value:.{places}f}" for row in ranked.itertuples()]
    return f"At {size} dimensions, the scores are {listed(texts)}." if texts else ""


def draw_by_size(axes: Axes, scores: pd.DataFrame, measure: str, items: str) -> str:
    for rows, style in lines_by_model(scores):
        axes.plot(rows["dim"], rows["value"], **style)
        axes.fill_between(rows["dim"], rows["ci_low"], rows["ci_high"], color=style["color"], alpha=0.15, linewidth=0)
    if "published" in scores:
        source = "in MS15" if scores["comparable"].all() else "in MS15 (reference)"
        for rows, style in lines_by_model(scores.dropna(subset="published")):
            style["label"] += f" {source}"
            axes.plot(rows["dim"], rows["published"], **hollow(style))
    sizes = sorted(scores["dim"].unique())
    axes.set(xscale="log", xlabel="Total dimensions", ylabel=measure)
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    first = scores.iloc[0]
    noise = "items and seeds" if scores["seeds"].max() > 1 else "items; with one seed, seed noise is not measured"
    return (
        f"Benchmark: {first['data']}; {first['used']:,} of {first['total']:,} {items} have vectors. "
        f"Bands: 95% intervals over {noise}."
    )


def legend_label(group: Group) -> str:
    return label(group.model) if group.is_ours else f"{group.model} (outside vectors, {group.facts.dim} dimensions)"


def panel_title(groups: list[Group]) -> str:
    """What our own models were trained on. The legend describes any outside vectors."""
    ours = [group for group in groups if group.is_ours]
    parts = [ours[0].where]
    if len({group.dim for group in ours}) == 1:
        parts.append(f"{ours[0].dim} dimensions")
    parts.append("1 seed" if ours[0].seeds == 1 else f"{ours[0].seeds} seeds")
    title = ", ".join(parts)
    return title if len(ours) == len(groups) else f"Ours: {title}"


@figure_style
def write_figure(groups: list[Group], numbers: pd.DataFrame, draw: Draw, title: str, caption: str, stem: Path) -> None:
    """Write a figure's numbers, its picture, and its title and caption as Markdown."""
    write_numbers(numbers, stem)
    write_text(with_ending(stem, ".md"), f"### {title}\n\n{markdown_text(caption)}\n")
    figure, (axes,) = panels([panel_title(groups)], height=3.4)
    if numbers.empty:
        note = "No question has all four words in the vocabulary."
    else:
        labels = {group.model: legend_label(group) for group in groups}
        note = draw(axes, numbers.assign(label=numbers["model"].map(labels)))
    add_legend_and_note(figure, note)
    save_figure(figure, stem)
