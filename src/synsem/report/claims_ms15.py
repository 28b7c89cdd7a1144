"""The empirical claims of MS15 section 6, each as an effect with the range that the claim gives it."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from synsem.report.effects import Effect, mean
from synsem.report.published import display, figure, nearest_size
from synsem.report.seed_groups import Group
from synsem.report.verdicts import Claim

# What "similar", "no clear impact" and "a large number" are taken to mean.
SAME_COSINE, SAME_RHO, SAME_POINTS, MANY = 0.05, 0.05, 2.0, 0.1

CONTROL, _WITH_LEXICON = "lexicon-only", ("cbom", "cbsowm")
_RIGHT_ANGLES = "An analogy is more often solved if its changes of meaning and of grammar are at right angles."
_LEADS = {
    ("cbom", "cbow"): "Stems and suffixes (CBOM) solve more analogies than plain CBOW.",
    ("cbsowm", "skipgram"): "Word order, stems and suffixes together (CBSOWM) solve more analogies than skip-gram.",
    ("cbsowm", "cbom"): "Word order adds to stems and suffixes: CBSOWM solves more analogies than CBOM.",
}


def _mean(groups: list[Group], model: str, metric: str) -> Effect:
    return mean([runs.effect(metric) for runs in groups if runs.model == model])


def _gap(groups: list[Group], metric: str, first: str, second: str, unit: str) -> tuple[str, Effect]:
    effect = _mean(groups, first, metric) - _mean(groups, second, metric)
    return f"{display(first)} minus {display(second)}, {unit}", effect


def _control(groups: list[Group], metric: str, first: str, second: str) -> dict[str, Any]:
    """If just one of two models has a lexicon, the same gap with the untrained control in that model's place."""
    pair = [CONTROL if model in _WITH_LEXICON else model for model in (first, second)]
    if pair.count(CONTROL) != 1 or all(runs.model != CONTROL for runs in groups):
        return {}
    return {"control": ("lexicon alone", _mean(groups, pair[0], metric) - _mean(groups, pair[1], metric))}


def _slope(runs: Group, kind: str) -> Claim:
    text = f"A smaller cosine predicts a right answer: {display(runs.model)}, {kind} questions"
    measure, slope = f"{display(runs.model)}'s logistic regression, coefficient", runs.effect(f"slope_{kind}")
    claim = Claim("6.1", text, "p < 0.001", measure, slope, -math.inf, 0)
    if kind != "all":
        return claim
    control = "plain cosine held fixed", runs.effect("slope_controlled")
    return claim._replace(control=control, headline=_RIGHT_ANGLES * (runs.model == "cbow"))


def _angles(angles: list[Group]) -> Iterator[Claim]:
    for other in ("skipgram", "glove"):
        text = f"CBOW's cosines lie to the right of {display(other)}'s"
        yield Claim("6.1", text, "Figure 4", *_gap(angles, "cosine", "cbow", other, "mean cosine"))
    gap = _gap(angles, "cosine", "skipgram", "glove", "mean cosine")
    yield Claim("6.1", "Skip-gram and GloVe have similar cosines", "Figure 4", *gap, -SAME_COSINE, SAME_COSINE)
    gap = _gap(angles, "cosine_size", "cbow", "cbsow", "size of cosine")
    yield Claim("6.2", "CBSOW shifts the cosines marginally towards zero", "Figure 8", *gap, 0, SAME_COSINE)
    for model in _WITH_LEXICON:
        compared = angles, "cosine_size", "cbow", model
        text = f"{display(model)} shifts the cosines towards zero"
        yield Claim("6.2", text, "Figure 8", *_gap(*compared, "size of cosine"), **_control(*compared))
    text, gap = (
        "Many more cosines are zero in CBOM than in CBSOWM",
        _gap(angles, "cosine_zero", "cbom", "cbsowm", "share"),
    )
    yield Claim("6.2", text, "Figure 8", *gap, MANY, control=("lexicon alone", _mean(angles, CONTROL, "cosine_zero")))
    gap = _gap(angles, "cosine_nonzero", "cbom", "cbow", "size of cosine")
    yield Claim("6.2", "CBOM's other cosines are less orthogonal than CBOW's", "Figure 8", *gap)


def _meaning(groups: list[Group]) -> Claim:
    headline = "Stems and suffixes (CBOM) help to judge how close a noun and a verb are in meaning."
    gap = _gap(groups, "noun_verb", "cbom", "cbow", "rho")
    return Claim("6.2", "Morphology helps noun-verb similarity", "Figure 5", *gap, headline=headline)


def _grammar(groups: list[Group]) -> Claim:
    headline = "Word order (CBSOW) helps to group words by their part of speech."
    gap = _gap(groups, "pos", "cbsow", "cbow", "points")
    return Claim("6.2", "Word order helps POS induction", "Figure 6", *gap, headline=headline)


def _spaces(sweep: list[Group], largest: list[Group]) -> Iterator[Claim]:
    yield _meaning(sweep)
    gap = _gap(sweep, "noun_verb", "cbsow", "cbow", "rho")
    yield Claim("6.2", "Word order has no clear impact on noun-verb similarity", "Figure 5", *gap, -SAME_RHO, SAME_RHO)
    yield _grammar(sweep)
    for first in ("cbow", "cbsowm"):
        text = f"{display(first)} beats CBOM at POS induction"
        yield Claim("6.2", text, "Figure 6", *_gap(sweep, "pos", first, "cbom", "points"))
    text = f"CBSOWM is comparable to CBSOW at POS induction, at {largest[0].dim} dimensions"
    yield Claim("6.2", text, "Figure 6", *_gap(largest, "pos", "cbsowm", "cbsow", "points"), -SAME_POINTS, SAME_POINTS)


