"""Looking inside H14's models and corpus: Tables 7 and 8, and the counts of structures."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from synsem.common.paths import PathLike
from synsem.exchange.loading import load
from synsem.io.files import read_json
from synsem.pas.structures.layout import CATEGORIES
from synsem.report import published
from synsem.report.layout import Grid, fixed, write_table
from synsem.report.seed_groups import corpus_label
from synsem.vectors.composing import PHRASES
from synsem.vectors.queries import Vectors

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
_ROLES = {"adj_arg1": 2, "noun_arg1": 2, "verb_arg12": 3}


def head_word(query: str) -> str:
    return query.split()[0 if QUERIES[query] == "VO" else 1]


def is_head(category: str, role: str) -> bool:
    return role == ("predicate" if category == "verb_arg12" else "arg1")


def _neighbours(vectors: Vectors, query: str, whole: bool) -> list[tuple[str, float]]:
    """Nothing where the model lacks a word of the phrase, or, if it must have it `whole`, the phrase."""
    kind = QUERIES[query]
    rows = [vectors.find(word, tag) for word, (_, tag) in zip(query.split(), PHRASES[kind][1], strict=True)]
    name = " ".join("?" if row is None else vectors.words[row] for row in rows)
    if None in rows or (whole and name not in vectors):
        return []
    found = vectors.neighbours(name if whole else vectors.compose(query, kind), NEIGHBOURS)
    return [(" ".join(word.rpartition("_")[0] for word in entry.split()), cosine) for entry, cosine in found]


def table7(tuples: PathLike, composed: Sequence[PathLike], **outputs: PathLike) -> None:
    """The lists are those of the first seed. The column `by_seed` has each seed's nearest word to a composed phrase."""
    seeds = list(map(load, composed))
    models = {"no-composition": load(tuples), "composition": seeds[0]}
    nearest = {query: [word for one in seeds for word, _ in _neighbours(one, query, False)[:1]] for query in QUERIES}
    corpus = models["composition"].info["corpus"]
    rows, cells = [], []
    for query, kind in QUERIES.items():
        line = [f"{query} ({kind})"]
        for model, vectors in models.items():
            found = _neighbours(vectors, query, model == "no-composition")
            quoted = published.quoted("table7")[model, query]
            line += [", ".join(word for word, _ in found) or "(not in the vocabulary)", quoted]
            padded = found + [("", math.nan)] * (NEIGHBOURS - len(found))
            for rank, (ours, theirs) in enumerate(zip(padded, quoted.split(", "), strict=True), 1):
                by_seed = " ".join(nearest[query]) * (model == "composition" and rank == 1)
                rows.append((model, query, kind, rank, *ours, theirs, corpus["name"], corpus["tokens"], by_seed))
        cells.append(line)
    columns = ["model", "query", "task", "rank", "neighbour", "cosine", "published", "corpus", "tokens", "by_seed"]
    title = f"Table 7: nearest neighbours, trained on {corpus_label(corpus['name'], corpus['tokens'])}"
    note = "First seed. With no composition, a phrase is trained as one word. Composition is Wadd_nl."
    heads = sum(words[:1] == [head_word(query)] for query, words in nearest.items())
    caption = f"The nearest word to a composed phrase is its head word for {heads} of {len(QUERIES)} phrases."
    grid = Grid(title, ["Query", "No composition", "H14", "Composition", "H14"], cells, [note], 5, caption)
    write_table(pd.DataFrame(rows, columns=columns), [grid], **outputs)


def table8(models: Sequence[PathLike], paper: str | None, **outputs: PathLike) -> None:
    norms = np.array([np.linalg.norm(np.load(Path(model, "composition.npy")), axis=-1) for model in models])
    corpus = read_json(Path(models[0], "model.json"))["corpus"]
    rows, cells = [], []
    for category, count in _ROLES.items():
        line = [category]
        for index, role in enumerate(("predicate", "arg1", "arg2")[:count]):
            own, quoted = (norms[:, CATEGORIES.index(category), index], published.figure("table8", category, role))
            spread = own.std(ddof=1) if len(own) > 1 else math.nan
            rows.append(
                {"model": "pas-clblm-wadd-nl", "category": category, "role": role, "norm": own.mean(), "sd": spread}
                | {"seeds": len(own), "by_seed": " ".join(f"{norm:.4f}" for norm in own), "published": quoted}
                | {"comparable": paper == "BNC", "corpus": corpus["name"], "tokens": corpus["tokens"]}
            )
            line += [f"{own.mean():.2f}" + f" ±{spread:.2f}" * (len(own) > 1), fixed(quoted)]
        cells.append(line + [""] * (7 - len(line)))
    title = f"Table 8: L2 norms of Wadd_nl's weights, trained on {corpus_label(corpus['name'], corpus['tokens'])}"
    note = "One seed, so seed noise is not measured."
    if len(norms) > 1:
        note = f"Means over {len(norms)} seeds."
    frame = pd.DataFrame(rows)
    longest = frame.loc[frame.groupby("category")["norm"].idxmax()]
    heads = sum(map(is_head, longest["category"], longest["role"]))
    caption = (
        f"The head word has the longest weights in {heads} of {len(_ROLES)} kinds of phrase. It is the verb, the "
        "predicate, in verb_arg12, and the noun, arg1, in the others."
    )
    header = ["Category", "Predicate", "H14", "arg1", "H14", "arg2", "H14"]
    write_table(frame, [Grid(title, header, cells, [note], caption=caption)], **outputs)


def structures(manifest: PathLike, **outputs: PathLike) -> None:
    facts = read_json(manifest)
    counts = {"tokens": facts["tokens"], "types": facts["types"], **facts["notes"]}
    frame = pd.DataFrame({"what": list(counts), "count": list(counts.values()), "corpus": facts["name"]})
    cells = [[what, f"{count:,}"] for what, count in counts.items()]
    caption = "The size of H14's corpus here, and then what was left out of it."
    grid = Grid(f"The parsed corpus {facts['name']}", ["What", "Count"], cells, caption=caption)
    write_table(frame, [grid], **outputs)
