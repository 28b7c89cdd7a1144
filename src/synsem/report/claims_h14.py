"""The empirical claims of H14 sections 5 and 6, each as an effect with the range that the claim gives it."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from synsem.experiments.variants import COMPOSED
from synsem.report import glossary
from synsem.report.effects import Effect, Share, mean
from synsem.report.layout import fixed
from synsem.report.phrase_tables import COMPARED, SVO, TWO_WORDS
from synsem.report.published import display, figure, phrase_score
from synsem.report.seed_groups import Group
from synsem.report.verdicts import Claim, Topic

SAME = 0.05  # rho; what "comparable" and "no great improvement" are taken to mean
ADD, WADD = "pas-clblm-add-nl", "pas-clblm-wadd-nl"
_COMPOSED = {variant.name for variant in COMPOSED}

_ADDITION = Topic(
    "addition is enough for two-word phrases",
    f"{glossary.TWO_WORDS} {glossary.RHO} We take a match, or no great gain, to mean a difference of under {SAME}.",
)
_WEIGHTS = Topic(
    "subject-verb-object phrases need weights and tanh",
    f"{glossary.SVO} {glossary.RHO} The best other model is picked in each set of results, ours and the paper's, and "
    "our interval is widened for that choice. The paper trained on the British National Corpus (BNC).",
)
_VERBS = Topic(
    "phrases with verbs are the hardest",
    f"{glossary.TWO_WORDS} SVO phrases have a subject, a verb and an object. The effect is a difference in rho.",
)
_DIMENSIONS = Topic(
    "larger vectors mostly score higher",
    "Effects are in rho. The paper compares 1,000 dimensions with 50. The large models are slow to "
    "train, and may have fewer seeds than the small ones.",
)
_BAG = Topic(
    "the bag of words helps with verbs", f"{glossary.BAG} Effects are in rho, and a large gain is over {SAME}."
)
_HEADS = Topic("composition emphasises the head word", f"{glossary.NORMS} A positive difference favours the head.")


class _Rho(NamedTuple):
    ours: Effect
    published: float


def _rho(groups: list[Group], tasks: Sequence[str], *models: str, ending: str = "") -> _Rho:
    """The mean over tasks, and over the given models or all. `ending` picks the rows of H14's Table 5 or 6."""
    cells = [(runs, task) for runs in groups if runs.model in models or not models for task in tasks]
    published = statistics.fmean(phrase_score(runs.model + ending, task) for runs, task in cells)
    return _Rho(mean([runs.effect(task) for runs, task in cells]), published)


def _lead(first: _Rho, second: _Rho) -> dict[str, Any]:
    """The fields of a claim about a difference."""
    return {"effect": first.ours - second.ours, "published_effect": first.published - second.published}


def _quote(model: str, tasks: Sequence[str]) -> str:
    return ", ".join(f"{phrase_score(model, task):.2f}" for task in tasks)


def _record(section: str, text: str, rho: _Rho, earlier: float, on_bnc: bool) -> Claim:
    """A claim to beat an earlier system. Its score is known only as a figure, so this needs the paper's corpus."""
    quoted, effect = f"{rho.published:.2f} against {earlier:.2f}", rho.ours if on_bnc else None
    return Claim(section, text, quoted, "rho; needs the BNC", effect, earlier, published_effect=rho.published)


