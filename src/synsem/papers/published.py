"""The figures that the papers print."""

import csv
import functools
import math

from synsem.common.paths import project_root

FILE = project_root() / "resources" / "published.tsv"
SIZES = {"17M": 17e6, "120M": 120e6, "1.6B": 1.6e9}  # in words, for the columns of MS15's Table 1
BNC_WORDS = 100e6  # H14 section 4.1


@functools.cache
def quoted(source: str) -> dict[tuple[str, str], str]:
    """A published table's cells, by row and column."""
    with FILE.open(encoding="utf-8") as handle:
        rows = csv.DictReader(handle, delimiter="\t")
        return {(row["row"], row["column"]): row["value"] for row in rows if row["source"] == source}


def figure(source: str, row: str, column: str) -> float:
    return float(quoted(source).get((row, column), math.nan))


def phrase_score(model: str, task: str) -> float:
    """H14's score, from whichever of Tables 3 to 6 has it."""
    for table in ("table3", "table4", "table5", "table6"):
        if (model, task) in quoted(table):
            return figure(table, model, task)
    return math.nan


def nearest_size(tokens: float) -> str:
    """The column of MS15's Table 1 whose corpus is closest in size."""
    return min(SIZES, key=lambda name: abs(math.log(SIZES[name] / tokens)))


def near(size: str, tokens: float) -> bool:
    """Whether a corpus is within a quarter of the size of that column's."""
    return abs(tokens / SIZES[size] - 1) < 0.25
