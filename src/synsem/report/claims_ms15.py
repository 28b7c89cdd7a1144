"""The empirical claims of MS15 section 6, each as an effect with the range that the claim gives it."""

import math
from collections.abc import Iterator

from synsem.report import glossary
from synsem.report.effects import Effect, mean
from synsem.report.published import display, figure, nearest_size
from synsem.report.seed_groups import Group
from synsem.report.verdicts import Claim, Topic

# What "similar", "no clear impact" and "a large number" are taken to mean.
SAME_COSINE, SAME_RHO, SAME_POINTS, MANY = 0.05, 0.05, 2.0, 0.1

_SLOPES = Topic(
    "orthogonality predicts right answers",
    f"{glossary.COSINE} {glossary.COEFFICIENT} "
    "The paper gives a p-value but no coefficient, so only the sign is tested.",
)
_ORIGINALS = Topic(
    "CBOW is the least orthogonal of the original models",
    f"{glossary.COSINE} The paper plots the cosines and gives no number. We take similar to mean within {SAME_COSINE}.",
)
_EXTENSIONS = Topic(
    "word order and morphology make the vectors more orthogonal",
    f"{glossary.COSINE} The paper plots the cosines and gives no number. "
    f"We take marginal to mean within {SAME_COSINE}, and many to mean over {MANY:.0%}.",
)
_NOUN_VERB = Topic(
    "morphology helps with meaning",
    f"{glossary.NOUN_VERB} {glossary.RHO} Effects are means over the vector sizes of Figure 5. "
    "The paper gives no number.",
)
_POS = Topic("word order helps with grammar", f"{glossary.POS} {glossary.POINTS} The paper gives no number.")
_SIZES = Topic(
    "both help with analogies, at all vector sizes",
    f"{glossary.ANALOGY} {glossary.POINTS} The paper gives numbers only for 40 dimensions.",
)
_TABLE1 = Topic(
    "the combined model answers the most analogies",
    f"{glossary.ANALOGY} {glossary.POINTS} The paper's effect comes from the column of its Table 1 "
    "whose corpus is nearest to ours in size.",
)
_CONTROL = Topic(
    "training adds to what the lexicon gives (our own check)",
    f"{glossary.CONTROL} The paper has no such control. Compare these effects with CBOM's lead over CBOW above: the "
    "smaller they are, the more of that lead is owed to the lexicon.",
)
_MORE_TEXT = Topic(
    "with more text, morphology matters less and word order no less",
    "These claims compare corpora of different sizes. The paper's figures are for 17M, 120M and 1.6B words. "
    + glossary.POINTS,
)
_HEADLINES = {
    ("cbow", "all"): "An analogy is more often solved if its changes of meaning and of grammar are at right angles.",
    ("cbom", "cbow"): "Splitting words into stem and suffix (CBOM) solves more analogies than plain CBOW.",
    ("cbsowm", "skipgram"): "Word order, stems and suffixes together (CBSOWM) solve more analogies than skip-gram.",
}


def _mean(groups: list[Group], model: str, metric: str) -> Effect:
    return mean([runs.effect(metric) for runs in groups if runs.model == model])


def _gap(groups: list[Group], metric: str, first: str, second: str, unit: str) -> tuple[str, Effect]:
    effect = _mean(groups, first, metric) - _mean(groups, second, metric)
    return f"{display(first)} minus {display(second)}, {unit}", effect


