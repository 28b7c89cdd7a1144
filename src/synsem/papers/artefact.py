"""What a table or figure declares. Each module under papers/ that sets `ARTEFACT` adds one to the workflow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim

# Whatever a module asks the planner for, such as a list of groups or a dataclass of several. Its `repr` goes into the
# artefact's digest, and it is pickled for the job.
Needs = TypeVar("Needs")

TABLE = (".tsv", ".md", ".tex")
FIGURE = (".tsv", ".md", ".pdf", ".png")  # the TSV file has the plotted numbers, and the Markdown the caption
TABLE_AND_FIGURE = (*TABLE, ".pdf", ".png")
FOLDER = ("",)  # results/NAME is a folder

PAPERS = {"MS15": "Mitchell and Steedman 2015", "H14": "Hashimoto et al. 2014"}


@dataclass(frozen=True)
class Claims(Generic[Needs]):
    """Claims of a paper on one topic. They may need other models or benchmarks than the table shows."""

    topic: str
    needs: Callable[[Planner], Needs]
    measure: Callable[[Needs], list[Claim]]


@dataclass(frozen=True)
class Artefact(Generic[Needs]):
    name: str  # its files are results/NAME followed by each of `endings`
    description: str  # one sentence
    needs: Callable[[Planner], Needs]  # runs while the workflow is planned
    build: Callable[[Needs, Path], None]  # runs in the job, and is given the path results/NAME
    endings: Sequence[str] = TABLE
    paper: str = ""  # one of PAPERS, if it belongs to that paper's target and its page of the report
    place: int = 100  # in the order in which the paper discusses its results
    claims: Sequence[Claims] = ()
