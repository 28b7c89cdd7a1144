"""`results/search`: each step from a paper's recipe to the best one, scored on development data alone."""

from pathlib import Path

import pandas as pd

from synsem.models.model import models
from synsem.papers.artefact import Artefact
from synsem.papers.groups import ONE_SEED_NOTE, Group
from synsem.papers.planner import Planner
from synsem.papers.render.tables import write_tables
from synsem.papers.studies.side_by_side import Column, numbers, side_by_side
from synsem.pipeline.variants import Variant

HELD_OUT = 50  # a PAS candidate is scored on one sentence in this many
_PHRASE_TASKS = ("development", "bird", "ks2013", "ml2008", "relpron", "thematic-fit", "role-reversal")
_TASKS = {"cbsowm": ("development",), "pas-clblm": _PHRASE_TASKS}
_COLUMNS = (
    Column("accuracy", "Analogies", 1),
    Column("semantic", "Semantic", 1),
    Column("syntactic", "Syntactic", 1),
    Column("structures", "Held-out structures", 1),
    Column("men", "MEN", 3),
    Column("simlex999", "SimLex-999", 3),
    Column("bird", "BiRD", 3),
    Column("ks2013-SVO-SVO-averaged", "KS2013, SVO-SVO"),
    Column("ks2013-SVO-V-averaged", "KS2013, SVO-V"),
    Column("ml2008-SV-SV-averaged", "ML2008, SV-SV"),
    Column("ml2008-SV-V-averaged", "ML2008, SV-V"),
    Column("relpron", "RELPRON"),
    Column("sp10k-objects-dev", "SP-10K, objects"),
    Column("sp10k-subjects-dev", "SP-10K, subjects"),
    Column("paraphrase", "Paraphrase beats reverse", 1),
    Column("plausible", "Clause beats reverse", 1),
)
_NOTES = (
    "These are development data. RELPRON is scored by mean average precision, and other ratings by rho.",
    "The last two columns for phrases are percentages of held-out clauses.",
    ONE_SEED_NOTE,
    "A row with + adds to the one before it, and the last of those is the recipe.",
)


def candidates(name: str) -> list[Variant]:
    """The paper's recipe, and then each step added in turn. Each fixes all the settings that the steps change."""
    model = models()[name]
    settings = {key: model.defaults[key] for key in model.best}
    if model.parsed:
        settings["held_out"] = HELD_OUT
    found = [Variant("paper", "paper", name, "best", settings)]
    for step, changes in model.best_steps.items():
        settings = settings | changes
        found.append(Variant(f"+ {step}", f"+ {step}", name, "best", settings))
    return found


def needs(planner: Planner) -> dict[str, list[Group]]:
    corpora = {"cbsowm": planner.main_corpus, "pas-clblm": planner.pas_corpus}
    return {
        model: planner.train(candidates(model), corpus, seeds=1, tasks=_TASKS[model], kept=False)
        for model, corpus in corpora.items()
    }


def build(by_model: dict[str, list[Group]], stem: Path) -> None:
    frames, tables = [], []
    for model, groups in by_model.items():
        columns = [column for column in _COLUMNS if column.metric in groups[0]]
        frames.append(numbers(groups, columns).rename(columns={"model": "candidate"}).assign(model=model))
        title = f"Steps to the best {model.upper()}, on {groups[0].where}"
        tables.append(side_by_side(title, groups, columns, _NOTES, first_heading="Candidate", intervals=False))
    write_tables(pd.concat(frames), tables, stem)


ARTEFACT = Artefact("search", "Each step from the papers' recipe to the best one", needs, build)