def _two_words(main: list[Group], on_bnc: bool) -> Iterator[Topic | Claim]:
    yield _ADDITION
    add, skipgram = _rho(main, TWO_WORDS, ADD), _rho(main, TWO_WORDS, "skipgram")
    quoted = f"{_quote('skipgram', TWO_WORDS)} against {_quote(ADD, TWO_WORDS)}"
    text, measure = (
        "Skip-gram is a strong baseline on two-word phrases",
        "Skip-gram minus Add_nl, mean rho of AN, NN and VO",
    )
    headline = "On two-word phrases, adding skip-gram vectors does about as well as the paper's model."
    yield Claim("5.2", text, quoted, measure, above=-SAME, headline=headline, **_lead(skipgram, add))
    for task in TWO_WORDS:
        quoted = f"{_quote(ADD, [task])} against {_quote('skipgram', [task])}"
        lead = _lead(_rho(main, [task], ADD), _rho(main, [task], "skipgram"))
        text = f"Add_nl matches or beats skip-gram on {task}"
        yield Claim("5.2", text, quoted, "Add_nl minus Skip-gram", above=-SAME, **lead)
    earlier = [figure("table3", "Blacoe and Lapata 2012 (BNC)", task) for task in TWO_WORDS[:2]]
    earlier.append(figure("table3", "Kartsaklis and Sadrzadeh 2013 (ukWaC)", "VO"))
    quoted, best = f"{_quote(ADD, TWO_WORDS)} against {', '.join(map(fixed, earlier))}", statistics.fmean(earlier)
    text, measure = "Add_nl matches or beats the earlier state of the art", "mean lead over it; needs the BNC"
    effect = add.ours - best if on_bnc else None
    yield Claim("5.2", text, quoted, measure, effect, -SAME, published_effect=add.published - best)
    lead = _lead(_rho(main, TWO_WORDS, "pas-clblm-wadd-l", WADD), _rho(main, TWO_WORDS, "pas-clblm-add-l", ADD))
    text, measure = "Weights bring no great gain on two-word phrases", "Wadd minus Add, mean rho of AN, NN and VO"
    headline = "On two-word phrases, weighting the words is no great gain over adding them."
    yield Claim("5.2", text, "Table 3", measure, above=-math.inf, below=SAME, headline=headline, **lead)


def _verbs(main: list[Group], on_bnc: bool) -> Iterator[Topic | Claim]:
    yield _WEIGHTS
    others = [runs for runs in main if runs.model != WADD]
    headlines = {"SVO-SVO": "On subject-verb-object phrases, weights with tanh (Wadd_nl) beat every other model."}
    for task in SVO:
        rival = max(others, key=lambda runs: runs.value(task))
        best = _Rho(rival.effect(task), max(phrase_score(runs.model, task) for runs in others))
        text, quoted = f"Wadd_nl leads on {task}", f"{_quote(WADD, [task])} against {best.published:.2f}"
        measure, lead = f"Wadd_nl minus the best other, {display(rival.model)}", _lead(_rho(main, [task], WADD), best)
        yield Claim("5.3", text, quoted, measure, rivals=len(others), headline=headlines.get(task, ""), **lead)
    cruys = "Van de Cruys et al. 2013 (ukWaC)"
    for system, task in (("Tsubaki et al. 2013 (ukWaC)", "SVO-V-averaged"), (cruys, "SVO-SVO"), (cruys, "SVO-V")):
        text = f"Wadd_nl beats {system} on {task}"
        yield _record("5.3", text, _rho(main, [task], WADD), figure("table4", system, task), on_bnc)
    yield _VERBS
    lead = _lead(_rho(main, ["AN", "NN"]), _rho(main, ["VO", "SVO-SVO", "SVO-V"]))
    text, measure = ("Verb tasks are harder than noun-phrase tasks", "AN and NN minus VO and SVO, mean of all models")
    yield Claim("6", text, "Tables 3 and 4", measure, **lead)


