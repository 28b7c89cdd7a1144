"""The models that H14's tables compare, and the benchmarks' columns."""

from collections.abc import Sequence

from synsem.papers.groups import Group
from synsem.papers.planner import NO_CHANGES, Planner
from synsem.pipeline.plan import Changes
from synsem.pipeline.variants import Variant, named

ADD_L = "pas-clblm-add-l"
ADD_NL = "pas-clblm-add-nl"
WADD_L = "pas-clblm-wadd-l"
WADD_NL = "pas-clblm-wadd-nl"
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
PAPERS_MODELS = [*COMPOSED, *named("pas-lblm"), BASELINE]
PAPERS_DIM = 50

TWO_WORDS = ("AN", "NN", "VO")
SVO = ("SVO-SVO-averaged", "SVO-V-averaged", "SVO-SVO", "SVO-V")
IN_TABLES_5_AND_6 = (*TWO_WORDS, "SVO-SVO")

TABLE_TASKS = ("phrases",)
CLAIM_TASKS = ("phrases", "ks2013", "ml2008")  # the last two show whether a claim about verbs generalises


def trained(
    planner: Planner, variants: Sequence[Variant], tasks: Sequence[str], changes: Changes = NO_CHANGES
) -> list[Group]:
    return planner.train(variants, planner.pas_corpus, planner.config.seeds, tasks, changes)


def papers_models(planner: Planner) -> list[Group]:
    """Those that the claims on Tables 3 and 4 compare."""
    return trained(planner, PAPERS_MODELS, CLAIM_TASKS)


def our_rows(planner: Planner) -> list[Group]:
    """The rows of Tables 3 and 4 that are trained on the parsed corpus."""
    config = planner.config
    groups = trained(planner, [*PAPERS_MODELS, *named("pas-clblm-unigram")], TABLE_TASKS)
    if config.recipe == "best":
        seeds = config.at_most_side_seeds(config.seeds)
        groups += planner.train(named("pas-clblm-best"), planner.pas_corpus, seeds, TABLE_TASKS)
    return groups


def added_word_vectors(planner: Planner) -> list[Group]:
    """Vectors that are composed by addition: the best CBSOWM's, from the corpus nearest in size, and outside ones."""
    corpus = min(planner.word_corpora, key=lambda corpus: abs(corpus.words - planner.pas_corpus.words))
    ours = planner.train(named("cbsowm-best"), corpus, planner.config.seeds_of_table1, TABLE_TASKS)
    return ours + planner.external(TABLE_TASKS)
