"""H14's Table 7: the nearest neighbours of seven phrases, trained as single words or composed by Wadd_nl."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.evaluation.bootstrap import SHARE
from synsem.exchange.loading import load
from synsem.io.tsv import read_frame
from synsem.papers import published
from synsem.papers.artefact import Artefact, Claims
from synsem.papers.groups import Group
from synsem.papers.h14 import rows
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, write_tables
from synsem.papers.statistics.effects import Effect
from synsem.papers.statistics.verdicts import Claim, Measurement
from synsem.pipeline.variants import named
from synsem.vectors.composing import PHRASES
from synsem.vectors.cosines import top
from synsem.vectors.queries import Vectors

TITLE = "Table 7: nearest neighbours"
TOPIC = "composition emphasises the head word"
QUERIES = {
    "heavy rain": "AN",
    "chief executive": "AN",
    "world war": "NN",
    "new york": "NN",
    "make payment": "VO",
    "solve problem": "VO",
    "meeting take place": "SVO",
}
NEIGHBOURS = 5
LEAST_COUNT = 30  # a vector that an epoch trains less often is still near its random start
_COLUMNS = [
    "model",
    "query",
    "task",
    "rank",
    "neighbour",
    "cosine",
    "count",
    "published",
    "corpus",
    "tokens",
    "by_seed",
]


class Neighbour(NamedTuple):
    text: str  # without tags
    cosine: float
    trained: int | None  # how often in an epoch


class Needs(NamedTuple):
    tuples: Group
    composed: Group


def needs(planner: Planner) -> Needs:
    corpus = planner.pas_corpora[-1]
    (tuples,) = planner.train(named("pas-clblm-tuples"), corpus, seeds=1, tasks=[])
    (composed,) = rows.trained(planner, corpus, named(rows.WADD_NL), tasks=[])
    return Needs(tuples, composed)


def head_word(query: str) -> str:
    return query.split()[0 if QUERIES[query] == "VO" else 1]


def _entry(vectors: Vectors, query: str) -> str | None:
    """The phrase with its words' tags, or None if one of them is out of vocabulary."""
    _, parts = PHRASES[QUERIES[query]]
    found = [vectors.find(word, tag) for word, (_, tag) in zip(query.split(), parts, strict=True)]
    known = [vectors.words[row] for row in found if row is not None]
    return " ".join(known) if len(known) == len(found) else None


def _nearest(vectors: Vectors, query: np.ndarray, own_row: int | None = None) -> list[Neighbour]:
    """The nearest of the words and phrases that were trained often enough."""
    assert vectors.counts is not None
    candidates = np.flatnonzero(vectors.counts >= LEAST_COUNT)
    candidates = candidates[candidates != own_row]
    if not len(candidates):
        return []
    cosines = unit(vectors.vectors[candidates]) @ unit(query)
    neighbours = []
    for place in top(cosines, NEIGHBOURS):
        row = candidates[place]
        text = " ".join(word.rpartition("_")[0] for word in vectors.words[row].split())
        neighbours.append(Neighbour(text, float(cosines[place]), int(vectors.counts[row])))
    return neighbours


def _of_whole_phrase(vectors: Vectors, query: str) -> tuple[int, list[Neighbour]]:
    """How often the phrase was trained as one word, and its neighbours if that is often enough."""
    assert vectors.counts is not None
    entry = _entry(vectors, query)
    row = vectors.find(entry) if entry else None
    count = 0 if row is None else int(vectors.counts[row])
    return count, _nearest(vectors, vectors.vectors[row], row) if count >= LEAST_COUNT else []


def _of_composed_phrase(vectors: Vectors, query: str) -> list[Neighbour]:
    return _nearest(vectors, vectors.compose(query, QUERIES[query])) if _entry(vectors, query) else []


def _listed(neighbours: list[Neighbour]) -> str:
    return ", ".join(f"{neighbour.text} ({neighbour.trained:,})" for neighbour in neighbours) or "(too rare)"


def build(needs: Needs, stem: Path) -> None:
    """The lists are those of the first seed. The column `by_seed` has each seed's nearest word to a composed phrase."""
    tuples = load(needs.tuples.path)
    seeds = [load(run.path) for run in needs.composed.runs]
    corpus = needs.composed
    numbers, body = [], []
    nearest_is_head = 0
    for query, kind in QUERIES.items():
        count, whole = _of_whole_phrase(tuples, query)
        composed = [_of_composed_phrase(vectors, query) for vectors in seeds]
        nearest = [neighbours[0].text for neighbours in composed if neighbours]
        if nearest and nearest[0] == head_word(query):
            nearest_is_head += 1
        line = [f"{query} ({kind}; {count:,})"]
        for model, found in (("no-composition", whole), ("composition", composed[0])):
            quoted = published.quoted("table7")[model, query]
            line += [_listed(found), quoted]
            for rank, theirs in enumerate(quoted.split(", "), 1):
                ours = found[rank - 1] if rank <= len(found) else Neighbour("", math.nan, None)
                by_seed = " ".join(nearest) if model == "composition" and rank == 1 else ""
                numbers.append((model, query, kind, rank, *ours, theirs, corpus.corpus, corpus.tokens, by_seed))
        body.append(line)
    notes = [
        "The lists are from the first seed, and the composition is Wadd_nl's.",
        "With no composition, a phrase has its own vector, which is trained only where the phrase serves as context.",
        "A number in brackets is how often that happens in an epoch or, for a word, how often it occurs.",
        f"Words and phrases with a count under {LEAST_COUNT} are left out.",
    ]
    table = Table(
        f"{TITLE}, trained on {corpus.where}",
        ["Query", "No composition", "H14", "Composition", "H14"],
        body,
        f"The nearest word to a composed phrase is its head word for {nearest_is_head} of {len(QUERIES)} phrases.",
        notes,
        text_columns=5,
    )
    write_tables(pd.DataFrame(numbers, columns=_COLUMNS).astype({"count": "Int64"}), [table], stem)


def own_numbers(planner: Planner) -> Path:
    return planner.result("table7", ".tsv")


def claims(numbers: Path) -> list[Claim]:
    nearest = read_frame(numbers, ("neighbour", "by_seed", "corpus")).query("model == 'composition' and rank == 1")
    in_paper = (nearest["published"] == nearest["query"].map(head_word)).mean()
    known = nearest.dropna(subset="neighbour")
    effect = None
    if len(known):
        is_head = np.array([np.array(row.by_seed.split()) == head_word(row.query) for row in known.itertuples()])
        share_by_seed = is_head.mean(axis=0)
        effect = Effect({len(share_by_seed): share_by_seed}, scale=SHARE, items=len(known))
    measured = Measurement("Table 7's phrases", "share", effect, in_paper)
    text = "A composed phrase lies nearest to its head word"
    return [Claim(text, measured, "6", "Table 7", above=0.5, corpus=nearest["corpus"].iloc[0])]


ARTEFACT = Artefact("table7", TITLE, needs, build, paper="H14", place=7, claims=[Claims(TOPIC, own_numbers, claims)])