def _dimensions(composed: list[Group], wide: list[Group], on_bnc: bool) -> Iterator[Topic | Claim]:
    yield _DIMENSIONS
    more = f"{wide[0].dim:,} minus {composed[0].dim:,} dimensions"
    lead = _lead(_rho(wide, COMPARED, ending="-wide"), _rho(composed, COMPARED))
    text, headline = "More dimensions raise the scores", "Larger vectors judge phrases better."
    yield Claim("5.4", text, "Table 5", f"{more}, mean rho of Table 5", headline=headline, **lead)
    large, small = _rho(wide, ["SVO-SVO"], WADD, ending="-wide"), _rho(composed, ["SVO-SVO"], WADD)
    text, quoted = "More dimensions do not help Wadd_nl on SVO", f"{large.published:.2f} against {small.published:.2f}"
    yield Claim("5.4", text, quoted, more, above=-math.inf, below=SAME, **_lead(large, small))
    for task, model, system in (
        ("NN", "pas-clblm-add-l", "Blacoe and Lapata 2012 (BNC)"),
        ("VO", WADD, "Kartsaklis and Sadrzadeh 2013 (ukWaC)"),
    ):
        text = f"1,000 dimensions give the best {task} score to date"
        yield _record("5.4", text, _rho(wide, [task], model, ending="-wide"), figure("table3", system, task), on_bnc)


def _bag(composed: list[Group], bagless: list[Group]) -> Iterator[Topic | Claim]:
    yield _BAG
    headlines = {
        "SVO-SVO": "Training on the sentence's other words (a bag of words) helps on subject-verb-object phrases."
    }
    for task in ("VO", "SVO-SVO"):
        lead = _lead(_rho(composed, [task], ADD, WADD), _rho(bagless, [task], ADD, WADD, ending="-no-bow"))
        text = f"With tanh, the bag of words helps on {task}"
        measure = "with the bag minus without, mean of Add_nl and Wadd_nl"
        yield Claim("5.5", text, "Table 6", measure, headline=headlines.get(task, ""), **lead)
    lead = _lead(_rho(composed, ["AN", "NN"]), _rho(bagless, ["AN", "NN"], ending="-no-bow"))
    text, measure = (
        "The bag of words brings no large gain on AN and NN",
        "with the bag minus without, mean of all four functions",
    )
    yield Claim("5.5", text, "Table 6", measure, above=-math.inf, below=SAME, **lead)


def _inspection(norms: pd.DataFrame, neighbours: pd.DataFrame) -> Iterator[Topic | Claim]:
    yield _HEADS
    for category, rows in norms.groupby("category", sort=False):
        head = (rows["role"] == ("predicate" if category == "verb_arg12" else "arg1")).to_numpy()
        by_seed = np.array([row.split() for row in rows["by_seed"]], float)
        leads = by_seed[head][0] - by_seed[~head].max(axis=0)
        effect = Effect({len(leads): leads}) if len(leads) > 1 else None
        first, second = rows["published"][head].max(), rows["published"][~head].max()
        text, quoted = f"The weights of {category} emphasise the head word", f"{first:.2f} against {second:.2f}"
        measure = "the head's norm minus the next largest; needs two seeds"
        yield Claim("6", text, quoted, measure, effect, published_effect=first - second)
    nearest = neighbours.query("model == 'composition' and rank == 1")

    def heads(column: str) -> Share:
        rows = nearest.dropna(subset=column)[["query", "task", column]].to_numpy()
        return Share(sum(query.split()[0 if task == "VO" else 1] == word for query, task, word in rows), len(rows))

    ours, theirs = heads("neighbour"), heads("published")
    text, measure = "A composed phrase lies nearest to its head word", "share of Table 7's phrases"
    quoted = f"{theirs.count} of {theirs.total}"
    yield Claim("6", text, quoted, measure, ours if ours.total else None, 0.5, published_effect=theirs.value)
    text = "Phrases taken as words have neighbours of like meaning"
    yield Claim("6", text, "Table 7", "a matter of judgement: read Table 7", None)


def claims(groups: dict[str, list[Group]], norms: pd.DataFrame, neighbours: pd.DataFrame) -> list[Topic | Claim]:
    main = groups["phrases"]
    composed, on_bnc = [runs for runs in main if runs.model in _COMPOSED], main[0].first["paper"] == "BNC"
    return [
        *_two_words(main, on_bnc),
        *_verbs(main, on_bnc),
        *_dimensions(composed, groups["wide"], on_bnc),
        *_bag(composed, groups["bagless"]),
        *_inspection(norms, neighbours),
    ]
