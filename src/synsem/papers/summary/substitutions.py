"""What stands in for the papers' own corpora and tools in a run."""

from typing import NamedTuple

from synsem.papers.ms15 import figure5, figure6, table1
from synsem.papers.planner import Planner


class Substitution(NamedTuple):
    resource: str
    in_paper: str
    here: str


def substitutions(planner: Planner) -> list[Substitution]:
    """What stands in for each of the papers' resources."""
    config = planner.config
    corpora = ", ".join(corpus.description for corpus in planner.word_corpora)
    parsed = ", ".join(corpus.description for corpus in planner.pas_corpora)
    lexicons = [group.lexicon for column in table1.papers_models(planner) for group in column if group.lexicon]
    return [
        Substitution("MS15 corpus", "17M, 120M and 1.6B words of Wikipedia", corpora),
        Substitution("Lexicon", "CELEX", ", ".join(dict.fromkeys(lexicons))),
        Substitution("Analogies", "Google's", table1.questions_name(config) or "the same"),
        Substitution("Noun-verb ratings", "Mitchell 2013", figure5.ratings_name(config)),
        Substitution("Treebank", "the Penn Treebank", figure6.treebank_name(config)),
        Substitution("H14 corpus", "the BNC", parsed),
        Substitution("Parser", "Enju", "your own parses" if config.parsed else config.parser),
    ]
