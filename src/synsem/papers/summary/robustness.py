"""`results/robustness`: each main claim under other hyperparameters and resources than ours, one at a time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from synsem.common.languages import is_english
from synsem.papers.artefact import TABLE_AND_FIGURE, Artefact
from synsem.papers.groups import Group
from synsem.papers.h14 import rows as h14_rows
from synsem.papers.h14 import table3, table4, table6
from synsem.papers.h14.phrase_table import Contrast
from synsem.papers.ms15 import figure5, figure6, regression, table1
from synsem.papers.ms15.rows import of_size
from synsem.papers.planner import Planner
from synsem.papers.render.forest import Panel, forest, line_of
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import Table, score_text, write_tables
from synsem.papers.statistics.verdicts import DEPENDS, Claim, Judgement, adjusted_level, flips
from synsem.pipeline.plan import REGRESSION
from synsem.pipeline.variants import named

TITLE = "The main claims under other hyperparameters"


@dataclass(frozen=True)
class Choice:
    name: str  # as in "depends on the lexicon"
    alternative: str  # to what we chose
    changes: dict[str, Any] = field(default_factory=dict)
    accuracy: dict[str, str] = field(default_factory=dict)  # for some models, another metric on analogies


OURS = Choice("none", "Our choices")
# The models of MS15's main claims: those of Table 1, and those of the figures with the tasks of each.
_IN_TABLE_1 = ("cbow", "cbom", "cbsowm", "skipgram")
_IN_FIGURES = {"cbow": (REGRESSION, "noun-verb", "pos"), "cbom": ("noun-verb",), "cbsow": ("pos",)}


def _other_text(planner: Planner) -> list[Choice]:
    corpus = planner.config.other_corpus
    return [Choice("the kind of text", "Other text", {"corpus": corpus})] if corpus else []


def _other_lexicon(planner: Planner) -> str:
    candidates = ("inflect", "wordnet") if is_english(planner.main_corpus.entry.language) else ("learned",)
    usual = planner.main_lexicon().lexicon.kind
    return next((name for name in candidates if name != usual), candidates[0])


def ms15_choices(planner: Planner) -> list[Choice]:
    lexicon = _other_lexicon(planner)
    return [
        OURS,
        Choice("the epochs", "Three epochs", {"epochs": 3}),
        Choice("the step size of shared vectors", "Full steps", {"step_limit": 0}),
        Choice("the lexicon", f"The lexicon {lexicon}", {"lexicon": lexicon}),
        Choice("the 30,000-word cut", "30,000 words", accuracy=dict.fromkeys(_IN_TABLE_1, "accuracy_30k")),
        Choice("the scaling in equation 12", "Unscaled subspaces", accuracy={"cbsowm": "equation12_raw"}),
        Choice("the kind of negatives", "Negative sampling", {"output": "negative"}),
        *_other_text(planner),
    ]


def h14_choices(planner: Planner) -> list[Choice]:
    return [OURS, Choice("the epochs", "Ten epochs", {"epochs": 10}), *_other_text(planner)]


class WordModels(NamedTuple):
    in_table1: list[Group]
    in_figures: list[Group]


class Needs(NamedTuple):
    ms15: list[tuple[Choice, WordModels]]
    h14: list[tuple[Choice, Contrast]]  # with the bag of words, and without


def _ms15_groups(planner: Planner, choice: Choice) -> WordModels:
    config, corpus = planner.config, planner.main_corpus
    table_seeds, figure_seeds = config.seeds_of_table1, config.seeds
    if choice.changes:
        table_seeds, figure_seeds = config.at_most_side_seeds(table_seeds), config.at_most_side_seeds(figure_seeds)
    in_table1 = planner.train(named(*_IN_TABLE_1), corpus, table_seeds, ["analogy"], choice.changes)
    changes = {**choice.changes, **of_size(config.orthogonality_dim)}
    in_figures = []
    for model, tasks in _IN_FIGURES.items():
        in_figures += planner.train(named(model), corpus, figure_seeds, tasks, changes, kept=False)
    return WordModels(in_table1, in_figures)


def _h14_groups(planner: Planner, choice: Choice) -> Contrast:
    corpus, tasks = planner.pas_corpus, h14_rows.TABLE_TASKS
    return Contrast(
        h14_rows.trained(planner, corpus, h14_rows.PAPERS_MODELS, tasks, choice.changes),
        h14_rows.trained(planner, corpus, named(*table6.WITH_TANH), tasks, choice.changes | table6.WITHOUT_BAG),
    )


def needs(planner: Planner) -> Needs:
    return Needs(
        [(choice, _ms15_groups(planner, choice)) for choice in ms15_choices(planner)],
        [(choice, _h14_groups(planner, choice)) for choice in h14_choices(planner)],
    )


def _ms15_claims(choice: Choice, models: WordModels) -> list[Claim]:
    cbow = next(group for group in models.in_figures if group.model == "cbow")
    column = [
        group.with_metrics({"accuracy": choice.accuracy.get(group.model, "accuracy")}) for group in models.in_table1
    ]
    return [
        regression.slope_claim(cbow, "all"),
        regression.right_angle_claim(cbow),
        *figure5.main_claims(models.in_figures),
        *figure6.main_claims(models.in_figures),
        *table1.main_leads(column),
    ]


def _h14_claims(contrast: Contrast) -> list[Claim]:
    return [
        table3.reaches_papers_scores(contrast.usual),
        table3.tanh_helps(contrast.usual),
        table4.composition_helps(contrast.usual),
        table4.weights_lead(contrast.usual),
        table6.bag_helps(contrast, "SVO-SVO"),
    ]


class Trial(NamedTuple):
    """One claim under one choice."""

    choice: Choice
    judgement: Judgement
    flipped: bool


class Outcome(NamedTuple):
    """One claim under all the choices that bear on it. Our own come first."""

    trials: list[Trial]

    @property
    def usual(self) -> Judgement:
        return self.trials[0].judgement

    @property
    def depends_on(self) -> str:
        return listed(trial.choice.name for trial in self.trials if trial.flipped)

    @property
    def overall(self) -> str:
        return f"{DEPENDS} {self.depends_on}" if self.depends_on else self.usual.verdict


def _same_runs(usual: Claim, other: Claim) -> bool:
    """Whether a choice has no bearing on a claim, as the lexicon has none on CBOW."""
    assert usual.effect and other.effect
    (before,) = usual.effect.by_seed.values()
    (after,) = other.effect.by_seed.values()
    return all(first == second for first, second in zip(before, after, strict=False))  # one may have fewer seeds


def _judge(choices: Sequence[Choice], claims_by_choice: Sequence[list[Claim]]) -> list[Outcome]:
    tried_by_claim = []
    for usual, *others in zip(*claims_by_choice, strict=True):
        tried = [(choices[0], usual.reproduced())]
        for choice, other in zip(choices[1:], others, strict=True):
            if not _same_runs(usual, other):
                tried.append((choice, replace(other.reproduced(), text=usual.text)))
        tried_by_claim.append(tried)
    level = adjusted_level([claim for tried in tried_by_claim for _, claim in tried])
    outcomes = []
    for tried in tried_by_claim:
        _, usual = tried[0]
        outcomes.append(
            Outcome([Trial(choice, claim.judged(level), flips(usual, claim, level)) for choice, claim in tried])
        )
    return outcomes


def _cell(outcome: Outcome, choice: Choice) -> str:
    for trial in outcome.trials:
        if trial.choice == choice:
            judged = trial.judgement
            effect = score_text(judged.ours, places=judged.places, note=judged.note)
            return f"{judged.verdict}: {effect}" if effect else judged.verdict
    return ""


def _table(paper: str, choices: Sequence[Choice], outcomes: list[Outcome]) -> Table:
    """A row for each choice, and a column for each claim."""
    header = ["Choice", *(f"{number}. {outcome.usual.claim}" for number, outcome in enumerate(outcomes, 1))]
    body = [[choice.alternative, *(_cell(outcome, choice) for outcome in outcomes)] for choice in choices]
    body.append(["Items, with our choices", *(f"{outcome.usual.items:,}" for outcome in outcomes)])
    flipped = [f"Claim {number} {one.overall}." for number, one in enumerate(outcomes, 1) if one.depends_on]
    notes = [
        f"A cell has the verdict and our effect, whose interval over seeds is at {100 * outcomes[0].usual.level:.3g}%.",
        "It is empty where the choice does not touch the claim.",
        "“Fails” and “not found” are on one side, and a change within seed noise is no flip.",
    ]
    caption = " ".join(flipped) or "No choice flips a verdict."
    title = f"The main claims of {paper} under other hyperparameters"
    return Table(title, header, body, caption, notes, text_columns=len(header))


def _numbers(paper: str, outcome: Outcome) -> list[dict[str, Any]]:
    return [
        {
            "paper": paper,
            "choice": trial.choice.name,
            "alternative": trial.choice.alternative,
            **asdict(trial.judgement),
            "turns": trial.flipped,
            "depends_on": outcome.depends_on,
            "overall": outcome.overall,
        }
        for trial in outcome.trials
    ]


def _panel(title: str, outcome: Outcome) -> Panel:
    lines = [line_of(choice.alternative, judged, marked=flipped) for choice, judged, flipped in outcome.trials]
    return Panel(f"{title} {outcome.usual.claim} ({outcome.usual.unit})", outcome.usual, lines)


def build(needs: Needs, stem: Path) -> None:
    measured = {
        "MS15": [(choice, _ms15_claims(choice, models)) for choice, models in needs.ms15],
        "H14": [(choice, _h14_claims(contrast)) for choice, contrast in needs.h14],
    }
    numbers, tables, panels = [], [], []
    for paper, by_choice in measured.items():
        choices, claims = zip(*by_choice, strict=True)
        outcomes = _judge(choices, claims)
        tables.append(_table(paper, choices, outcomes))
        for number, outcome in enumerate(outcomes, 1):
            numbers += _numbers(paper, outcome)
            panels.append(_panel(f"{paper} {number}.", outcome))
    write_tables(pd.DataFrame(numbers), tables, stem)
    forest(panels, "It flips the verdict", stem)


ARTEFACT = Artefact("robustness", TITLE, needs, build, TABLE_AND_FIGURE)
