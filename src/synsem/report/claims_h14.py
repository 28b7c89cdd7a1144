"""The empirical claims of H14 sections 5 and 6, each as an effect with the range that the claim gives it."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from synsem.evaluation.bootstrap import SHARE
from synsem.experiments.variants import COMPOSED
from synsem.report.effects import Effect, mean
from synsem.report.inspection import head_word, is_head
from synsem.report.phrase_tables import COMPARED, SVO, TWO_WORDS
from synsem.report.published import display, figure, phrase_score
from synsem.report.seed_groups import Group
from synsem.report.verdicts import Claim

SAME = 0.05  # rho; what "comparable" and "no great improvement" are taken to mean
ADD, WADD = "pas-clblm-add-nl", "pas-clblm-wadd-nl"
_COMPOSED = {variant.name for variant in COMPOSED}
_BLACOE, _KARTSAKLIS = "Blacoe and Lapata 2012 (BNC)", "Kartsaklis and Sadrzadeh 2013 (ukWaC)"


class _Rho(NamedTuple):
    ours: Effect
    published: float
    elsewhere: Effect | None  # on the other tests of verbs, if this is a score on SVO and the runs have taken them


def _rho(groups: list[Group], tasks: Sequence[str], *models: str, ending: str = "") -> _Rho:
    """The mean over tasks, and over the given models or all. `ending` picks the rows of H14's Table 5 or 6."""
    cells = [(runs, task) for runs in groups if runs.model in models or not models for task in tasks]
    published = statistics.fmean(phrase_score(runs.model + ending, task) for runs, task in cells)
    others = [
        (runs, name) for runs, task in cells for name in (f"ks2013-{task}", f"ml2008-{task.replace('SVO', 'SV')}")
    ]
    elsewhere = (
        mean([runs.effect(name) for runs, name in others]) if all(name in runs for runs, name in others) else None
    )
    return _Rho(mean([runs.effect(task) for runs, task in cells]), published, elsewhere)


def _lead(first: _Rho, second: _Rho) -> dict[str, Any]:
    """The fields of a claim about a difference."""
    elsewhere = first.elsewhere - second.elsewhere if first.elsewhere and second.elsewhere else None
    published = first.published - second.published
    return {"effect": first.ours - second.ours, "published_effect": published, "elsewhere": elsewhere}


def _record(section: str, text: str, rho: _Rho, earlier: float, on_bnc: bool) -> Claim:
    """A claim to beat an earlier system. Its score is known only as a figure, so this needs the paper's corpus."""
    quoted, effect = f"{rho.published:.2f} against {earlier:.2f}", rho.ours if on_bnc else None
    return Claim(section, text, quoted, "needs the BNC, rho", effect, earlier, published_effect=rho.published)


def _baseline(main: list[Group]) -> Claim:
    text, measure = "Skip-gram is a strong baseline on two-word phrases", "Skip-gram minus Add_nl on AN, NN and VO, rho"
    headline = "On two-word phrases, adding skip-gram vectors does about as well as the paper's model."
    lead = _lead(_rho(main, TWO_WORDS, "skipgram"), _rho(main, TWO_WORDS, ADD))
    return Claim("5.2", text, "Table 3", measure, above=-SAME, headline=headline, **lead)


def _addition(main: list[Group]) -> Claim:
    text, measure = "Weights bring no great gain on two-word phrases", "Wadd minus Add on AN, NN and VO, rho"
    headline = "On two-word phrases, weighting the words is no great gain over adding them."
    lead = _lead(_rho(main, TWO_WORDS, "pas-clblm-wadd-l", WADD), _rho(main, TWO_WORDS, "pas-clblm-add-l", ADD))
    return Claim("5.2", text, "Table 3", measure, above=-math.inf, below=SAME, headline=headline, **lead)


def _two_words(main: list[Group], on_bnc: bool) -> Iterator[Claim]:
    yield _baseline(main)
    for task in TWO_WORDS:
        text, lead = (
            f"Add_nl matches or beats skip-gram on {task}",
            _lead(*(_rho(main, [task], one) for one in (ADD, "skipgram"))),
        )
        yield Claim("5.2", text, "Table 3", "Add_nl minus Skip-gram, rho", above=-SAME, **lead)
    earlier = statistics.fmean(figure("table3", _KARTSAKLIS if task == "VO" else _BLACOE, task) for task in TWO_WORDS)
    claim = _record("5.2", "Add_nl matches the earlier state of the art", _rho(main, TWO_WORDS, ADD), earlier, on_bnc)
    yield claim._replace(above=round(earlier - SAME, 3))
    yield _addition(main)


def _weights(main: list[Group]) -> Claim:
    """The best other model is picked in each set of results: ours, the paper's, and ours on the other tests."""
    others = {runs.model: _rho([runs], SVO) for runs in main if runs.model != WADD}
    rival = max(others, key=lambda model: others[model].ours.value)
    elsewhere = max(
        (rho.elsewhere for rho in others.values() if rho.elsewhere), key=lambda one: one.value, default=None
    )
    lead = _lead(
        _rho(main, SVO, WADD), _Rho(others[rival].ours, max(rho.published for rho in others.values()), elsewhere)
    )
    text, measure = "Wadd_nl leads on SVO, over Table 4's four scores", f"Wadd_nl minus {display(rival)}, rho"
    headline = "On subject-verb-object phrases, weights with tanh (Wadd_nl) beat every other model."
    return Claim("5.3", text, "Table 4", measure, rivals=len(others), headline=headline, **lead)


