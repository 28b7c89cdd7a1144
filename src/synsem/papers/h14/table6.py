"""H14's Table 6: the four composition functions with and without the bag of words (section 5.5)."""

import math
from collections.abc import Sequence
from pathlib import Path

from synsem.papers.artefact import Artefact, Claims
from synsem.papers.h14 import rows
from synsem.papers.h14.both_ways import both_ways
from synsem.papers.h14.phrase_table import Contrast, write_contrasts
from synsem.papers.h14.rho import SAME, lead, mean_rho
from synsem.papers.h14.rows import ADD_NL, COMPOSED, WADD_NL
from synsem.papers.planner import NO_CHANGES, Planner
from synsem.papers.statistics.verdicts import Claim
from synsem.pipeline.corpora import Corpus
from synsem.pipeline.plan import Changes
from synsem.pipeline.variants import Variant, named

TITLE = "Table 6: rho with and without the bag of words"
TOPIC = "the bag of words helps with verbs"
NO_BAG = "-no-bow"  # follows the name of a model without it, in table6.tsv and in resources/published.tsv
WITHOUT_BAG = {"bag_of_words": False}
WITH_TANH = (ADD_NL, WADD_NL)


def _contrast(
    variants: Sequence[Variant], tasks: Sequence[str], planner: Planner, corpus: Corpus, changes: Changes = NO_CHANGES
) -> Contrast:
    return Contrast(
        usual=rows.trained(planner, corpus, variants, tasks, changes),
        changed=rows.trained(planner, corpus, variants, tasks, {**changes, **WITHOUT_BAG}),
    )


def needs(planner: Planner) -> list[Contrast]:
    return [_contrast(COMPOSED, rows.TABLE_TASKS, planner, corpus) for corpus in planner.pas_corpora]


def with_tanh(planner: Planner, corpus: Corpus, changes: Changes) -> Contrast:
    return _contrast(named(*WITH_TANH), rows.CLAIM_TASKS, planner, corpus, changes)


def build(contrasts: list[Contrast], stem: Path) -> None:
    write_contrasts(
        TITLE,
        contrasts,
        ending=NO_BAG,
        details=("with BoW", "without BoW"),
        change="Without the bag of words",
        stem=stem,
    )


def bag_helps(contrast: Contrast, task: str) -> Claim:
    with_bag = mean_rho(contrast.usual, [task], WITH_TANH)
    without = mean_rho(contrast.changed, [task], WITH_TANH, NO_BAG)
    headline = "On subject-verb-object phrases, training on the sentence's other words (a bag of words) helps."
    return Claim(
        f"With tanh, the bag of words helps on {task}",
        lead(f"Add_nl and Wadd_nl on {task} with the bag minus without", with_bag, without),
        section="5.5",
        published="Table 6",
        headline=headline if task == "SVO-SVO" else "",
    )


def on_verbs(contrast: Contrast) -> list[Claim]:
    return [bag_helps(contrast, "VO"), bag_helps(contrast, "SVO-SVO")]


def _no_large_gain(contrast: Contrast) -> Claim:
    with_bag = mean_rho(contrast.usual, ["AN", "NN"])
    without = mean_rho(contrast.changed, ["AN", "NN"], ending=NO_BAG)
    return Claim(
        "The bag of words brings no large gain on AN and NN",
        lead("with the bag minus without", with_bag, without),
        section="5.5",
        published="Table 6",
        above=-math.inf,
        below=SAME,
        corpus=contrast.usual[0].corpus,
    )


def on_nouns(contrasts: list[Contrast]) -> list[Claim]:
    return list(map(_no_large_gain, contrasts))


ARTEFACT = Artefact(
    "table6",
    TITLE,
    needs,
    build,
    paper="H14",
    place=6,
    claims=[both_ways(TOPIC, with_tanh, on_verbs), Claims(TOPIC, needs, on_nouns)],
)
