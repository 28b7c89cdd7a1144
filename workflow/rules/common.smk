# What the rules share. Two kinds of parameter say when a job must run again:
#   code     a digest of the job's script and of all that it imports, with the versions of its libraries
#   digests  checksums of the job's sources, which are `ancient` inputs, so that their time stamps do not count

import functools
import re

from synsem.common.files import project_root
from synsem.common.languages import language_named
from synsem.common.provenance import code_digest, library_versions, version
from synsem.common.registry import module_of
from synsem.evaluation.tasks import tasks
from synsem.experiments.search import TASKS as SEARCH_TASKS
from synsem.models.model import models
from synsem.parsing.parser_models import pipeline_name
from synsem.plan import needs
from synsem.plan.inputs import DOWNLOADS
from synsem.plan.runs import describe, describe_cells
from synsem.text.formats import formats
from synsem.text.options import Reading

requests = functools.partial(needs.resources, plan.config)
PUBLISHED = plan.inputs.shipped(project_root() / "resources" / "published.tsv")
TABLE_NEEDS = requests(lambda wildcards: needs.table(len(plan.runs)))


wildcard_constraints:
    corpus="[^/]+",
    run="[^/]+/[^/]+",
    shard=r"\d+",
    part=r"\d+",
    resource="[^/]+",


def corpus_of(wildcards):
    return plan.corpora[wildcards.corpus]


def run_of(wildcards):
    return plan.runs[wildcards.run]


def corpus_ids(*kinds):
    return "|".join(corpus.id for corpus in plan.corpora.values() if corpus.kind in kinds) or "(?!)"


def part_resource(wildcards):
    return plan.inputs.resources[corpus_of(wildcards).source.parts[int(wildcards.part)]]


def without_sizes(resource):
    """A resource as a parameter. Snakemake minds the order of keys, and a new guess at a size must rerun nothing."""
    return {key: resource[key] for key in sorted(resource.keys() - {"megabytes", "words"})}


def part_source(corpus, part):
    return f"{corpus.folder}/source-{part}" if corpus.in_turn else corpus.source.inputs[part]


def words_before(wildcards):
    """The file that counts the words in the earlier parts of a corpus, if this part must wait for them."""
    corpus, part = corpus_of(wildcards), int(wildcards.part)
    return [f"{corpus.folder}/words-{part - 1}.json"] if corpus.in_turn and part else []


def trees(corpus, shard):
    return ancient(corpus.share(shard)) if corpus.kind == "parsed" else [f"{corpus.folder}/parsed-{shard}.conllu.gz"]


def tree_options(corpus):
    """How a corpus's trees are read. The parser's own output is in UTF-8, and its text has already been cut."""
    return (
        corpus.options("language", "encoding", "max_words") if corpus.kind == "parsed" else corpus.options("language")
    )


@functools.cache
def code_of(script, *modules, ignoring=()):
    """The `code` parameter of a script. `modules` are those that it finds through a registry and does not import."""
    code = (project_root() / "workflow" / "scripts" / f"{script}.py", *modules)
    return {"code": code_digest(*code, ignoring=ignoring), "libraries": library_versions(*code, ignoring=ignoring)}


def reading_code(script, corpus):
    """Code that reads a corpus depends on its format, or on every format if that is to be recognised."""
    used = [format for name, format in formats().items() if corpus.entry.format in (name, "auto")]
    return code_of(script, *map(module_of, used))


def vocabulary_code(corpus):
    """Snakemake forgets a job once its temporary files are gone, so this stands in for the two jobs before it."""
    earlier = [reading_code("unpack_corpus", corpus), code_of("count_words")] if corpus.kind == "text" else []
    return code_of("vocabulary") | {"reading": earlier}


def training_code(run):
    return code_of("train", models()[run.settings["model"]].trainer_for(run.settings).partition(":")[0])


def scoring_code(script, run, *modules):
    """A discarded model cannot be seen to be out of date, so its scores also depend on the code that trained it."""
    return code_of(script, *modules) | {"training": None if run.outside else training_code(run)}


def declared(sources):
    return {name: ancient(source.input) for name, source in sources.items()}


def digests(sources):
    return {name: source.digest for name, source in sources.items()}


def tested(run, sources):
    """The inputs of a job that scores a run on some test data."""
    return declared(sources) | {"model": ancient(run.outside.input) if run.outside else run.path}


def training_inputs(run):
    """A corpus's files, and whatever else the model declares that it reads."""
    model, corpus = models()[run.settings["model"]], run.corpus
    others = {
        "splits": lambda: run.lexicon.table,
        "pairs": lambda: f"{corpus.folder}/pairs-{{window}}-{{min_count}}-{{max_vocabulary}}".format(**run.settings),
        "wordsim353": lambda: ancient(plan.task_data["analogy"]["wordsim353"].input),
    }
    return corpus.files | {"structures": corpus.extras} | {name: others[name]() for name in model.inputs}


def score_files(rows, *names):
    """For each run, the files of these names among its scores."""
    return list(dict.fromkeys(f"{run.scores}/{name}" for _, run in rows for name in names))


def scores(rows, *chosen):
    """The scores of some runs on the chosen tasks. A model that will be discarded first takes all three of MS15's."""
    discarded = [(name, run) for name, run in rows if not run.kept and not run.outside]
    before_it_goes = score_files(discarded, "analogy.json", "noun-verb.json", "pos.json")
    return list(dict.fromkeys(score_files(rows, *(f"{task}.json" for task in chosen)) + before_it_goes))


def manifests(rows):
    return list(dict.fromkeys(run.corpus.manifest for _, run in rows if run.corpus))


def table(name, category):
    """The outputs of a table: a tidy TSV, with Markdown and LaTeX beside it."""
    caption = {"caption": f"../report/{name}.rst", "category": category, "labels": {"result": name}}
    return {
        "tsv": report(f"results/{name}.tsv", **caption),
        "md": f"results/{name}.md",
        "tex": f"results/{name}.tex",
    }


def table_and_figure(stem):
    return {ending: f"{stem}.{ending}" for ending in ("tsv", "md", "tex", "pdf", "png")}


def cell_inputs(cells):
    """What the table of an experiment reads."""
    files = [file for cell in cells for file in score_files(cell.rows, *(f"{test}.json" for test in cell.tests))]
    return {"scores": list(dict.fromkeys(files)), "corpora": manifests([row for cell in cells for row in cell.rows])}
