"""Reads pairs of words or phrases with the similarity that people gave them."""

import re
import statistics
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.tables import Columns, Layout, Table, number, pick, read_tables

MAX_PAIRS = 100_000
_TAGS = {"n": "NN", "v": "VB", "j": "JJ"}  # MEN's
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
    "two words and a rating",
    lambda cells: len(cells) >= 3 and any(number(cell) is not None for cell in cells),
    {
        "word1": f"{_TERM}1|noun",
        "word2": f"{_TERM}2|verb",
        "score": r"(sim(ilarity)?|relatedness)([ _]score)?|score|rating|simlex999|(human )?\(?mean\)?",
    },
    {"rater": "rater|participant|subject|annotator"},
    "You can name the columns in order, as in --similarity-columns word1,word2,-,score "
    "(similarity_columns in Python and the config).",
)


def _most(truths: list[bool]) -> bool:
    return 2 * sum(truths) > len(truths)


def _mean_comes_first(rows: list[list[str]], start: int) -> bool:
    """Whether a column holds the mean of the single ratings after it. Rare Words leaves outliers out of that mean."""
    lists = [[value for cell in row[start:] if (value := number(cell)) is not None] for row in rows]
    lists = [values for values in lists if len(values) > 2]
    exact = _most([abs(first - statistics.fmean(rest)) < 0.01 for first, *rest in lists])
    whole = _most(
        [all(value.is_integer() for value in rest) and min(rest) <= first <= max(rest) for first, *rest in lists]
    )
    return exact or (whole and any(not row[start].isdecimal() for row in rows))


def _three_texts(rows: list[list[str]]) -> Columns | None:
    """Three columns of text before the rating are a rater and two words, or two words and a label."""
    first, second, third = ({row[column] for row in rows} for column in range(3))
    if all(map(_PART_OF_SPEECH.fullmatch, third)):
        return {"word1": 0, "word2": 1, "score": 3}
    numbered = all(re.search(r"\d", cell) for cell in first)
    if not numbered and 2 * len(third) <= min(len(first), len(second)):  # a few labels, such as "synonyms"
        return {"word1": 0, "word2": 1, "score": 3}
    rated_again = 2 * len({(row[1], row[2]) for row in rows}) <= len(rows)
    if numbered or rated_again or 2 * len(first) <= len(third):
        return {"rater": 0, "word1": 1, "word2": 2, "score": 3}
    return None


def _guess_columns(rows: list[list[str]]) -> Columns | None:
    """Work out the columns from which of them hold numbers. None means that there is more than one reading."""
    width = statistics.median_high(map(len, rows))
    rows = [row for row in rows if len(row) >= width]
    kinds = "".join("N" if _most([number(row[place]) is not None for row in rows]) else "T" for place in range(width))
    if re.fullmatch("TTNT*", kinds) or (re.fullmatch("TTNN+", kinds) and _mean_comes_first(rows, 2)):
        return {"word1": 0, "word2": 1, "score": 2}
    if re.fullmatch("TTTNT*", kinds):
        return _three_texts(rows)
    if re.fullmatch("NTTNT*", kinds) and _most([row[0].isdecimal() for row in rows]):  # an index, or a rater's number
        return {"rater": 0, "word1": 1, "word2": 2, "score": 3}
    return {"score": 0, "word1": 1, "word2": 2} if kinds == "NTT" else None


def _columns(table: Table) -> Columns:
    if table.columns or not table.sample:
        return table.columns or {"word1": 0, "word2": 1, "score": 2}
    if not (columns := _guess_columns(table.sample)):
        raise SynsemError(
            f"{table.name}: cannot tell which columns hold the words and the rating, in rows such as "
            f"{' | '.join(table.sample[-1])[:80]!r}. {_RATINGS.naming}"
        )
    return columns


def _pairs(table: Table, columns: Columns) -> Iterator[Pair]:
    # Where no header says what the columns are, a further cell could be half of a phrase or of a number.
    widest = max(columns.values()) + 1
    bounded = not table.columns and _most([len(row) == widest for row in table.sample])

    def parse(cells: list[str]) -> Pair | None:
        named = pick(cells, columns)
        words, rating = (named["word1"], named["word2"]), number(named["score"])
        if rating is None or not all(words) or (bounded and len(cells) > widest):
            return None
        if all(re.fullmatch(r".+-[nvj]", word) for word in words):
            return Pair(tuple(word[:-2] for word in words), tuple(_TAGS[word[-1]] for word in words), rating)
        return Pair(words, (None, None), rating)

    return (pair for _, pair in table.read(parse))


def read_pairs(path: PathLike, columns: str | None = None, language: str | None = None) -> list[Pair]:
    """Return the rated pairs of a file or folder. Where each row is one rater's, a pair takes the mean of its rows."""
    ratings: dict[tuple[Pair, int], list[float]] = {}
    for table in read_tables(path, _RATINGS, columns, language):
        found = _columns(table)
        for pair in _pairs(table, found):
            key = pair._replace(rating=0), -1 if "rater" in found else len(ratings)
            ratings.setdefault(key, []).append(pair.rating)
            if len(ratings) > MAX_PAIRS:
                raise SynsemError(f"{path} has over {MAX_PAIRS:,} rated pairs. Divide it into smaller tests.")
    return [pair._replace(rating=float(np.mean(given))) for (pair, _), given in ratings.items()]
