"""`results/claims`: whether each claim of the two papers reproduces, and whether it generalises to other items."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from synsem.common.paths import PathLike
from synsem.io.files import read_json
from synsem.io.tsv import read_frame
from synsem.papers.artefact import Artefact
from synsem.papers.groups import corpus_label
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import Table, fixed, score_text, write_tables
from synsem.papers.statistics.verdicts import (
    DEPENDS,
    MEANINGS,
    ONE_SEED,
    UNTESTED,
    Claim,
    Judgement,
    adjusted_level,
    flips,
)
from synsem.pipeline.corpora import Corpus

TOO_FEW_SEEDS = "Each model was trained once, so this run gives effects but no verdicts. Set seeds to 3 or more."


@dataclass(frozen=True)
class Topic:
    """One of an artefact's `Claims`, with the runs that it has asked for."""

    name: str
    needs: Any
    measure: Callable[[Any], list[Claim]] = field(repr=False)


class Needs(NamedTuple):
    topics: dict[str, list[Topic]]  # by paper
    corpora: dict[str, list[Corpus]]  # by paper
    robustness: Path | None


def needs(declared: Sequence[Artefact], planner: Planner) -> Needs:
    corpora = {"MS15": planner.word_corpora, "H14": planner.pas_corpora}
    for corpus in (*planner.word_corpora, *planner.pas_corpora):
        planner.read(corpus)
    topics: dict[str, list[Topic]] = {paper: [] for paper in corpora}
    for artefact in declared:
        for claims in artefact.claims:
            topics[artefact.paper].append(Topic(claims.topic, claims.needs(planner), claims.measure))
    robustness = planner.result("robustness", ".tsv") if planner.config.report_robustness else None
    return Needs(topics, corpora, robustness)


@dataclass(frozen=True)
class ClaimRow(Judgement):
    """A row of claims.tsv. docs/findings.md describes the columns."""

    paper: str
    section: str
    topic: str
    published: str
    ci_low: float
    ci_high: float
    carries_over: str
    carried_level: float
    carried_effect: float
    carried_low: float
    carried_high: float
    control: str
    control_effect: float
    control_low: float
    control_high: float
    seed_noise: str
    corpus: str
    tokens: int
    comparable: bool
    alternative: str = ""
    alternative_effect: float = math.nan
    alternative_verdict: str = ""  # only if the alternative flips the verdict

    @property
    def full_verdict(self) -> str:
        if self.alternative_verdict:
            return f"{self.verdict} (with {self.alternative}: {self.alternative_verdict})"
        return self.verdict


def read_claims(path: PathLike) -> list[ClaimRow]:
    text = tuple(column.name for column in fields(ClaimRow) if column.type is str)
    frame = read_frame(path, text).fillna(dict.fromkeys(text, ""))
    return [ClaimRow(**row) for row in frame.to_dict("records")]


def _seed_noise(verdict: str) -> str:
    return {UNTESTED: "", ONE_SEED: "not measured"}.get(verdict, "measured")


def _with_alternative(row: ClaimRow, claim: Claim) -> ClaimRow:
    if not (claim.alternative and claim.effect):
        return row
    other = replace(claim, measured=claim.alternative.measured).reproduced()
    verdict = other.verdict(row.level) if flips(claim.reproduced(), other, row.level) else ""
    return replace(row, alternative=claim.alternative.name, alternative_effect=other.value, alternative_verdict=verdict)


def judge(paper: str, topics: list[Topic], corpora: list[Corpus]) -> list[ClaimRow]:
    """A paper's claims are judged together, at a level that allows for their number."""
    claims = [(topic.name, claim) for topic in topics for claim in topic.measure(topic.needs)]
    level = adjusted_level([claim.reproduced() for _, claim in claims])
    general_level = adjusted_level([claim.generalised() for _, claim in claims])
    by_name = {corpus.name: corpus for corpus in corpora}
    rows = []
    for topic, claim in claims:
        corpus = by_name[claim.corpus] if claim.corpus else corpora[0]
        reproduced = claim.reproduced().judged(level)
        generalised = claim.generalised().judged(general_level)
        control = claim.with_effect(claim.control.effect if claim.control else None).reproduced().judged(level)
        low, high = claim.reproduced().interval()
        row = ClaimRow(
            **asdict(reproduced),
            paper=paper,
            section=claim.section,
            topic=topic,
            published=claim.published,
            ci_low=low,
            ci_high=high,
            carries_over=generalised.verdict,
            carried_level=general_level,
            carried_effect=generalised.ours,
            carried_low=generalised.adjusted_low,
            carried_high=generalised.adjusted_high,
            control=claim.control.name if claim.control else "",
            control_effect=control.ours,
            control_low=control.adjusted_low,
            control_high=control.adjusted_high,
            seed_noise=_seed_noise(reproduced.verdict),
            corpus=corpus.name,
            tokens=read_json(corpus.manifest)["tokens"],
            comparable=corpus.paper is not None,
        )
        rows.append(_with_alternative(row, claim))
    return rows


