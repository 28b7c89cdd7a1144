"""The models that H14's tables compare, and the benchmarks' columns."""

from collections.abc import Sequence

from synsem.papers.groups import Group
from synsem.papers.planner import NO_CHANGES, Planner
from synsem.pipeline.corpora import Corpus
from synsem.pipeline.plan import Changes
from synsem.pipeline.variants import Variant, named

ADD_L = "pas-clblm-add-l"
ADD_NL = "pas-clblm-add-nl"
WADD_L = "pas-clblm-wadd-l"
WADD_NL = "pas-clblm-wadd-nl"
LBLM = "pas-lblm"
COMPOSED = named(ADD_L, ADD_NL, WADD_L, WADD_NL)
# The baseline is skip-gram on the parsed corpus, with the size and vocabulary of the PAS models.
BASELINE = Variant(
    "skipgram",
    "Skip-gram",
    "skipgram",
    fixed={"window": 5},
    like="pas-clblm",
    copied=("dim", "min_count", "max_vocabulary"),
)
PAS_MODELS = [*COMPOSED, *named(LBLM)]
PAPERS_MODELS = [*PAS_MODELS, BASELINE]
PAPERS_DIM = 50
# Section 3.2.2 draws negatives from the whole corpus. The first author's later program draws them by role.
BY_ROLE = {"noise": "role"}
BY_ROLE_LABEL = "negatives by role"

TWO_WORDS = ("AN", "NN", "VO")
SVO = ("SVO-SVO-averaged", "SVO-V-averaged", "SVO-SVO", "SVO-V")
IN_TABLES_5_AND_6 = (*TWO_WORDS, "SVO-SVO")

TABLE_TASKS = ("phrases",)
CLAIM_TASKS = ("phrases", "ks2013", "ml2008")  # the last two show whether a claim about verbs generalises


def trained(
    planner: Planner, corpus: Corpus, variants: Sequence[Variant], tasks: Sequence[str], changes: Changes = NO_CHANGES
) -> list[Group]:
    return planner.train(variants, corpus, planner.config.seeds, tasks, changes)


def papers_models(planner: Planner, corpus: Corpus, changes: Changes = NO_CHANGES) -> list[Group]:
    """Those that the claims on Tables 3 and 4 compare."""
    return trained(planner, corpus, PAPERS_MODELS, CLAIM_TASKS, changes)


def our_rows(planner: Planner, corpus: Corpus) -> list[Group]:
    """The rows of Tables 3 and 4 that are trained on a parsed corpus, as the paper or the best recipe says."""
    config = planner.config
    groups = trained(planner, corpus, PAPERS_MODELS, TABLE_TASKS)
    if config.recipe == "best":
        seeds = config.at_most_side_seeds(config.seeds)
        groups += planner.train(named("pas-clblm-best"), corpus, seeds, TABLE_TASKS)
    return groups


def added_word_vectors(planner: Planner, parsed: Corpus) -> list[Group]:
    """The best CBSOWM, from the corpus that is nearest in size to a parsed one. It composes by addition."""
    corpus = min(planner.word_corpora, key=lambda corpus: abs(corpus.words - parsed.words))
    return planner.train(named("cbsowm-best"), corpus, planner.config.seeds_of_table1, TABLE_TASKS)