def _orthogonality(angles: list[Group], slopes: list[Group]) -> Iterator[Topic | Claim]:
    yield _SLOPES
    for runs in slopes:
        for kind in ("all", "semantic", "syntactic"):
            text = f"A smaller cosine predicts a right answer: {display(runs.model)}, {kind} questions"
            slope, headline = runs.effect(f"slope_{kind}"), _HEADLINES.get((runs.model, kind), "")
            measure = f"{display(runs.model)}'s logistic coefficient"
            yield Claim("6.1", text, "p < 0.001", measure, slope, -math.inf, 0, headline=headline)
    yield _ORIGINALS
    for other in ("skipgram", "glove"):
        text = f"CBOW's cosines lie to the right of {display(other)}'s"
        yield Claim("6.1", text, "Figure 4", *_gap(angles, "cosine", "cbow", other, "mean cosine"))
    gap = _gap(angles, "cosine", "skipgram", "glove", "mean cosine")
    yield Claim("6.1", "Skip-gram and GloVe have similar cosines", "Figure 4", *gap, -SAME_COSINE, SAME_COSINE)
    yield _EXTENSIONS
    for model in ("cbsow", "cbom", "cbsowm"):
        gap = _gap(angles, "cosine_size", "cbow", model, "mean absolute cosine")
        yield Claim("6.2", f"{display(model)} shifts the cosines towards zero", "Figure 8", *gap)
        if model == "cbsow":
            yield Claim("6.2", "CBSOW's shift is marginal", "Figure 8", *gap, -SAME_COSINE, SAME_COSINE)
    zeros = _mean(angles, "cbom", "cosine_zero")
    yield Claim("6.2", "Many of CBOM's cosines are exactly zero", "Figure 8", "share of questions", zeros, MANY)
    gap = _gap(angles, "cosine_nonzero", "cbom", "cbow", "mean absolute cosine where not zero")
    yield Claim("6.2", "CBOM's other cosines are less orthogonal than CBOW's", "Figure 8", *gap)
    gap = _gap(angles, "cosine_zero", "cbom", "cbsowm", "share exactly zero")
    yield Claim("6.2", "CBSOWM's cosines are less bimodal than CBOM's", "Figure 8", *gap)


def _sweeps(sweep: list[Group]) -> Iterator[Topic | Claim]:
    size = max(runs.dim for runs in sweep)
    largest, large = [runs for runs in sweep if runs.dim == size], f"points at {size} dimensions"
    rho, points = "rho over all sizes", "points over all sizes"
    yield _NOUN_VERB
    gap = _gap(sweep, "noun_verb", "cbom", "cbow", rho)
    headline = "Stems and suffixes (CBOM) help to judge how close a noun and a verb are in meaning."
    yield Claim("6.2", "Morphology helps noun-verb similarity", "Figure 5", *gap, headline=headline)
    gap = _gap(sweep, "noun_verb", "cbsow", "cbow", rho)
    yield Claim("6.2", "Word order has no clear impact on noun-verb similarity", "Figure 5", *gap, -SAME_RHO, SAME_RHO)
    yield _POS
    gap = _gap(sweep, "pos", "cbsow", "cbow", points)
    headline = "Word order (CBSOW) helps to group words by their part of speech."
    yield Claim("6.2", "Word order helps POS induction", "Figure 6", *gap, headline=headline)
    gap = _gap(sweep, "pos", "cbow", "cbom", points)
    yield Claim("6.2", "CBOM is worse than CBOW at POS induction", "Figure 6", *gap)
    yield Claim("6.2", "CBSOWM beats CBOM at POS induction", "Figure 6", *_gap(sweep, "pos", "cbsowm", "cbom", points))
    gap = _gap(largest, "pos", "cbsowm", "cbsow", large)
    text = "Large CBSOWM is comparable to CBSOW at POS induction"
    yield Claim("6.2", text, "Figure 6", *gap, -SAME_POINTS, SAME_POINTS)
    yield _SIZES
    pairs = [("cbsowm", "cbow"), ("cbsowm", "cbsow"), ("cbom", "cbsow"), ("cbom", "cbow"), ("cbsow", "cbow")]
    for first, second in pairs:
        text = f"{display(first)} beats {display(second)} on analogies across sizes"
        yield Claim("6.2", text, "Figure 7", *_gap(sweep, "accuracy", first, second, points))
    gap = _gap(largest, "accuracy", "cbsowm", "cbom", large)
    yield Claim("6.2", "Large CBSOWM beats CBOM on analogies", "Figure 7", *gap)
    gap = _gap(sweep, "section:capital-common-countries", "cbsowm", "cbow", points)
    yield Claim("6.2", "Even capitals of common countries gain from the decomposition", "no figure", *gap)
    small, luong = [runs for runs in sweep if runs.dim == 40], figure("footnote4", "Luong et al. 2013", "50")
    for model in ("cbom", "cbsowm"):
        text = f"{display(model)} at 40 dimensions beats the quoted score of Luong et al."
        effect = _mean(small, model, "accuracy") if small else None
        theirs = figure("footnote4", model, "40")
        yield Claim("footnote 4", text, f"{theirs} against {luong}", "percent", effect, luong, published_effect=theirs)


