# A wildcard holds an id, such as sample-3fa9c01b2e, that ends in a digest of the job's provenance: its data, settings
# and code, and the ids of what it is made from. When any of those changes, the job has a new path, and so it runs.

import functools

from synsem.papers.artefact import FOLDER
from synsem.papers.catalogue import by_rule_name
from synsem.pipeline import resources

requests = functools.partial(resources.for_rule, plan.config)


wildcard_constraints:
    corpus="[^/]+",
    parses="[^/]+",
    source="[^/]+",
    file="[^/]+",
    run="[^/]+/[^/]+",
    part=r"\d+",
    shard=r"\d+",


def planned(jobs, id):
    """A job on a cluster plans the run anew, and finds other ids if the data or the code has changed meanwhile."""
    if id not in jobs:
        raise WorkflowError(f"{id} is not made from the present config, data and code. Run the workflow again.")
    return jobs[id]


def corpus_of(wildcards):
    return planned(plan.corpora.corpora, wildcards.corpus)


def parses_of(wildcards):
    return planned(plan.corpora.parses, wildcards.parses)


def lexicon_of(wildcards):
    return planned(plan.corpora.lexicons, wildcards.lexicon)


def cooccurrences_of(wildcards):
    return planned(plan.cooccurrences, wildcards.counts)


def run_of(wildcards):
    return planned(plan.runs, wildcards.run)


def scoring_of(wildcards):
    return planned(plan.scorings, wildcards.scoring)


def downloads(sources):
    """The inputs for those of some sources that a rule fetches. With a checksum, a time stamp says nothing more.

    Files that are already on this machine are no inputs, since they count by their contents and not by their times.
    """
    return [ancient(source.path) if source.pinned else source.path for source in sources if source.downloaded]


def downloads_of(job):
    return downloads(job.provenance.sources.values())


def corpus_part(wildcards):
    return corpus_of(wildcards).files.parts[int(wildcards.part)]


def words_before(wildcards):
    """The file that counts the words in the earlier parts of a corpus, if this part must wait for them."""
    part = int(wildcards.part)
    if part == 0 or not corpus_of(wildcards).read_in_turn:
        return []
    return [f"results/shards/{wildcards.corpus}/words-{part - 1}.json"]


def part_to_read(wildcards):
    if not corpus_of(wildcards).read_in_turn:
        return downloads([corpus_part(wildcards)])
    file = plan.sources.download_of(corpus_part(wildcards)).file_name
    return [f"results/shards/{wildcards.corpus}/source-{wildcards.part}/{file}"]


def own_parses(wildcards):
    """Our parser's output for a shard, unless the user has given parses."""
    parses = corpus_of(wildcards).parses
    return [f"results/parses/{parses.id}/parsed-{wildcards.shard}.conllu.gz"] if parses else []


def shards_to_encode(wildcards):
    corpus = corpus_of(wildcards)
    kind = "counted" if corpus.kind == "text" else "extracted"
    return [f"results/shards/{corpus.id}/{kind}-{shard}" for shard in range(corpus.shards)]


def training_inputs(wildcards):
    run = run_of(wildcards)
    inputs = {"corpus": run.corpus.path, "downloads": downloads_of(run)}
    if run.lexicon:
        inputs["splits"] = run.lexicon.path
    if run.cooccurrences:
        inputs["pairs"] = run.cooccurrences.path
    return inputs


def scoring_inputs(wildcards):
    scoring = scoring_of(wildcards)
    return {**scoring.inputs(), "downloads": downloads_of(scoring)}


def artefact_outputs(target):
    """Snakemake's own report shows a paper's tables and figures."""
    if target.artefact.endings == FOLDER:
        return [directory(target.outputs[0])]
    shown = target.shown_in_report()
    about = {"caption": "../report/artefact.rst", "category": target.artefact.paper or "Other results"}
    labels = {"result": target.artefact.name}
    return [report(path, **about, labels=labels) if path == shown else path for path in target.outputs]
