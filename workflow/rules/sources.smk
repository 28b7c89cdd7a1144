# These rules run on the host that submits the jobs, because compute nodes often have no network.


rule download:
    """Fetches a resource into resources/downloads, unless a copy is at hand, checks it, and links to it."""
    output:
        link="results/sources/{source}/{file}",
    log:
        "results/logs/download/{source}-{file}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.downloading(planned(plan.sources.downloads, w.source))),
    params:
        download=lambda w: planned(plan.sources.downloads, w.source),
    script:
        "../scripts/download.py"


rule download_part:
    """The same for one part of a corpus that `max_words` cuts, but only if the parts before it were too short."""
    input:
        before=words_before,
    output:
        link=temp("results/shards/{corpus}/source-{part}/{file}"),
    log:
        "results/logs/download/{corpus}-{part}-{file}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.downloading_part(corpus_of(w), int(w.part), plan.sources)),
    params:
        download=lambda w: plan.sources.download_of(corpus_part(w)),
        max_words=lambda w: corpus_of(w).entry.max_words,
    script:
        "../scripts/download.py"


rule hub_model:
    """Fetches a Hugging Face model, and stores its input embeddings."""
    output:
        model=directory("results/hub/{source}"),
    log:
        "results/logs/hub_model/{source}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.FETCHED_MODEL),
    params:
        provenance=lambda w: planned(plan.sources.hub_models, w.source),
    script:
        "../scripts/hub_model.py"


rule parser_model:
    """Fetches the parser's model, so that parse jobs never touch the network."""
    output:
        model=directory("results/parsers/{source}"),
    log:
        "results/logs/parser_model/{source}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.FETCHED_MODEL),
    params:
        provenance=lambda w: planned(plan.corpora.parsers, w.source),
    script:
        "../scripts/parser_model.py"
