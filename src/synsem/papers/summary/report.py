"""`results/report.html`: every result on one self-contained page."""

import base64
import io
import itertools
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

from synsem.apps.figures import figure_style
from synsem.io.files import read_json, write_text
from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group
from synsem.papers.h14 import rows as h14_rows
from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.papers.render.tables import with_ending
from synsem.papers.statistics.verdicts import ABSENT, DEPENDS, FAILS, HOLDS, NOISE, WEAKER
from synsem.papers.summary.contents import Page, contents, picture_markdown, terms_markdown
from synsem.papers.summary.substitutions import Substitution, substitutions
from synsem.pipeline.provenance import record_path
from synsem.pipeline.variants import label

_TEMPLATE = Path(__file__).with_name("report.html.jinja")
_COLOURS = {HOLDS: "holds", WEAKER: "weaker", ABSENT: "fails", FAILS: "fails", NOISE: "noise", DEPENDS: "weaker"}
_POINTS_PER_CURVE = 40


class Needs(NamedTuple):
    pages: list[Page]
    models: list[Group]  # whose loss curves it shows
    substitutions: list[Substitution]


def needs(declared: Sequence[Artefact], planner: Planner) -> Needs:
    models = [group for group in table1.needs(planner).groups if group.is_ours]
    models += [group for corpus in planner.pas_corpora for group in h14_rows.our_rows(planner, corpus)]
    return Needs(contents(declared, planner), models, substitutions(planner))


def _embedded(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


@figure_style
def _loss_curve(name: str, losses: list[float]) -> str:
    parts = np.array_split(losses, min(_POINTS_PER_CURVE, len(losses)))
    percent_done = 100 * np.arange(1, len(parts) + 1) / len(parts)
    figure = Figure((3, 2), layout="constrained")
    axes = figure.subplots()
    axes.plot(percent_done, [part.mean() for part in parts], ".-", color="k")
    axes.set(xlabel="Training done (%)", ylabel="Mean loss")
    axes.set_title(name, fontsize=8)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=130)
    return _embedded(png.getvalue())


def _model(group: Group) -> dict[str, str | None]:
    name = f"{label(group.model)}, {group.corpus}"
    losses = group.facts.losses
    return {"name": name, "path": group.path, "curve": _loss_curve(name, losses) if losses else None}


def _records(results: list[Path]) -> list[dict[str, Any]]:
    """The record of every job behind some results."""
    records = {}
    seen = set()
    waiting = list(map(str, results))
    while waiting:
        path = waiting.pop()
        if path in seen or not path.startswith("results/") or not record_path(path).exists():
            continue
        seen.add(path)
        record = read_json(record_path(path))
        records[record["outputs"][0]] = record
        waiting += record["inputs"]
    return list(records.values())


def _html(markdown: str) -> str:
    """Each cell names its column, so that a narrow screen can show a row as a list. Verdicts get their colour."""
    parser = MarkdownIt("js-default")  # this preset escapes any HTML in the text
    tokens = parser.parse(markdown)
    header: list[str] = []
    for token, inner in itertools.pairwise(tokens):
        if token.type == "thead_open":
            header = []
        elif token.type == "tr_open":
            columns = iter(header)
        elif token.type == "th_open":
            header.append("".join(child.content for child in inner.children or []))
        elif token.type == "td_open":
            column = next(columns)
            token.attrSet("data-column", column)
            colours = [colour for verdict, colour in _COLOURS.items() if inner.content.startswith(verdict)]
            if colours and column.endswith("?"):
                token.attrSet("class", colours[0])
    page = parser.renderer.render(tokens, parser.options, {})
    return page.replace("<table>", '<div class="scroll"><table>').replace("</table>", "</table></div>")


def build(needs: Needs, stem: Path) -> None:
    records = _records([passage.markdown for page in needs.pages for passage in page.passages])
    uses = pd.DataFrame([record["use"] for record in records], columns=["rule", "seconds", "peak_mb"])
    stages = uses.groupby("rule").agg(jobs=("seconds", "size"), seconds=("seconds", "sum"), peak=("peak_mb", "max"))
    template = jinja2.Template(_TEMPLATE.read_text(encoding="utf-8"), autoescape=True, undefined=jinja2.StrictUndefined)
    page = template.render(
        pages=needs.pages,
        text=lambda passage: _html(passage.text()),
        picture=lambda passage: _html(picture_markdown(passage, lambda path: _embedded(path.read_bytes()))),
        terms=_html(terms_markdown()),
        substitutions=needs.substitutions,
        models=list(map(_model, needs.models)),
        stages=stages.itertuples(),
        libraries=sorted({pair for record in records for pair in record["libraries"].items() if pair[1]}),
    )
    write_text(with_ending(stem, ".html"), page)


def artefact(declared: Sequence[Artefact]) -> Artefact:
    return Artefact("report", "Every result on one page", partial(needs, declared), build, endings=[".html"])
