"""`results/pages`: the results as Markdown pages, for the docs."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from synsem.io.files import replacing
from synsem.papers.artefact import FOLDER, Artefact
from synsem.papers.planner import Planner
from synsem.papers.summary.contents import Page, contents, picture_markdown, terms_markdown

_ABOUT = "Made by the workflow; do not edit."


class Needs(NamedTuple):
    pages: list[Page]
    copied: list[Path]  # as they are


def needs(declared: Sequence[Artefact], planner: Planner) -> Needs:
    return Needs(contents(declared, planner), [planner.result("claims", ".tsv"), planner.result("replication", ".md")])


def _copy_picture(folder: Path, picture: Path) -> str:
    name = "-".join(picture.relative_to("results").parts)
    shutil.copyfile(picture, folder / name)
    return quote(name)


def build(needs: Needs, out: Path) -> None:
    with replacing(out, folder=True) as draft:
        for page in needs.pages:
            pieces = [f"# {page.title}\n\n{_ABOUT} The [terms](terms.md) have a page.\n"]
            for passage in page.passages:
                pieces.append(passage.text())
                pieces.append(picture_markdown(passage, partial(_copy_picture, draft)))
            text = "\n".join(filter(None, pieces)).replace("\n### ", "\n## ")
            (draft / f"{page.name}.md").write_text(text, encoding="utf-8")
        (draft / "terms.md").write_text(f"# Terms\n\n{_ABOUT}\n\n{terms_markdown()}", encoding="utf-8")
        for file in needs.copied:
            shutil.copyfile(file, draft / file.name)


def artefact(declared: Sequence[Artefact]) -> Artefact:
    return Artefact("pages", "The result pages of the docs", partial(needs, declared), build, endings=FOLDER)
