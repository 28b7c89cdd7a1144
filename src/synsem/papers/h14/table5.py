"""H14's Table 5: the four composition functions with 50 and with 1,000 dimensions (section 5.4).

Each function has two rows, one for each size. The columns are Spearman's rho on adjective-noun, noun-noun, verb-object
and subject-verb-object phrases. As in the paper, the larger models also have their own learning rate.
"""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from synsem.papers import published
from synsem.papers.artefact import Artefact, Claims
from synsem.papers.h14 import rows
from synsem.papers.h14.phrase_table import Contrast, write_contrasts
from synsem.papers.h14.rho import BLACOE, KARTSAKLIS, SAME, beats_earlier, lead, mean_rho
from synsem.papers.h14.rows import ADD_L, COMPOSED, IN_TABLES_5_AND_6, WADD_NL
from synsem.papers.planner import Planner
from synsem.papers.statistics.verdicts import Claim

TITLE = "Table 5: rho with more dimensions"
WIDE = "-wide"  # follows the name of a larger model, in table5.tsv and in resources/published.tsv
PAPERS_WIDE_DIM = 1000
PAPERS_RATE = 0.01  # the learning rate of the larger models


def needs(planner: Planner, tasks: Sequence[str] = rows.TABLE_TASKS) -> Contrast:
    config, corpus = planner.config, planner.pas_corpus
    wide = {"dim": config.wide_dim, "rate": PAPERS_RATE}
    return Contrast(
        usual=planner.train(COMPOSED, corpus, config.seeds, tasks),
        changed=planner.train(COMPOSED, corpus, config.wide_seeds, tasks, wide),
    )


def _size(ours: int | None, theirs: int) -> str:
    return f"d = {ours:,}" if ours == theirs else f"d = {ours:,} (H14: {theirs:,})"


def build(contrast: Contrast, stem: Path) -> None:
    narrow, wide = contrast.usual[0].dim, contrast.changed[0].dim
    sizes = _size(narrow, rows.PAPERS_DIM), _size(wide, PAPERS_WIDE_DIM)
    narrow_rate, wide_rate = (groups[0].runs[0].settings.rate for groups in contrast)
    note = f"The learning rate is {narrow_rate:g} for the smaller models, and {wide_rate:g} for the larger."
    if contrast.usual[0].paper != "BNC":
        note += " The paper chose those rates for the BNC, so on less text the larger models may be undertrained."
    write_contrasts(
        TITLE, [contrast], ending=WIDE, details=sizes, change=f"With {wide:,} dimensions", stem=stem, notes=[note]
    )


def claims(contrast: Contrast) -> list[Claim]:
    narrow, wide = contrast
    difference = f"{wide[0].dim:,} minus {narrow[0].dim:,} dimensions"
    in_general = Claim(
        "More dimensions raise the scores",
        lead(difference, mean_rho(wide, IN_TABLES_5_AND_6, ending=WIDE), mean_rho(narrow, IN_TABLES_5_AND_6)),
        section="5.4",
        published="Table 5",
    )
    but_not_on_svo = Claim(
        "More dimensions do not help Wadd_nl on SVO",
        lead(difference, mean_rho(wide, ["SVO-SVO"], [WADD_NL], WIDE), mean_rho(narrow, ["SVO-SVO"], [WADD_NL])),
        section="5.4",
        published="Table 5",
        above=-math.inf,
        below=SAME,  # any gain is too small to matter
    )
    records = [
        beats_earlier(
            f"{PAPERS_WIDE_DIM:,} dimensions give the best {task} score to date",
            mean_rho(wide, [task], [model], WIDE),
            published.figure("table3", system, task),
            wide,
            section="5.4",
        )
        for task, model, system in (("NN", ADD_L, BLACOE), ("VO", WADD_NL, KARTSAKLIS))
    ]
    return [in_general, but_not_on_svo, *records]


ARTEFACT = Artefact(
    "table5",
    TITLE,
    needs,
    build,
    paper="H14",
    place=5,
    claims=[Claims("larger vectors mostly score higher", partial(needs, tasks=rows.CLAIM_TASKS), claims)],
)
