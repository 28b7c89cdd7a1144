"""`results/report.html`: every result on one self-contained page."""

import base64
import io
import itertools
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
import numpy as np
import pandas as pd
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

from synsem.common.files import PathLike, read_json, write_text
from synsem.common.records import record_path
from synsem.report.pages import Further, sections
from synsem.report.plots import RC
from synsem.report.published import display
from synsem.report.seed_groups import Runs
from synsem.report.verdicts import FAILS, HOLDS, NOISE, WEAKER

_PAPERS = {
    "MS15 corpus": "17M, 120M and 1.6B words of Wikipedia",
    "Lexicon": "CELEX",
    "Analogies": "Google's",
    "Noun-verb ratings": "Mitchell 2013",
    "Treebank": "the Penn Treebank",
    "H14 corpus": "the BNC",
    "Parser": "Enju",
}
_COLOURS = {HOLDS: "holds", WEAKER: "weaker", FAILS: "fails", NOISE: "noise"}
_POINTS = 40  # per loss curve


def _address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def _loss_curve(name: str, losses: list[float]) -> str:
    parts = np.array_split(losses, min(_POINTS, len(losses)))
    with matplotlib.rc_context(RC):
        figure = Figure((3, 2), layout="constrained")
        axes = figure.subplots()
        axes.plot(100 * np.arange(1, len(parts) + 1) / len(parts), [part.mean() for part in parts], ".-", color="k")
        axes.set(xlabel="Training done (%)", ylabel="Mean loss")
        axes.set_title(name, fontsize=8)
        figure.savefig(png := io.BytesIO(), format="png", dpi=130)
    return _address(png.getvalue())


def _models(runs: Runs, file: str, jobs: dict[str, Any]) -> list[dict[str, Any]]:
    models = []
    for run in (run for run in runs if run["seed"] == 1):
        facts, name = read_json(Path(run["scores"], file)), f"{display(run['model'])}, {run['corpus']}"
        curve = _loss_curve(name, facts["loss"]) if facts["loss"] else None
        use: dict[str, Any] = next((job["use"] for path, job in jobs.items() if path.endswith(run["path"])), {})
        models.append(facts | {"name": name, "path": run["path"], "curve": curve, "use": use})
    return models


def _jobs(results: Path) -> dict[str, Any]:
    """The record of every job behind the page."""
    jobs: dict[str, Any] = {}
    for name in ("claims", "table1", "table3"):
        if (path := record_path(str(results / f"{name}.tsv"))).exists():
            jobs |= read_json(path)["upstream"]
    return jobs


def _html(markdown: str) -> str:
    """Each cell names its column, so that a narrow screen can show a row as a list. Verdicts get their colour."""
    parser = MarkdownIt("js-default")  # this preset escapes any HTML in the text
    tokens, header = parser.parse(markdown), list[str]()
    for token, inner in itertools.pairwise(tokens):
        if token.type == "thead_open":
            header = []
        elif token.type == "tr_open":
            columns = iter(header)
        elif token.type == "th_open":
            header.append("".join(child.content for child in inner.children or []))
        elif token.type == "td_open":
            token.attrSet("data-column", column := next(columns))
            if column == "Verdict":
                token.attrSet("class", _COLOURS.get(inner.content.partition(" (")[0], "untested"))
    page = parser.renderer.render(tokens, parser.options, {})
    return page.replace("<table>", '<div class="scroll"><table>').replace("</table>", "</table></div>")


def report(
    claims: PathLike, html: PathLike, runs: Runs, phrase_runs: Runs, substitutions: dict[str, str], further: Further
) -> None:
    results = Path(claims).parent
    jobs = _jobs(results)
    use = pd.DataFrame([job["use"] for job in jobs.values()], columns=["rule", "seconds", "peak_mb"]).groupby("rule")
    pages = sections(results, lambda path: _address(path.read_bytes()), further)
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    page = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        sections=[
            (name, title, [(_html(part.text), _html(part.figure), part.style) for part in parts])
            for name, (title, parts) in pages.items()
        ],
        substitutions=[(what, _PAPERS[what], ours) for what, ours in substitutions.items()],
        models=_models(runs, "facts.json", jobs) + _models(phrase_runs, "phrase-facts.json", jobs),
        stages=use.agg(jobs=("seconds", "size"), seconds=("seconds", "sum"), peak=("peak_mb", "max")).itertuples(),
        libraries=sorted({pair for job in jobs.values() for pair in job["libraries"].items()}),
    )
    write_text(html, page)
