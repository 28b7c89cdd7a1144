"""`results/replication.md`: the run as a short paper, and the README's table. Every figure comes from claims.tsv."""

from pathlib import Path
from typing import NamedTuple

import jinja2

from synsem.common.paths import PathLike
from synsem.io.files import write_text
from synsem.papers.artefact import PAPERS, Artefact
from synsem.papers.planner import Planner
from synsem.papers.render.tables import Table, fixed, markdown_grid, markdown_text, score_text, with_ending
from synsem.papers.statistics.verdicts import SUPPORT, UNTESTED
from synsem.papers.summary.claims import TOO_FEW_SEEDS, ClaimRow, by_corpus, has_verdicts, read_claims, tally
from synsem.papers.summary.main_claims import by_headline, name_of, other_failures
from synsem.papers.summary.overview import MODELS, corpora_of, corpus_sentence
from synsem.papers.summary.substitutions import Substitution, substitutions

_TEMPLATE = Path(__file__).with_name("replication.md.jinja")


class Needs(NamedTuple):
    claims: Path
    pictures: dict[str, Path]  # by paper
    substitutions: list[Substitution]


def needs(planner: Planner) -> Needs:
    pictures = {paper: planner.result(name_of(paper), ".png") for paper in PAPERS}
    return Needs(planner.result("claims", ".tsv"), pictures, substitutions(planner))


def _scores(row: ClaimRow) -> str:
    return row.scores or f"an effect of {fixed(row.ours, row.places)}"


def _finding(row: ClaimRow) -> str:
    """What one corpus shows of a claim, in a few sentences."""
    if row.verdict == UNTESTED:
        return f"It could not be measured on {row.corpus}."
    in_paper = f", where the paper has {row.published_scores}" if row.published_scores else ""
    effect = score_text(row.ours, row.adjusted_low, row.adjusted_high, row.places)
    sentences = [
        f"On {row.corpus} we find {_scores(row)}{in_paper}.",
        f"The effect ({row.measure}) is {effect}, and the claim needs it {row.holds_if}.",
    ]
    if row.control:
        sentences.append(f"For the control, {row.control}, it is {fixed(row.control_effect, row.places)}.")
    if row.alternative:
        sentences.append(f"With {row.alternative}, it is {fixed(row.alternative_effect, row.places)}.")
    if has_verdicts([row]):
        sentences.append(f"The verdict is “{row.full_verdict}”, and on other items it is “{row.carries_over}”.")
    return " ".join(sentences)


def _outcome(rows: list[ClaimRow]) -> str:
    """How one corpus's claims fare, the main ones among them."""
    tested = [row.verdict for row in rows if row.verdict != UNTESTED]
    return f"On {rows[0].corpus} we can test {len(tested)} of the paper's claims. {tally(tested)}"


def _agreed(rows: list[ClaimRow], side: str) -> list[str]:
    """The main claims that every corpus speaks for, or against."""
    main = by_headline(rows)
    return [headline for headline, own in main.items() if {SUPPORT.get(row.verdict) for row in own} == {side}]


def _section(paper: str, rows: list[ClaimRow], picture: Path) -> dict[str, object]:
    """What the template says of one paper."""
    findings = {headline: list(map(_finding, own)) for headline, own in by_headline(rows).items()}
    supported, opposed = _agreed(rows, "for"), _agreed(rows, "against")
    return {
        "name": paper,
        "title": PAPERS[paper],
        "corpora": corpus_sentence(corpora_of(rows, paper)),
        "outcomes": list(map(_outcome, by_corpus(rows))),
        "supported": supported,
        "opposed": opposed,
        "unsettled": [headline for headline in findings if headline not in supported + opposed],
        "findings": findings,
        "failures": other_failures(rows),
        "picture": picture.name,
    }


def build(needs: Needs, stem: Path) -> None:
    rows = read_claims(needs.claims)
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, finalize=lambda value: markdown_text(str(value))
    )
    page = environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        papers=[_section(name, [row for row in rows if row.paper == name], needs.pictures[name]) for name in PAPERS],
        without_verdicts="" if has_verdicts(rows) else TOO_FEW_SEEDS,
        models=MODELS,
        substitutions=needs.substitutions,
    )
    write_text(with_ending(stem, ".md"), page)


def readme_table(claims: PathLike) -> str:
    """Each main claim's verdict and scores, with a column for each corpus."""
    main = by_headline(read_claims(claims))
    corpora = list(dict.fromkeys(row.corpus for own in main.values() for row in own))
    body = []
    for headline, own in main.items():
        found = {row.corpus: f"{row.full_verdict}: {_scores(row)}" for row in own}
        in_paper = "; ".join(dict.fromkeys(row.published_scores for row in own))
        body.append([f"{own[0].paper}: {headline}", in_paper, *(found.get(corpus, "") for corpus in corpora)])
    header = ["Claim", "The paper", *(f"Ours, on {corpus}" for corpus in corpora)]
    return markdown_grid(Table("", header, body, text_columns=len(header)))


ARTEFACT = Artefact("replication", "The run as a short replication paper", needs, build, endings=[".md"])
