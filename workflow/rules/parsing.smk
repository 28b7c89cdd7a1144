# For the PAS models: from prose to dependency trees, and from trees to predicate-argument structures.


rule prose:
    """Deals a corpus's paragraphs out to the shards."""
    input:
        lambda w: downloads(parses_of(w).files.parts),
    output:
        prose=directory("results/parses/{parses}/prose"),
    log:
        "results/logs/prose/{parses}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.reading(parses_of(w).words)),
    params:
        provenance=lambda w: parses_of(w).provenance,
    script:
        "../scripts/prose.py"


rule parse:
    """Parses one shard into CoNLL-U."""
    input:
        prose=rules.prose.output.prose,
        model=lambda w: downloads([parses_of(w).provenance.sources["parser_model"]]),
    output:
        trees="results/parses/{parses}/parsed-{shard}.conllu.gz",
    log:
        "results/logs/parse/{parses}-{shard}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **({"gpu": 1} if plan.config.parser_gpu else {}),
        **requests(lambda w: resources.parsing(parses_of(w), plan.config.parser)),
    params:
        provenance=lambda w: parses_of(w).provenance,
    script:
        "../scripts/parse.py"


rule extract_structures:
    """Finds the structures in one shard of trees, which are our parser's or the user's."""
    input:
        trees=own_parses,
    output:
        shard=temp(directory("results/shards/{corpus}/extracted-{shard}")),
    log:
        "results/logs/extract/{corpus}-{shard}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.reading(corpus_of(w).words / corpus_of(w).shards)),
    params:
        provenance=lambda w: corpus_of(w).provenance,
    script:
        "../scripts/extract_structures.py"
