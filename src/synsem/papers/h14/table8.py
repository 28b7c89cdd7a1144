"""H14's Table 8: the L2 norms of Wadd_nl's weight vectors."""

import math
from pathlib import Path

import numpy as np
import pandas as pd

from synsem.io.tsv import read_frame
from synsem.papers import published
from synsem.papers.artefact import Artefact, Claims
from synsem.papers.groups import Group, seeds_note
from synsem.papers.h14 import rows
from synsem.papers.h14.table7 import TOPIC
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, fixed, write_tables
from synsem.papers.statistics.effects import Effect
from synsem.papers.statistics.verdicts import Claim, Measurement
from synsem.pas.structures.layout import CATEGORIES
from synsem.pipeline.variants import named

TITLE = "Table 8: L2 norms of Wadd_nl's weights"
ROLES = {
    "adj_arg1": ("predicate", "arg1"),
    "noun_arg1": ("predicate", "arg1"),
    "verb_arg12": ("predicate", "arg1", "arg2"),
}
HEADS = {"adj_arg1": "arg1", "noun_arg1": "arg1", "verb_arg12": "predicate"}
_HEADER = ["Category", "Predicate", "H14", "arg1", "H14", "arg2", "H14"]


def needs(planner: Planner) -> Group:
    (group,) = rows.trained(planner, planner.pas_corpora[-1], named(rows.WADD_NL), tasks=[])
    return group


def _numbers(group: Group) -> pd.DataFrame:
    weights = np.array([np.load(Path(run.path, "composition.npy")) for run in group.runs])
    norms = np.linalg.norm(weights, axis=-1)  # by seed, category and role
    numbers = []
    for category, roles in ROLES.items():
        for place, role in enumerate(roles):
            by_seed = norms[:, CATEGORIES.index(category), place]
            numbers.append(
                {
                    "model": group.model,
                    "category": category,
                    "role": role,
                    "norm": by_seed.mean(),
                    "sd": by_seed.std(ddof=1) if group.seeds > 1 else math.nan,
                    "seeds": group.seeds,
                    "by_seed": " ".join(f"{norm:.4f}" for norm in by_seed),
                    "published": published.figure("table8", category, role),
                    "comparable": group.paper == "BNC",
                    "corpus": group.corpus,
                    "tokens": group.tokens,
                }
            )
    return pd.DataFrame(numbers)


def build(group: Group, stem: Path) -> None:
    numbers = _numbers(group)
    body = []
    head_is_longest = 0
    for category, own in numbers.groupby("category", sort=False):
        line = [category]
        for row in own.itertuples():
            ours = f"{row.norm:.2f} ±{row.sd:.2f}" if group.seeds > 1 else f"{row.norm:.2f}"
            line += [ours, fixed(row.published)]
        body.append(line + [""] * (len(_HEADER) - len(line)))
        if own.at[own["norm"].idxmax(), "role"] == HEADS[category]:
            head_is_longest += 1
    caption = (
        f"The head word has the longest weights in {head_is_longest} of {len(ROLES)} kinds of phrase. It is the verb, "
        "the predicate, in verb_arg12, and the noun, arg1, in the others."
    )
    table = Table(f"{TITLE}, trained on {group.where}", _HEADER, body, caption, [seeds_note([group])])
    write_tables(numbers, [table], stem)


def own_numbers(planner: Planner) -> Path:
    return planner.result("table8", ".tsv")


def _head_leads(category: str, numbers: pd.DataFrame) -> Claim:
    is_head = (numbers["role"] == HEADS[category]).to_numpy()
    norms = np.array([by_seed.split() for by_seed in numbers["by_seed"]], float)  # by role and seed
    leads = norms[is_head][0] - norms[~is_head].max(axis=0)
    in_paper = numbers["published"][is_head].max() - numbers["published"][~is_head].max()
    measured = Measurement("the head's minus the next largest", "norm", Effect({len(leads): leads}), in_paper)
    text = f"The weights of {category} emphasise the head word"
    return Claim(text, measured, section="6", published="Table 8", corpus=numbers["corpus"].iloc[0])


def claims(numbers: Path) -> list[Claim]:
    by_category = read_frame(numbers, ("by_seed", "corpus")).groupby("category", sort=False)
    return [_head_leads(category, own) for category, own in by_category]


ARTEFACT = Artefact("table8", TITLE, needs, build, paper="H14", place=8, claims=[Claims(TOPIC, own_numbers, claims)])
