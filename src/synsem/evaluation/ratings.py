"""Reads pairs of words or phrases with the similarity that people gave them."""

import re
import statistics
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.tables import Columns, Layout, Table, is_number, most, number, pick, read_tables

MAX_PAIRS = 100_000
PLAIN_COLUMNS = "word1,word2,score"  # those of WordSim-353, SimLex-999, MEN and the STS benchmark
_TAGS = {"n": "NN", "v": "VB", "j": "JJ"}  # MEN's, as in "sun-n"
_PART_OF_SPEECH = re.compile(r"[nvajr]|nn|vb|jj|rb|noun|verb|adj(ective)?|adv(erb)?|[na]-n", re.IGNORECASE)
_TERM = "(w|word|term|phrase|sentence|text|verb|concept)[ _]?"


class Pair(NamedTuple):
    words: tuple[str, ...]  # each may be a phrase or a sentence
    tags: tuple[str | None, ...]
    rating: float

    @property
    def noun_verb(self) -> bool:
        return set(self.tags) == {"NN", "VB"}


_RATINGS = Layout(
    expected="two words and a rating",
    fits=lambda cells: len(cells) >= 3 and any(is_number(cell) for cell in cells),
    required={
        "word1": f"{_TERM}1|noun",
        "word2": f"{_TERM}2|verb",
        "score": r"(sim(ilarity)?|relatedness)([ _]score)?|score|rating|simlex999|(human )?\(?mean\)?",
    },
    optional={"rater": "rater|participant|subject|annotator"},
    naming="You can name the columns in order, as in --similarity-columns word1,word2,-,score "
    "(similarity_columns in Python and the config).",
)


def _is_mean_and_ratings(cells: list[str]) -> bool:
    """Whether cells hold a mean with decimals and then the whole numbers that raters gave, as in Rare Words."""
    mean, *ratings = cells
    return not mean.isdecimal() and len(ratings) > 1 and all(rating.isdecimal() for rating in ratings)


def _guess_columns(rows: list[list[str]]) -> Columns | None:
    """The columns of a table without a header. None means that there is more than one reading."""
    width = statistics.median_high(len(row) for row in rows)
    rows = [row for row in rows if len(row) >= width]
    # A letter for each column: N if it holds numbers, and T if it holds text.
    kinds = "".join("N" if most(is_number(row[place]) for row in rows) else "T" for place in range(width))
    if re.fullmatch("TTNT*", kinds) or (kinds.startswith("TTN") and most(_is_mean_and_ratings(r[2:]) for r in rows)):
        return {"word1": 0, "word2": 1, "score": 2}
    if kinds == "NTT":
        return {"score": 0, "word1": 1, "word2": 2}
    if re.fullmatch("TTTNT*", kinds) and most(_PART_OF_SPEECH.fullmatch(row[2]) for row in rows):  # SimVerb-3500
        return {"word1": 0, "word2": 1, "score": 3}
    if re.fullmatch("[NT]TTNT*", kinds) and most(re.fullmatch(r"\D*\d+", row[0]) for row in rows):
        is_index = len({row[0] for row in rows}) == len(rows)  # or else a rater, such as 7 or participant7
        return {"word1": 1, "word2": 2, "score": 3} | ({} if is_index else {"rater": 0})
    return None


def _columns(table: Table) -> Columns:
    if table.columns:
        return table.columns
    if not table.sample:
        return _RATINGS.given(PLAIN_COLUMNS)  # reading will stop at the first row, and quote it
    columns = _guess_columns(table.sample)
    if not columns:
        raise SynsemError(
            f"{table.name}: cannot tell which columns hold the words and the rating, in rows such as "
            f"{' | '.join(table.sample[-1])[:80]!r}. {_RATINGS.naming}"
        )
    return columns


def _pairs(table: Table, columns: Columns) -> Iterator[Pair]:
    # Where no header says what the columns are, a further cell could be a part of a phrase or of a number.
    width = max(columns.values()) + 1
    fixed_width = not table.columns and most(len(row) == width for row in table.sample)

    def parse(cells: list[str]) -> Pair | None:
        named = pick(cells, columns)
        words = (named["word1"], named["word2"])
        rating = number(named["score"])
        if rating is None or not all(words) or (fixed_width and len(cells) > width):
            return None
        if all(re.fullmatch(r".+-[nvj]", word) for word in words):
            return Pair(tuple(word[:-2] for word in words), tuple(_TAGS[word[-1]] for word in words), rating)
        return Pair(words, (None, None), rating)

    return (pair for _, pair in table.read(parse))


def read_pairs(path: PathLike, columns: str | None = None, language: str | None = None) -> list[Pair]:
    """Return the rated pairs of a file or folder. Where each row is one rater's, a pair takes the mean of its rows."""
    groups: dict[object, list[Pair]] = {}
    for table in read_tables(path, _RATINGS, columns, language):
        found = _columns(table)
        for pair in _pairs(table, found):
            key = (pair.words, pair.tags) if "rater" in found else len(groups)
            groups.setdefault(key, []).append(pair)
            if len(groups) > MAX_PAIRS:
                raise SynsemError(f"{path} has over {MAX_PAIRS:,} rated pairs. Divide it into smaller benchmarks.")
    return [rows[0]._replace(rating=float(np.mean([row.rating for row in rows]))) for rows in groups.values()]
