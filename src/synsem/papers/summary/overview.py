"""`results/overview.md`, with which the report opens: what the models are, and what this run can show."""

from pathlib import Path

from synsem.io.files import write_text
from synsem.papers import published
from synsem.papers.artefact import PAPERS, Artefact
from synsem.papers.groups import corpus_label
from synsem.papers.planner import Planner
from synsem.papers.render.sentences import listed
from synsem.papers.render.tables import markdown_text, with_ending
from synsem.papers.summary.claims import TOO_FEW_SEEDS, ClaimRow, by_corpus, has_verdicts, read_claims

MODELS = (
    "Mitchell and Steedman 2015 (MS15) ask whether meaning and grammar lie at right angles in word vectors. CBOW, "
    "skip-gram and GloVe are the standard models. CBSOW adds word order to CBOW, CBOM adds stems and suffixes, and "
    "CBSOWM adds both. Lexicon only, a control, is CBOM with no training.",
    "Hashimoto et al. 2014 (H14) learn vectors from predicates and their arguments. PAS-LBLM learns only words, and "
    "PAS-CLBLM also learns to compose phrases. Its function Add sums the words, Wadd weights them first, and _nl adds "
    "a tanh. The bag of words (BoW) is the sentence's other nouns and verbs.",
)
_PAPERS_WORDS = {"MS15": published.SIZES["17M"], "H14": published.BNC_WORDS}  # in each one's smallest corpus
_SMALL = 0.1  # of that. On less, even a definite verdict says little about the paper.
_OUR_RESULTS = "Our own results, on 17M and 122M words, are in the folder docs/results of synsem's repository."


def needs(planner: Planner) -> Path:
    return planner.result("claims", ".tsv")


def _share(row: ClaimRow) -> float:
    return row.tokens / _PAPERS_WORDS[row.paper]


def corpora_of(rows: list[ClaimRow], paper: str) -> list[ClaimRow]:
    """A row for each of a paper's corpora."""
    return [own[0] for own in by_corpus(row for row in rows if row.paper == paper)]


def corpus_sentence(corpora: list[ClaimRow]) -> str:
    first = corpora[0]
    labels = listed(corpus_label(row.corpus, row.tokens) for row in corpora)
    trained = f"{first.paper}'s models were trained on {labels}"
    if first.comparable:
        return f"{trained}, as in the paper."
    return f"{trained}. The paper's smallest corpus has about {_PAPERS_WORDS[first.paper] / 1e6:.0f}M words."


def build(claims: Path, stem: Path) -> None:
    rows = read_claims(claims)
    corpora = [corpora_of(rows, paper) for paper in PAPERS]
    sentences = list(map(corpus_sentence, corpora))
    is_small = any(max(map(_share, of_paper)) < _SMALL for of_paper in corpora)
    if is_small:
        sentences.append("So little text shows how the workflow runs, and not whether the papers are right.")
    if has_verdicts(rows):
        sentences.append("Each verdict says whether a claim holds on this text, beyond the noise of training seeds.")
    else:
        sentences.append(TOO_FEW_SEEDS)
    if is_small or not has_verdicts(rows):
        sentences.append(_OUR_RESULTS)
    paragraphs = ["### The models", *map(markdown_text, MODELS)]
    paragraphs += ["### What this run can show", markdown_text(" ".join(sentences))]
    write_text(with_ending(stem, ".md"), "\n\n".join(paragraphs) + "\n")


ARTEFACT = Artefact("overview", "What the models are, and what this run can show", needs, build, endings=[".md"])
