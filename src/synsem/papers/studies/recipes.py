"""`results/recipes`: the papers' recipe, the best recipe and any outside vectors, side by side."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group, seeds_note
from synsem.papers.h14 import rows as h14_rows
from synsem.papers.h14.phrase_table import column_name
from synsem.papers.h14.table4 import TRIED_ON_SVO
from synsem.papers.planner import Planner
from synsem.papers.render.tables import write_tables
from synsem.papers.studies.side_by_side import Column, numbers, side_by_side
from synsem.pipeline.variants import named

_WORD_TASKS = ("analogy", "noun-verb", "pos")
WORD_COLUMNS = (
    Column("test", "Held-out analogies", 1),
    Column("test_offsets", "By offsets", 1),
    Column("test_semantic", "Semantic ones", 1),
    Column("wordsim353", "WordSim-353"),
    Column("noun_verb", "Noun-verb"),
    Column("pos", "POS", 1),
)
_PHRASE_COLUMNS = [Column(task, column_name(task)) for task in ("AN", "NN", "VO", "SVO-SVO-averaged", "SVO-V-averaged")]


class Needs(NamedTuple):
    words: list[Group]
    phrases: list[Group]


def needs(planner: Planner) -> Needs:
    word_models = named("cbsowm", "cbsowm-best", "lexicon-only", "lexicon-only-best")
    words = planner.train(word_models, planner.main_corpus, planner.config.seeds_of_table1, _WORD_TASKS)
    parsed, tasks = planner.pas_corpus, h14_rows.TABLE_TASKS
    phrases = h14_rows.trained(planner, parsed, named(h14_rows.WADD_NL, "pas-clblm-best"), tasks)
    phrases += h14_rows.added_word_vectors(planner, parsed)
    return Needs(words + planner.external(_WORD_TASKS), phrases + planner.external(tasks))


def build(needs: Needs, stem: Path) -> None:
    words, phrases = needs
    word_notes = [
        "Held-out questions have neither word pair in the development third.",
        "The paper's CBSOWM answers by equation 12, and every other row by offsets.",
        seeds_note(words),
    ]
    phrase_notes = [TRIED_ON_SVO, "Outside vectors are composed by addition.", seeds_note(phrases)]
    tables = [
        side_by_side(f"Words, trained on {words[0].where}", words, WORD_COLUMNS, word_notes),
        side_by_side(f"Phrases, trained on {phrases[0].where}", phrases, _PHRASE_COLUMNS, phrase_notes),
    ]
    write_tables(pd.concat([numbers(words, WORD_COLUMNS), numbers(phrases, _PHRASE_COLUMNS)]), tables, stem)


ARTEFACT = Artefact("recipes", "The papers' recipe, the best recipe and any outside vectors", needs, build)