def by_corpus(rows: Iterable[ClaimRow]) -> list[list[ClaimRow]]:
    """The rows of each of a paper's corpora."""
    groups: dict[str, list[ClaimRow]] = {}
    for row in rows:
        groups.setdefault(row.corpus, []).append(row)
    return list(groups.values())


def with_robustness(rows: list[ClaimRow], robustness: Path) -> list[ClaimRow]:
    """A main claim whose verdict some hyperparameter flips says so. That is tested on a paper's first corpus."""
    flipped = read_frame(robustness, ("depends_on",)).dropna(subset="depends_on")
    causes = dict(zip(flipped["headline"], flipped["depends_on"], strict=True))

    def qualified(row: ClaimRow) -> ClaimRow:
        if row.headline in causes and row.corpus == rows[0].corpus:
            return replace(row, verdict=f"{DEPENDS} {causes[row.headline]}")
        return row

    return list(map(qualified, rows))


def cells(row: ClaimRow, brief: bool = False) -> dict[str, str]:
    """A claim's two answers and their figures, as people read them, by column. If `brief`, with one interval."""
    if brief:
        control = fixed(row.control_effect, row.places)
        generalises = row.carries_over
    else:
        control = score_text(row.control_effect, row.control_low, row.control_high, row.places)
        effect = score_text(row.carried_effect, row.carried_low, row.carried_high, row.places)
        generalises = f"{row.carries_over}: {effect}"
    return {
        "Reproduces?": row.full_verdict,
        "Claimed": f"{row.unit} {row.holds_if}",
        "Ours": score_text(row.ours, row.adjusted_low, row.adjusted_high, row.places, row.note),
        "Paper": fixed(row.published_effect, row.places),
        "Control": f"{row.control}: {control}" if control else "",
        "Alternative": f"{row.alternative}: {fixed(row.alternative_effect, row.places)}" if row.alternative else "",
        "Generalises?": "" if math.isnan(row.carried_low) else generalises,
    }


def has_verdicts(rows: list[ClaimRow]) -> bool:
    return any(row.verdict not in (ONE_SEED, UNTESTED) for row in rows)


def columns(rows: list[ClaimRow]) -> list[str]:
    """The keys of `cells` that a table of these claims shows."""
    hidden = [] if has_verdicts(rows) else ["Reproduces?", "Generalises?"]
    if not any(row.control for row in rows if row.verdict != UNTESTED):
        hidden.append("Control")
    if not any(row.alternative for row in rows):
        hidden.append("Alternative")
    return [name for name in cells(rows[0]) if name not in hidden]


def tally(verdicts: Iterable[str]) -> str:
    """A sentence on how many claims have each verdict."""
    counts = Counter(DEPENDS if verdict.startswith(DEPENDS) else verdict for verdict in verdicts)
    names = {DEPENDS: f"{DEPENDS} a hyperparameter"}
    parts = [f"“{names.get(kind, kind)}” for {counts[kind]}" for kind in (*MEANINGS, UNTESTED) if counts[kind]]
    return f"The verdict is {listed(parts)}."


def _table(rows: list[ClaimRow]) -> Table:
    first = rows[0]
    tested = [row for row in rows if row.verdict != UNTESTED]
    untested = [row.claim for row in rows if row.verdict == UNTESTED]
    shown = columns(rows)
    body = []
    for row in tested:
        texts = cells(row, brief=True)
        items = f"{row.items:,}" if row.items else ""
        body.append([f"{row.claim} ({row.section})", *(texts[name] for name in shown), items])
    caption = f"This run can measure {len(tested)} claims."
    notes = [TOO_FEW_SEEDS]
    if has_verdicts(rows):
        caption += f" {tally(row.verdict for row in tested)}"
        notes = [
            f"Intervals are at {100 * first.level:.3g}% for reproducing, "
            f"and at {100 * first.carried_level:.3g}% for generalising."
        ]
    if untested:
        notes.append(f"Not tested on this corpus: {'; '.join(untested)}.")
    return Table(
        f"All the claims of {first.paper}, on {corpus_label(first.corpus, first.tokens)}",
        ["Claim (section)", *shown, "Items"],
        body,
        caption=caption,
        notes=notes,
        text_columns=1 + len(shown),
    )


def build(needs: Needs, stem: Path) -> None:
    by_paper = [judge(paper, topics, needs.corpora[paper]) for paper, topics in needs.topics.items()]
    if needs.robustness:
        by_paper = [with_robustness(rows, needs.robustness) for rows in by_paper]
    frame = pd.DataFrame(asdict(row) for rows in by_paper for row in rows).astype({"items": "Int64"})
    tables = [_table(rows) for of_paper in by_paper for rows in by_corpus(of_paper)]
    leading = ["paper", "section", "topic", "published"]
    write_tables(frame[[*leading, *frame.columns.drop(leading)]], tables, stem)


def artefact(declared: Sequence[Artefact]) -> Artefact:
    return Artefact("claims", "Each claim of the two papers, with its verdict", partial(needs, declared), build)
