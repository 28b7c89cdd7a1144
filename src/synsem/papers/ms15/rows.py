"""The models that MS15's figures compare."""

from collections.abc import Sequence

from synsem.papers.groups import Group
from synsem.papers.planner import Planner
from synsem.pipeline.plan import Changes
from synsem.pipeline.variants import named

ORIGINALS = ("cbow", "skipgram", "glove")
EXTENSIONS = ("cbow", "cbsow", "cbom", "cbsowm")  # CBOW, and the paper's three extensions of it
WITH_LEXICON = ("cbom", "cbsowm")
CONTROL = "lexicon-only"


def of_size(size: int) -> Changes:
    """In the figures, half of the dimensions are the syntactic subspace."""
    return {"dim": size, "syntactic_dim": size // 2}


def at_sizes(planner: Planner, models: Sequence[str], sizes: Sequence[int], task: str) -> list[Group]:
    """Each model at each size, on the main corpus."""
    groups = []
    for size in dict.fromkeys(sizes):
        changes = of_size(size)
        groups += planner.train(named(*models), planner.main_corpus, planner.config.seeds, [task], changes, kept=False)
    return groups


def for_cosines(planner: Planner, models: Sequence[str], task: str = "analogy") -> list[Group]:
    """The models at the size of Figures 3, 4 and 8, at which the main claims on the figures are judged."""
    return at_sizes(planner, models, [planner.config.orthogonality_dim], task)


def sweep(planner: Planner, task: str) -> list[Group]:
    """The models of Figures 5 to 7."""
    return at_sizes(planner, EXTENSIONS, planner.config.sizes, task)


def at_largest_size(groups: list[Group]) -> list[Group]:
    largest = max(group.dim or 0 for group in groups)
    return [group for group in groups if group.dim == largest]
