"""The results as Markdown pages, for the docs and for the report."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from synsem.common.files import PathLike, replacing
from synsem.report import glossary
from synsem.report.layout import markdown_text

# Further pages, by name: a title, and the results to show. The result NAME is results/NAME.md with results/NAME.png.
Further = dict[str, tuple[str, list[str]]]

_FOREST = (
    "Each line shows one claim's effect, on its own scale. The claimed range is shaded, and the paper's effect is a "
    "diamond. There is no diamond where the paper gives no number."
)
_BY_SIZE = "A size is the length of the whole vector, and the note under the plot says what the bands are."
_FIGURES = {
    3: (
        "Proportion correct against mean cosine",
        f"The share of analogies answered rightly, among questions with a similar cosine. {glossary.COSINE} "
        "In the paper, the curves fall from left to right.",
    ),
    4: (
        "The cosines of the three original models",
        f"How many analogy questions have each cosine. {glossary.COSINE} "
        "In the paper, CBOW's curve lies to the right of the other two.",
    ),
    5: (
        "Noun-verb similarity by size",
        f"{glossary.NOUN_VERB} {glossary.RHO} {_BY_SIZE} In the paper, CBOM lies above CBOW.",
    ),
    6: (
        "POS induction by size",
        f"{glossary.POS} {_BY_SIZE} In the paper, CBSOW lies above CBOW, and CBOM below it.",
    ),
    7: (
        "Analogies by size",
        f"The percentage of analogies answered rightly. {_BY_SIZE} {glossary.CONTROL} In the paper, CBSOWM leads.",
    ),
    8: (
        "The cosines of CBOW and its extensions",
        f"How many analogy questions have each cosine. {glossary.COSINE} "
        "In the paper, the extensions lie nearer to zero than CBOW, and CBOM peaks there.",
    ),
}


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

    openings = [
        Passage(text(name), f"{figure(name, f'Forest plot of the main claims of {paper}')}\n{_FOREST}\n", "opening")
        for paper in glossary.PAPERS
        for name in [f"main-claims-{paper.lower()}"]
    ]
    figures = [
        Passage(f"### Figure {number}: {title}\n\n{caption}\n", figure(f"figure{number}", title))
        for number, (title, caption) in _FIGURES.items()
    ]
    ms15 = [Passage(text(name)) for name in ("table1", "regression")]
    h14 = [Passage(text(name)) for name in (*(f"table{number}" for number in range(3, 9)), "structures")]
    return {
        "claims": ("Claims and verdicts", [*openings, Passage(text("claims"), style="all-claims")]),
        "ms15": (glossary.PAPERS["MS15"], [Passage(f"{glossary.MODELS['MS15']}\n"), *ms15, *figures]),
        "h14": (glossary.PAPERS["H14"], [Passage(f"{markdown_text(glossary.MODELS['H14'])}\n"), *h14]),
    } | {
        page: (title, [Passage(text(name), figure(name, f"Plot of {name}")) for name in names])
        for page, (title, names) in further.items()
        if names
    }


def pages(claims: PathLike, out: PathLike, further: Further) -> None:
    results = Path(claims).parent
    with replacing(out, folder=True) as draft:

        def image(path: Path) -> str:
            name = "-".join(path.relative_to(results).parts)
            shutil.copyfile(path, draft / name)
            return quote(name)

        for name, (title, parts) in sections(results, image, further).items():
            body = "\n".join(filter(None, (piece for part in parts for piece in (part.text, part.figure))))
            text = f"# {title}\n\nMade by `snakemake results/pages`; do not edit.\n\n{body}".replace("\n### ", "\n## ")
            (draft / f"{name}.md").write_text(text, encoding="utf-8")