def _table1(groups: list[Group]) -> Iterator[Topic | Claim]:
    corpora: dict[str, list[Group]] = {}
    for runs in sorted(groups, key=lambda runs: runs.tokens or 0):
        corpora.setdefault(runs.corpus, []).append(runs)

    def beats(first: str, second: str, size: str, name: str | None) -> Claim:
        one, other = figure("table1", first, size), figure("table1", second, size)
        quoted = f"{one:.2f} against {other:.2f} ({size})"
        text = f"{display(first)} beats {display(second)} in Table 1, on {name or size + ' words'}"
        if not name:
            return Claim("6.2", text, quoted, "needs a corpus of that size", None, published_effect=one - other)
        gap = _gap(corpora[name], "accuracy", first, second, "points")
        headline = _HEADLINES.get((first, second), "") if name == groups[0].corpus else ""
        return Claim("6.2", text, quoted, *gap, published_effect=one - other, headline=headline)

    sizes = {name: nearest_size(own[0].tokens or 1) for name, own in corpora.items()}
    for name, size in sizes.items():
        pairs = [("cbsow", "cbow"), ("cbom", "cbow"), ("cbom", "cbsow"), ("cbsowm", "cbsow"), ("cbsowm", "cbom")]
        pairs += [("cbsowm", "skipgram"), ("glove", "cbsowm") if size == "1.6B" else ("cbsowm", "glove")]
        yield _TABLE1
        yield from (beats(first, second, size, name) for first, second in pairs)
        yield _CONTROL
        for metric, questions in (("accuracy", "all"), ("semantic", "the semantic")):
            text = f"CBOM beats its own untrained control on {questions} questions, on {name}"
            gap = _gap(corpora[name], metric, "cbom", "lexicon-only", "points")
            yield Claim("control", text, "not in the paper", *gap)
    yield _MORE_TEXT
    if "1.6B" not in sizes.values():
        yield beats("glove", "cbsowm", "1.6B", None)

    yield from more_text(list(corpora.values()) if len(set(sizes.values())) > 1 else [])


def more_text(corpora: list[list[Group]]) -> Iterator[Claim]:
    """The claims about how leads change with the corpus, given the models of each corpus from smallest to largest."""

    def growth(first: str, second: str) -> Effect | None:
        if len(corpora) < 2 or not {first, second} <= {runs.model for runs in corpora[0]}:
            return None
        gaps = [_gap(own, "accuracy", first, second, "")[1] for own in corpora]
        return gaps[-1] - gaps[0]

    measure = "the lead on the largest corpus minus that on the smallest; needs two sizes"
    text = "CBOM's lead over CBSOW shrinks with more text"
    yield Claim("6.2", text, "23.46, 11.60, 2.46", measure, growth("cbom", "cbsow"), -math.inf, 0)
    text = "CBSOW's lead over CBOW stays or grows with more text"
    yield Claim("6.2", text, "2.36, 3.52, 5.24", measure, growth("cbsow", "cbow"), -SAME_POINTS)
    text = "CBSOWM's lead over GloVe shrinks with more text"
    yield Claim("6.2", text, "19.39, 5.01, -4.22", measure, growth("cbsowm", "glove"), -math.inf, 0)


def claims(groups: dict[str, list[Group]]) -> list[Topic | Claim]:
    return [*_orthogonality(groups["angles"], groups["slopes"]), *_sweeps(groups["sweep"]), *_table1(groups["table1"])]
