"""The results as Markdown pages for the docs, and all on one self-contained page as `results/report.html`."""

import base64
import io
import itertools
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
import matplotlib
import numpy as np
import pandas as pd
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

from synsem.common.paths import PathLike
from synsem.io.files import read_json, replacing, write_text
from synsem.io.tsv import read_frame
from synsem.report import glossary
from synsem.report.findings import figure_finding
from synsem.report.layout import markdown_text
from synsem.report.plots import RC
from synsem.report.provenance import record_path
from synsem.report.published import display
from synsem.report.seed_groups import Runs
from synsem.report.verdicts import ABSENT, DEPENDS, FAILS, HOLDS, NOISE, WEAKER

# Further pages, by name: a title, and the results to show. The result NAME is results/NAME.md with results/NAME.png.
Further = dict[str, tuple[str, list[str]]]

_FIGURES = {  # each with its title, and what it shows in the paper
    3: ("Proportion correct against mean cosine", "the curves fall from left to right"),
    4: ("The cosines of the three original models", "CBOW's curve lies to the right of the other two"),
    5: ("Noun-verb similarity by size", "CBOM lies above CBOW"),
    6: ("POS induction by size", "CBSOW lies above CBOW, and CBOM below it"),
    7: ("Analogies by size", "CBSOWM leads"),
    8: ("The cosines of CBOW and its extensions", "the extensions lie nearer to zero than CBOW"),
}
_IN_THE_PAPERS = {
    "MS15 corpus": "17M, 120M and 1.6B words of Wikipedia",
    "Lexicon": "CELEX",
    "Analogies": "Google's",
    "Noun-verb ratings": "Mitchell 2013",
    "Treebank": "the Penn Treebank",
    "H14 corpus": "the BNC",
    "Parser": "Enju",
}
_COLOURS = {HOLDS: "holds", WEAKER: "weaker", ABSENT: "fails", FAILS: "fails", NOISE: "noise", DEPENDS: "weaker"}
_POINTS = 40  # per loss curve


class Passage(NamedTuple):
    """A piece of a page, in Markdown."""

    text: str
    figure: str = ""
    style: str = ""  # its class in the HTML report


def sections(results: Path, image: Callable[[Path], str], further: Further) -> dict[str, tuple[str, list[Passage]]]:
    """Each page's title and parts. `image` gives the address of a figure."""

    def text(name: str) -> str:
        return (results / f"{name}.md").read_text(encoding="utf-8")

    def figure(name: str, label: str) -> str:
        return f"![{markdown_text(label)}]({image(results / f'{name}.png')})\n"

    def plotted(number: int) -> Passage:
        title, in_paper = _FIGURES[number]
        found = figure_finding(number, read_frame(results / f"figure{number}.tsv", ("model", "corpus")))
        caption = markdown_text(f"{found} In the paper, {in_paper}.")
        return Passage(f"### Figure {number}: {title}\n\n{caption}\n", figure(f"figure{number}", title), "half")

    openings = [
        Passage(text(name), figure(name, f"The effects behind the main claims of {paper}"))
        for paper in glossary.PAPERS
        for name in [f"main-claims-{paper.lower()}"]
    ]
    ms15 = [Passage(text("table1")), Passage(text("regression")), *map(plotted, _FIGURES)]
    h14 = [Passage(text(f"table{number}")) for number in range(3, 9)]
    terms = "".join(
        f"- **{markdown_text(term)}**{':' * (term[-1] != '?')} {markdown_text(meaning)}\n"
        for term, meaning in glossary.TERMS.items()
    )
    return (
        {
            "claims": ("Claims and verdicts", [*openings, Passage(text("claims"), style="folded")]),
            "ms15": (glossary.PAPERS["MS15"], ms15),
            "h14": (glossary.PAPERS["H14"], [*h14, Passage(text("structures"), style="folded")]),
        }
        | {
            page: (title, [Passage(text(name), figure(name, f"Plot of {name}")) for name in names])
            for page, (title, names) in further.items()
            if names
        }
        | {"terms": ("Terms", [Passage(terms)])}
    )


def pages(claims: PathLike, out: PathLike, further: Further) -> None:
    results = Path(claims).parent
    with replacing(out, folder=True) as draft:

        def image(path: Path) -> str:
            name = "-".join(path.relative_to(results).parts)
            shutil.copyfile(path, draft / name)
            return quote(name)

        for name, (title, parts) in sections(results, image, further).items():
            body = "\n".join(filter(None, (piece for part in parts for piece in (part.text, part.figure))))
            about = "Made by the workflow; do not edit." + " The [terms](terms.md) have a page." * (name != "terms")
            text = f"# {title}\n\n{about}\n\n{body}".replace("\n### ", "\n## ")
            (draft / f"{name}.md").write_text(text, encoding="utf-8")
        shutil.copyfile(results / "claims.tsv", draft / "claims.tsv")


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


def _models(runs: Runs, file: str) -> list[dict[str, Any]]:
    models = []
    for run in (run for run in runs if run["seed"] == 1):
        facts, name = read_json(Path(run["scores"], file)), f"{display(run['model'])}, {run['corpus']}"
        curve = _loss_curve(name, facts["loss"]) if facts["loss"] else None
        models.append({"name": name, "path": run["path"], "curve": curve})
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
            if colour := next((_COLOURS[one] for one in _COLOURS if inner.content.startswith(one)), None):
                token.attrSet("class", colour if column.endswith("?") or column.startswith("Claim ") else "")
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
        substitutions=[(what, _IN_THE_PAPERS[what], ours) for what, ours in substitutions.items()],
        models=_models(runs, "facts.json") + _models(phrase_runs, "phrase-facts.json"),
        stages=use.agg(jobs=("seconds", "size"), seconds=("seconds", "sum"), peak=("peak_mb", "max")).itertuples(),
        libraries=sorted({pair for job in jobs.values() for pair in job["libraries"].items()}),
    )
    write_text(html, page)