def _verbs(main: list[Group], on_bnc: bool) -> Iterator[Claim]:
    yield _weights(main)
    cruys = "Van de Cruys et al. 2013 (ukWaC)"
    for system, task in (("Tsubaki et al. 2013 (ukWaC)", "SVO-V-averaged"), (cruys, "SVO-SVO"), (cruys, "SVO-V")):
        text = f"Wadd_nl beats {system} on {task}"
        yield _record("5.3", text, _rho(main, [task], WADD), figure("table4", system, task), on_bnc)
    lead = _lead(_rho(main, ["AN", "NN"]), _rho(main, ["VO", "SVO-SVO", "SVO-V"]))
    text, measure = "Verb tasks are harder than noun-phrase tasks", "AN and NN minus VO and SVO for all models, rho"
    yield Claim("6", text, "Tables 3 and 4", measure, **lead)


def _dimensions(composed: list[Group], wide: list[Group], on_bnc: bool) -> Iterator[Claim]:
    measure = f"{wide[0].dim:,} minus {composed[0].dim:,} dimensions, rho"
    lead = _lead(_rho(wide, COMPARED, ending="-wide"), _rho(composed, COMPARED))
    yield Claim("5.4", "More dimensions raise the scores", "Table 5", measure, **lead)
    lead = _lead(_rho(wide, ["SVO-SVO"], WADD, ending="-wide"), _rho(composed, ["SVO-SVO"], WADD))
    text = "More dimensions do not help Wadd_nl on SVO"
    yield Claim("5.4", text, "Table 5", measure, above=-math.inf, below=SAME, **lead)
    for task, model, system in (("NN", "pas-clblm-add-l", _BLACOE), ("VO", WADD, _KARTSAKLIS)):
        text = f"1,000 dimensions give the best {task} score to date"
        yield _record("5.4", text, _rho(wide, [task], model, ending="-wide"), figure("table3", system, task), on_bnc)


def _bag_helps(composed: list[Group], bagless: list[Group], task: str) -> Claim:
    lead = _lead(_rho(composed, [task], ADD, WADD), _rho(bagless, [task], ADD, WADD, ending="-no-bow"))
    text, measure = f"With tanh, the bag of words helps on {task}", "Add_nl and Wadd_nl with the bag minus without, rho"
    headline = "Training on the sentence's other words (a bag of words) helps on subject-verb-object phrases."
    return Claim("5.5", text, "Table 6", measure, headline=headline * (task == "SVO-SVO"), **lead)


def _bag(composed: list[Group], bagless: list[Group]) -> Iterator[Claim]:
    yield from (_bag_helps(composed, bagless, task) for task in ("VO", "SVO-SVO"))
    lead = _lead(_rho(composed, ["AN", "NN"]), _rho(bagless, ["AN", "NN"], ending="-no-bow"))
    text, measure = "The bag of words brings no large gain on AN and NN", "with the bag minus without, rho"
    yield Claim("5.5", text, "Table 6", measure, above=-math.inf, below=SAME, **lead)


def _heads(norms: pd.DataFrame, neighbours: pd.DataFrame) -> Iterator[Claim]:
    for category, rows in norms.groupby("category", sort=False):
        head = np.array([is_head(category, role) for role in rows["role"]])
        by_seed = np.array([row.split() for row in rows["by_seed"]], float)
        leads = by_seed[head][0] - by_seed[~head].max(axis=0)
        first, second = rows["published"][head].max(), rows["published"][~head].max()
        text, measure = f"The weights of {category} emphasise the head word", "the head's minus the next largest, norm"
        yield Claim("6", text, "Table 8", measure, Effect({len(leads): leads}), published_effect=first - second)
    nearest = neighbours.query("model == 'composition' and rank == 1")
    theirs, known = (nearest["published"] == nearest["query"].map(head_word)).mean(), nearest.dropna(subset="neighbour")
    heads = np.array([np.array(row.by_seed.split()) == head_word(row.query) for row in known.itertuples()])
    ours = Effect({heads.shape[1]: heads.mean(axis=0)}, scale=SHARE, items=len(heads)) if len(heads) else None
    text = "A composed phrase lies nearest to its head word"
    yield Claim("6", text, "Table 7", "Table 7's phrases, share", ours, 0.5, published_effect=theirs)


def claims(groups: dict[str, list[Group]], norms: pd.DataFrame, neighbours: pd.DataFrame) -> dict[str, list[Claim]]:
    """The claims by topic."""
    main = groups["phrases"]
    composed, on_bnc = [runs for runs in main if runs.model in _COMPOSED], main[0].first["paper"] == "BNC"
    return {
        "addition is enough for two-word phrases": list(_two_words(main, on_bnc)),
        "subject-verb-object phrases need weights and tanh": list(_verbs(main, on_bnc)),
        "larger vectors mostly score higher": list(_dimensions(composed, groups["wide"], on_bnc)),
        "the bag of words helps with verbs": list(_bag(composed, groups["bagless"])),
        "composition emphasises the head word": list(_heads(norms, neighbours)),
    }


def main_claims(main: list[Group], bagless: list[Group]) -> list[Claim]:
    return [_baseline(main), _addition(main), _weights(main), _bag_helps(main, bagless, "SVO-SVO")]
