"""H14's Table 4: the similarity of a subject-verb-object (SVO) phrase to another, or to a verb."""

from dataclasses import replace
from pathlib import Path

from synsem.papers import published
from synsem.papers.artefact import Artefact
from synsem.papers.groups import Group
from synsem.papers.h14.both_ways import both_ways
from synsem.papers.h14.comparison import Comparison, comparison, write_comparison
from synsem.papers.h14.rho import Rho, beats_earlier, lead, mean_rho
from synsem.papers.h14.rows import COMPOSED, LBLM, SVO, WADD_NL, papers_models
from synsem.papers.statistics.verdicts import Claim

TITLE = "Table 4: rho on subject-verb-object phrases"
TRIED_ON_SVO = (
    "One idea of the best PAS-CLBLM was first tried on the SVO benchmarks, so its scores there may be a little high."
)
_EARLIER_SYSTEMS = {
    "SVO-V-averaged": "Tsubaki et al. 2013 (ukWaC)",
    "SVO-SVO": "Van de Cruys et al. 2013 (ukWaC)",
    "SVO-V": "Van de Cruys et al. 2013 (ukWaC)",
}


def build(needs: Comparison, stem: Path) -> None:
    groups = needs.blocks[0].groups
    items, verb_pairs = (groups[0].by_seed(SVO[0], column)[0] for column in ("total", "units"))
    notes = [
        f"The {items} items have only {verb_pairs} pairs of verbs, and the margin rests on those. "
        "The control is the cosine of the two verbs, with no subject or object."
    ]
    if any(group.model == "pas-clblm-best" for group in groups):
        notes.append(TRIED_ON_SVO)
    write_comparison(TITLE, "table4", SVO, needs, stem, notes, controls=[WADD_NL, LBLM])


def composition_helps(groups: list[Group]) -> Claim:
    """The paper's thesis. Of its four functions, Wadd_nl is the best one with weights to learn."""
    composed, added = mean_rho(groups, SVO, [WADD_NL]), mean_rho(groups, SVO, [LBLM])
    return Claim(
        "Wadd_nl beats PAS-LBLM on SVO, over Table 4's four scores",
        lead("Wadd_nl minus PAS-LBLM over four scores", composed, added),
        section="5.3",
        published="Table 4",
        headline="On subject-verb-object phrases, learning to compose (Wadd_nl) beats not learning it (PAS-LBLM).",
    )


def weights_lead(groups: list[Group]) -> Claim:
    """The best other model is picked in each set of results: ours, the paper's, and ours on the other benchmarks."""
    rivals = {group.model: mean_rho([group], SVO) for group in groups if group.model != WADD_NL}
    nearest = max(rivals, key=lambda model: rivals[model].ours.value)
    elsewhere = [rho.elsewhere for rho in rivals.values() if rho.elsewhere]
    best = Rho(
        ours=rivals[nearest].ours,
        published=max(rho.published for rho in rivals.values()),
        elsewhere=max(elsewhere, key=lambda effect: effect.value, default=None),
    )
    measured = lead("Wadd_nl minus the best other model over four scores", mean_rho(groups, SVO, [WADD_NL]), best)
    return Claim(
        "Wadd_nl leads on SVO, over Table 4's four scores",
        replace(measured, rivals=len(rivals)),
        section="5.3",
        published="Table 4",
        headline="On subject-verb-object phrases, weights with tanh (Wadd_nl) beat every other model.",
    )


def claims(groups: list[Group]) -> list[Claim]:
    records = [
        beats_earlier(
            f"Wadd_nl beats {system} on {task}",
            mean_rho(groups, [task], [WADD_NL]),
            published.figure("table4", system, task),
            groups,
            section="5.3",
        )
        for task, system in _EARLIER_SYSTEMS.items()
    ]
    nouns = mean_rho(groups, ["AN", "NN"])
    verbs = mean_rho(groups, ["VO", "SVO-SVO", "SVO-V"])
    verbs_are_harder = Claim(
        "Verb tasks are harder than noun-phrase tasks",
        lead("AN and NN minus VO and SVO for all models", nouns, verbs),
        section="6",
        published="Tables 3 and 4",
    )
    composed = mean_rho(groups, SVO, [variant.name for variant in COMPOSED])
    any_function_helps = Claim(
        "PAS-CLBLM's four functions beat PAS-LBLM on SVO",
        lead("their mean minus PAS-LBLM", composed, mean_rho(groups, SVO, [LBLM])),
        section="5.3",
        published="Table 4",
    )
    return [composition_helps(groups), any_function_helps, weights_lead(groups), *records, verbs_are_harder]


ARTEFACT = Artefact(
    "table4",
    TITLE,
    comparison,
    build,
    paper="H14",
    place=4,
    claims=[both_ways("subject-verb-object phrases need weights and tanh", papers_models, claims)],
)
