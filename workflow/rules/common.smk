# What the rules share. A job runs again when an earlier job does, and otherwise when one of these changes:
#   its sources  `reading` declares them, so that they count by their contents and names, and not their time stamps
#   its code     the parameter `code` has a digest of all that its script can reach, and its libraries' versions
#   its other parameters, unless they are `untracked`
#   any of these for an earlier job: see lineage.smk

import functools
import re
from pathlib import Path

from snakemake.iocontainers import Wildcards

from synsem.common.digests import digest_value
from synsem.common.paths import project_root
from synsem.report.provenance import code_digest, library_versions
from synsem.common.code import version
from synsem.common.registry import module_of
from synsem.evaluation.tasks import tasks
from synsem.experiments.search import TASKS as SEARCH_TASKS
from synsem.models.model import models
from synsem.pas.parsing.parser_models import model_version, pipeline_name
from synsem.pipeline import needs
from synsem.pipeline.inputs import DOWNLOADS, STAMPS, stamp
from synsem.pipeline.runs import describe, describe_cells
from synsem.text.formats import formats
from synsem.text.reader import Reading

OTHER_RULES = {rule.name for rule in workflow.rules}  # of a workflow that has this one as a module
requests = functools.partial(needs.resources, plan.config)
PUBLISHED = plan.inputs.shipped(project_root() / "resources" / "published.tsv")
PARSER = plan.config.parser
PARSERS = ("synsem.pas.parsing", "spacy", "stanza")  # a query can reach them, but only for a sentence
OTHER_PARSER = (
    ("stanza", "torch", "synsem.pas.parsing.stanza_parser")
    if PARSER == "spacy"
    else ("spacy", "synsem.pas.parsing.spacy_parser")
)
TABLE_NEEDS = requests(lambda wildcards: needs.table(len(plan.runs)))


wildcard_constraints:
    corpus="[^/]+",
    run="[^/]+/[^/]+",
    shard=r"\d+",
    part=r"\d+",
    resource="[^/.]+",


def corpus_of(wildcards):
    return plan.corpora[wildcards.corpus]


def run_of(wildcards):
    return plan.runs[wildcards.run]


def corpus_ids(*kinds):
    return "|".join(corpus.id for corpus in plan.corpora.values() if corpus.kind in kinds) or "(?!)"


def part_resource(wildcards):
    return plan.inputs.resources[corpus_of(wildcards).source.parts[int(wildcards.part)].resource]


def untracked(function):
    """A parameter that reruns nothing, which to Snakemake is one that takes `input`."""

    def ignored(wildcards, input):
        return function(wildcards)

    return ignored


def reading(**sources):
    """The inputs of a job that reads these sources, each of which may be a list.

    Their own time stamps are ignored (`ancient`). Snakemake would then overlook a job whose download runs again, so
    the job also takes each download's receipt.
    """
    each = {
        f"{key} {place}": one
        for key, given in sources.items()
        for place, one in enumerate(given if isinstance(given, list) else [given])
    }
    receipts = [f"{one.input}.checked" for one in each.values() if not one.path]
    paths = {
        key: ancient([one.input for one in given] if isinstance(given, list) else given.input)
        for key, given in sources.items()
    }
    return paths | {"stamps": [stamp(each), *dict.fromkeys(receipts)]}


def corpus_part(corpus, part):
    return (
        {"source": f"{corpus.folder}/source-{part}"} if corpus.in_turn else reading(source=corpus.source.pieces[part])
    )


def words_before(wildcards):
    """The file that counts the words in the earlier parts of a corpus, if this part must wait for them."""
    corpus, part = corpus_of(wildcards), int(wildcards.part)
    return [f"{corpus.folder}/words-{part - 1}.json"] if corpus.in_turn and part else []


def trees(corpus, shard):
    if corpus.kind == "parsed":
        return {"trees": ancient(corpus.share(shard)), "stamps": stamp({"trees": corpus.source})}
    return {"trees": [f"{corpus.folder}/parsed-{shard}.conllu.gz"]}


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


def unread(run):
    """The readers of other tools' models, unless a run is one. Installing their libraries then reruns nothing."""
    return () if run.outside else ("synsem.exchange.hub", "synsem.exchange.fasttext")


def scoring_code(run, task):
    """Only a test of sentences needs a parser, and only for a model of parsed text."""
    parses = task in ("own", "sts") and run.corpus and run.corpus.kind != "text"
    ignoring = (OTHER_PARSER if parses else PARSERS) + unread(run)
    code = code_of("score", module_of(tasks()["analogy" if task == "own" else task]), ignoring=ignoring)
    return code | ({"parser": PARSER_VERSIONS} if parses else {})


def tested(run, **sources):
    """The inputs of a job that scores a run on some test data."""
    return reading(model=run.outside, **sources) if run.outside else reading(**sources) | {"model": run.path}


def training_inputs(run):
    """A corpus's files, and whatever else the model declares that it reads."""
    files = run.corpus.files | {"structures": run.corpus.extras}
    if "splits" in run.inputs:
        files["splits"] = run.lexicon.table
    if "pairs" in run.inputs:
        files["pairs"] = f"{run.corpus.folder}/pairs-{{window}}-{{min_count}}-{{max_vocabulary}}".format(**run.settings)
    if "wordsim353" in run.inputs:
        files |= reading(wordsim353=plan.task_data["analogy"]["wordsim353"])
    return files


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
