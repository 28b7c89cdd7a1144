# From prose to trees, and from trees to predicate-argument structures (PAS).

USE_GPU = plan.config.parser_gpu
LANGUAGE = plan.pas_corpus.entry.language
OWN_PARSER_MODEL = plan.config.parser_model and plan.inputs.file(plan.config.parser_model, "parser_model")
PARSER_VERSIONS = {PARSER: version(PARSER), "model": None if OWN_PARSER_MODEL else model_version(PARSER, LANGUAGE)}


rule parser_model:
    """The one rule that fetches a parser, so that parse jobs never touch the network."""
    input:
        **reading(),
    output:
        model=directory(f"results/parsers/{pipeline_name(PARSER, LANGUAGE)}"),
    log:
        "results/logs/parser_model.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.parser_model(PARSER)),
    params:
        parser=PARSER,
        language=LANGUAGE,
        downloads=DOWNLOADS,
        versions=PARSER_VERSIONS,
    script:
        "../scripts/parser_model.py"


rule prose:
    """Deals a corpus's paragraphs out to the shards."""
    input:
        unpack(lambda w: reading(texts=list(corpus_of(w).source.pieces))),
    output:
        prose=directory("results/corpora/{corpus}/prose"),
    log:
        "results/logs/prose/{corpus}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.prose(corpus_of(w))),
    params:
        shards=lambda w: corpus_of(w).shards,
        options=lambda w: corpus_of(w).options("format", "field", "paragraphs", "encoding", "max_words", "language"),
        code=lambda w: reading_code("prose", corpus_of(w)),
    script:
        "../scripts/prose.py"


rule parse:
    """Parses one shard into CoNLL-U."""
    input:
        **(reading(model=OWN_PARSER_MODEL) if OWN_PARSER_MODEL else {"model": rules.parser_model.output.model}),
        prose=rules.prose.output.prose,
    output:
        trees="results/corpora/{corpus}/parsed-{shard}.conllu.gz",
    log:
        "results/logs/parse/{corpus}-{shard}.log",
    wildcard_constraints:
        corpus=corpus_ids("prose"),
    conda:
        "../envs/synsem.yaml"
    resources:
        **({"gpu": 1} if USE_GPU else {}),
        **requests(lambda w: needs.parse(corpus_of(w), PARSER)),
    params:
        parser=PARSER,
        options=lambda w: corpus_of(w).options("language") | {"gpu": USE_GPU},
        versions=PARSER_VERSIONS,
        code=code_of("parse", ignoring=OTHER_PARSER),
    script:
        "../scripts/parse.py"


rule extract_structures:
    """Finds the structures in one shard of trees, which are our parser's or the user's."""
    input:
        unpack(lambda w: trees(corpus_of(w), int(w.shard))),
    output:
        part=directory("results/corpora/{corpus}/part-{shard}"),
        structures="results/corpora/{corpus}/structures-{shard}.npy",
        sentences="results/corpora/{corpus}/sentences-{shard}.npy",
        lemmas="results/corpora/{corpus}/lemmas-{shard}.tsv",
    log:
        "results/logs/extract/{corpus}-{shard}.log",
    wildcard_constraints:
        corpus=corpus_ids("prose", "parsed"),
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.extract(corpus_of(w))),
    params:
        options=lambda w: tree_options(corpus_of(w)),
        code=code_of("extract_structures", module_of(formats()["enju"]), module_of(formats()["conllu"])),
    script:
        "../scripts/extract_structures.py"
