"""What the parsed corpus holds, and what was left out of it."""

from pathlib import Path

import pandas as pd

from synsem.io.files import read_json
from synsem.papers.artefact import Artefact
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, write_tables
from synsem.pipeline.corpora import Corpus


def needs(planner: Planner) -> list[Corpus]:
    return list(map(planner.read, planner.pas_corpora))


def build(corpora: list[Corpus], stem: Path) -> None:
    frames, tables = [], []
    for corpus in corpora:
        manifest = read_json(corpus.manifest)
        counts = {"tokens": manifest["tokens"], "types": manifest["types"], **manifest["notes"]}
        frames.append(pd.DataFrame({"what": list(counts), "count": list(counts.values()), "corpus": corpus.name}))
        table = Table(
            f"The parsed corpus {corpus.name}",
            ["What", "Count"],
            [[what, f"{count:,}"] for what, count in counts.items()],
            caption="The size of H14's corpus here, and then what was left out of it.",
        )
        tables.append(table)
    write_tables(pd.concat(frames), tables, stem)


ARTEFACT = Artefact("structures", "What the parsed corpus holds", needs, build, paper="H14", place=9)