def _sizes(sweep: list[Group], largest: list[Group]) -> Iterator[Claim]:
    pairs = [("cbsowm", "cbow"), ("cbsowm", "cbsow"), ("cbom", "cbsow"), ("cbom", "cbow"), ("cbsow", "cbow")]
    for first, second in pairs:
        text = f"{display(first)} beats {display(second)} on analogies across sizes"
        compared = sweep, "accuracy", first, second
        yield Claim("6.2", text, "Figure 7", *_gap(*compared, "points"), **_control(*compared))
    text = f"CBSOWM beats CBOM on analogies, at {largest[0].dim} dimensions"
    yield Claim("6.2", text, "Figure 7", *_gap(largest, "accuracy", "cbsowm", "cbom", "points"))
    gap = _gap(sweep, "section:capital-common-countries", "cbsowm", "cbow", "points")
    yield Claim("6.2", "Even capitals of common countries gain from the decomposition", "no figure", *gap)
    small, luong = [runs for runs in sweep if runs.dim == 40], figure("footnote4", "Luong et al. 2013", "50")
    for model in _WITH_LEXICON:
        text, theirs = f"{display(model)} at 40 dimensions beats Luong et al.", figure("footnote4", model, "40")
        claim = Claim(
            "footnote 4", text, f"{theirs} against {luong}", "accuracy, percent", None, luong, math.inf, theirs
        )
        if small:
            control = "lexicon alone", _mean(small, CONTROL, "accuracy")
            claim = claim._replace(effect=_mean(small, model, "accuracy"), control=control)
        yield claim


def _beats(groups: list[Group], first: str, second: str, size: str, metric: str = "accuracy") -> Claim:
    """A lead in Table 1's column for `size` words. The groups are those of one corpus, if we have one of that size."""
    one, other = figure("table1", first, size), figure("table1", second, size)
    text = f"{display(first)} beats {display(second)} in Table 1, on {groups[0].corpus if groups else size + ' words'}"
    measure, effect = _gap(groups, metric, first, second, "points") if groups else ("needs that size, points", None)
    quoted, control = f"{one:.2f} against {other:.2f} ({size})", _control(groups, metric, first, second)
    return Claim("6.2", text, quoted, measure, effect, published_effect=one - other, **control)


def _size(groups: list[Group]) -> str:
    return nearest_size(groups[0].tokens or 1)


def _table1(corpora: list[list[Group]]) -> Iterator[Claim]:
    for number, groups in enumerate(corpora):
        pairs = [("cbsow", "cbow"), ("cbom", "cbow"), ("cbom", "cbsow"), ("cbsowm", "cbsow"), ("cbsowm", "skipgram")]
        pairs += [("cbsowm", "cbom"), ("glove", "cbsowm") if _size(groups) == "1.6B" else ("cbsowm", "glove")]
        for pair in pairs:
            yield _beats(groups, *pair, _size(groups))._replace(headline="" if number else _LEADS.get(pair, ""))
    if "1.6B" not in map(_size, corpora):
        yield _beats([], "glove", "cbsowm", "1.6B")


def _more_text(corpora: list[list[Group]]) -> Iterator[Claim]:
    """How leads change from the smallest corpus to the largest."""
    ends = [pick(corpora, key=lambda groups: groups[0].tokens or 0) for pick in (min, max)]
    for first, second, change, *wanted in (
        ("cbom", "cbsow", "shrinks", -math.inf, 0.0),
        ("cbsow", "cbow", "stays or grows", -SAME_POINTS, math.inf),
        ("cbsowm", "glove", "shrinks", -math.inf, 0.0),
    ):
        small, large = (_beats(groups, first, second, _size(groups)) for groups in ends)
        text = f"{display(first)}'s lead over {display(second)} {change} with more text"
        measure = "the lead on the largest corpus minus that on the smallest, points"
        claim = Claim("6.2", text, "Table 1", measure, None, *wanted)  # type: ignore[arg-type]
        if _size(ends[0]) != _size(ends[1]) and small.effect and large.effect:
            published = large.published_effect - small.published_effect
            claim = claim._replace(effect=large.effect - small.effect, published_effect=published)
        yield claim


def claims(groups: dict[str, list[Group]]) -> dict[str, list[Claim]]:
    """The claims by topic. Those about Figures 5 to 7 are means over the vector sizes, unless they name one."""
    sweep, kinds = groups["sweep"], ("all", "semantic", "syntactic")
    largest = [runs for runs in sweep if runs.dim == max(runs.dim for runs in sweep)]
    corpora = [list(own) for _, own in itertools.groupby(groups["table1"], lambda runs: runs.corpus)]
    return {
        "orthogonality predicts right answers": [_slope(runs, kind) for runs in groups["slopes"] for kind in kinds],
        "word order and morphology make the vectors more orthogonal": list(_angles(groups["angles"])),
        "morphology helps with meaning, and word order with grammar": list(_spaces(sweep, largest)),
        "both help with analogies, at all vector sizes": list(_sizes(sweep + groups["control"], largest)),
        "the combined model answers the most analogies": list(_table1(corpora)),
        "with more text, morphology matters less and word order no less": list(_more_text(corpora)),
    }


def main_claims(groups: list[Group], accuracy: str) -> list[Claim]:
    """The main claims, all measured on Table 1's models of one corpus. `accuracy` names the score on analogies."""
    cbow = next(runs for runs in groups if runs.model == "cbow")
    leads = [_beats(groups, *pair, _size(groups), accuracy)._replace(headline=line) for pair, line in _LEADS.items()]
    return [_slope(cbow, "all"), _meaning(groups), _grammar(groups), *leads]
