"""H14's Table 3: the similarity of adjective-noun (AN), noun-noun (NN) and verb-object (VO) phrases."""

import math
import statistics
from dataclasses import replace
from pathlib import Path

from synsem.papers import published
from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group
from synsem.papers.h14.both_ways import both_ways
from synsem.papers.h14.comparison import Comparison, comparison, write_comparison
from synsem.papers.h14.rho import BLACOE, KARTSAKLIS, SAME, beats_earlier, lead, mean_rho
from synsem.papers.h14.rows import ADD_L, ADD_NL, COMPOSED, LBLM, TWO_WORDS, WADD_L, WADD_NL, papers_models
from synsem.papers.statistics.verdicts import Claim, Measurement

TITLE = "Table 3: rho on two-word phrases"


def build(needs: Comparison, stem: Path) -> None:
    write_comparison(TITLE, "table3", TWO_WORDS, needs, stem)


def reaches_papers_scores(groups: list[Group]) -> Claim:
    """The other claims on two-word phrases compare models, so they could hold though none had learned anything."""
    rho = mean_rho(groups, TWO_WORDS, [ADD_NL])
    measured = Measurement(
        "Add_nl on AN, NN and VO",
        "rho",
        rho.ours,
        rho.published,
        scores=[rho.ours.value],
        published_scores=[rho.published],
    )
    return Claim(
        "Add_nl comes near the paper's scores on two-word phrases",
        measured,
        section="5.2",
        published="Table 3",
        above=round(rho.published - SAME, 3),
        headline=f"On two-word phrases, composed vectors (Add_nl) come within {SAME} of the paper's score.",
    )


def tanh_helps(groups: list[Group]) -> Claim:
    return Claim(
        "Add_nl beats Add_l on VO",
        lead("Add_nl minus Add_l on VO", mean_rho(groups, ["VO"], [ADD_NL]), mean_rho(groups, ["VO"], [ADD_L])),
        section="5.2",
        published="Table 3",
        headline="On verb-object phrases, a tanh (Add_nl) beats plain addition (Add_l).",
    )


def _composition_helps(groups: list[Group]) -> Claim:
    composed = mean_rho(groups, TWO_WORDS, [variant.name for variant in COMPOSED])
    return Claim(
        "PAS-CLBLM's four functions beat PAS-LBLM on two-word phrases",
        lead("their mean minus PAS-LBLM on AN, NN and VO", composed, mean_rho(groups, TWO_WORDS, [LBLM])),
        section="5.2",
        published="Table 3",
    )


def _baseline_is_strong(groups: list[Group]) -> Claim:
    skipgram = mean_rho(groups, TWO_WORDS, ["skipgram"])
    added = mean_rho(groups, TWO_WORDS, [ADD_NL])
    return Claim(
        "Skip-gram is a strong baseline on two-word phrases",
        lead("Skip-gram minus Add_nl on AN, NN and VO", skipgram, added),
        section="5.2",
        published="Table 3",
        above=-SAME,
    )


def _matches_baseline(groups: list[Group], task: str) -> Claim:
    added = mean_rho(groups, [task], [ADD_NL])
    skipgram = mean_rho(groups, [task], ["skipgram"])
    return Claim(
        f"Add_nl matches or beats skip-gram on {task}",
        lead("Add_nl minus Skip-gram", added, skipgram),
        section="5.2",
        published="Table 3",
        above=-SAME,
    )


def _matches_earlier(groups: list[Group]) -> Claim:
    best_systems = {"AN": BLACOE, "NN": BLACOE, "VO": KARTSAKLIS}
    earlier = statistics.fmean(published.figure("table3", system, task) for task, system in best_systems.items())
    text = "Add_nl matches the earlier state of the art"
    beats = beats_earlier(text, mean_rho(groups, TWO_WORDS, [ADD_NL]), earlier, groups, section="5.2")
    return replace(beats, above=round(earlier - SAME, 3))


def _addition_is_enough(groups: list[Group]) -> Claim:
    weighted = mean_rho(groups, TWO_WORDS, [WADD_L, WADD_NL])
    added = mean_rho(groups, TWO_WORDS, [ADD_L, ADD_NL])
    return Claim(
        "Weights bring no great gain on two-word phrases",
        lead("Wadd minus Add on AN, NN and VO", weighted, added),
        section="5.2",
        published="Table 3",
        above=-math.inf,
        below=SAME,
    )


def claims(groups: list[Group]) -> list[Claim]:
    return [
        reaches_papers_scores(groups),
        tanh_helps(groups),
        _composition_helps(groups),
        _baseline_is_strong(groups),
        *(_matches_baseline(groups, task) for task in TWO_WORDS),
        _matches_earlier(groups),
        _addition_is_enough(groups),
    ]


ARTEFACT = Artefact(
    "table3",
    TITLE,
    comparison,
    build,
    paper="H14",
    place=3,
    claims=[both_ways("addition is enough for two-word phrases", papers_models, claims)],
)
