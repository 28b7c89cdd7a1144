"""What the report and the docs' result pages show, in which order."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from synsem.papers.artefact import FIGURE, PAPERS, Artefact
from synsem.papers.planner import Planner
from synsem.papers.render.tables import markdown_text
from synsem.papers.summary import glossary, main_claims
from synsem.papers.summary.claims import TOO_FEW_SEEDS


class Passage(NamedTuple):
    """One artefact on a page."""

    markdown: Path
    picture: Path | None = None
    description: str = ""  # of the picture
    half_width: bool = False
    folded_under: str = ""  # in the report, it is hidden behind this heading

    def text(self) -> str:
        """The overview says that a run has no verdicts, so the tables need not repeat it."""
        text = self.markdown.read_text(encoding="utf-8")
        return text if self.markdown.stem == "overview" else text.replace(TOO_FEW_SEEDS, "")


class Page(NamedTuple):
    name: str
    title: str
    passages: list[Passage]


def _illustrated(planner: Planner, name: str, description: str, half_width: bool = False) -> Passage:
    return Passage(planner.result(name, ".md"), planner.result(name, ".png"), description, half_width)


def _passage(planner: Planner, artefact: Artefact) -> Passage:
    if ".png" in artefact.endings:
        return _illustrated(planner, artefact.name, artefact.description, half_width=artefact.endings == FIGURE)
    folded_under = "The parsed corpus" if artefact.name == "structures" else ""
    return Passage(planner.result(artefact.name, ".md"), folded_under=folded_under)


def contents(declared: Sequence[Artefact], planner: Planner) -> list[Page]:
    config = planner.config
    claims = [
        _illustrated(planner, main_claims.name_of(paper), f"The effects behind the main claims of {paper}")
        for paper in PAPERS
    ]
    claims.insert(0, Passage(planner.result("overview", ".md")))
    claims.append(Passage(planner.result("claims", ".md"), folded_under="All the claims"))
    pages = [Page("claims", "Claims and verdicts", claims)]
    for paper, title in PAPERS.items():
        passages = [_passage(planner, artefact) for artefact in declared if artefact.paper == paper]
        pages.append(Page(paper.lower(), title, passages))
    optional = (
        ("robustness", "Robustness", ["robustness"] if config.report_robustness else []),
        ("scaling", "The size of the corpus", ["scaling"] if config.report_scaling else []),
        ("modern", "Modern embeddings", ["modern"] if config.modern else []),
        ("experiments", "Your experiments", [f"experiments/{name}" for name in config.experiments]),
    )
    for page, title, names in optional:
        if names:
            pages.append(Page(page, title, [_illustrated(planner, name, f"Plot of {name}") for name in names]))
    return pages


def picture_markdown(passage: Passage, address: Callable[[Path], str]) -> str:
    return f"![{markdown_text(passage.description)}]({address(passage.picture)})\n" if passage.picture else ""


def terms_markdown() -> str:
    lines = []
    for term, meaning in glossary.TERMS.items():
        colon = "" if term.endswith("?") else ":"
        lines.append(f"- **{markdown_text(term)}**{colon} {markdown_text(meaning)}\n")
    return "".join(lines)
