"""`results/windows`: CBOW's accuracy on analogies, by the size of its window."""

from pathlib import Path

import pandas as pd

from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, write_tables
from synsem.pipeline.variants import named


def needs(planner: Planner) -> dict[int, Group]:
    corpus, seeds = planner.main_corpus, planner.config.seeds
    return {size: planner.train(named("cbow"), corpus, seeds, ["analogy"], {"window": size})[0] for size in (2, 10)}


def build(groups: dict[int, Group], stem: Path) -> None:
    numbers = pd.DataFrame({"window": size, **group.row("accuracy")} for size, group in groups.items())
    rows = [[str(size), group.estimate("accuracy").text()] for size, group in groups.items()]
    write_tables(numbers, [Table("CBOW by window", ["Window", "Accuracy"], rows)], stem)


ARTEFACT = Artefact("windows", "CBOW's analogies by the size of its window", needs, build)
