TEXT = "|".join(corpus.id for corpus in plan.word_corpora)


rule unpack_corpus:
    input:
        unpack(lambda w: corpus_of(w).source.input("source")),
    output:
        blocks=temp("results/corpora/{corpus}/blocks.bin"),
    log:
        "results/logs/unpack/{corpus}.log",
    wildcard_constraints:
        corpus=TEXT,
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.unpack(corpus_of(w))),
    params:
        job=lambda w: jobs.unpack(corpus_of(w)),
    script:
        "../scripts/call.py"


rule count_words:
    input:
        blocks=rules.unpack_corpus.output.blocks,
    output:
        part=temp(directory("results/corpora/{corpus}/part-{shard}")),
    log:
        "results/logs/count/{corpus}-{shard}.log",
    wildcard_constraints:
        corpus=TEXT,
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.count(corpus_of(w))),
    params:
        job=lambda w: jobs.count(corpus_of(w), int(w.shard)),
    script:
        "../scripts/call.py"


rule vocabulary:
    input:
        parts=lambda w: corpus_of(w).each("part-{}"),
    output:
        vocabulary="results/corpora/{corpus}/vocabulary.tsv",
        notes="results/corpora/{corpus}/notes.json",
    log:
        "results/logs/vocabulary/{corpus}.log",
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.vocabulary(corpus_of(w))),
    params:
        job=lambda w: jobs.vocabulary(corpus_of(w)),
    script:
        "../scripts/call.py"


rule encode:
    input:
        part="results/corpora/{corpus}/part-{shard}",
        vocabulary=rules.vocabulary.output.vocabulary,
    output:
        tokens="results/corpora/{corpus}/tokens-{shard}.npy",
    log:
        "results/logs/encode/{corpus}-{shard}.log",
    group:
        "encode"
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.vocabulary(corpus_of(w))),
    params:
        job=jobs.job("corpus.store:encode_part"),
    script:
        "../scripts/call.py"


rule manifest:
    input:
        tokens=lambda w: corpus_of(w).each("tokens-{}.npy"),
        extras=lambda w: corpus_of(w).extras,
        vocabulary=rules.vocabulary.output.vocabulary,
        notes=rules.vocabulary.output.notes,
    output:
        manifest="results/corpora/{corpus}/corpus.json",
    log:
        "results/logs/manifest/{corpus}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.vocabulary(corpus_of(w))),
    params:
        job=lambda w: jobs.job("corpus.store:write_manifest", name=corpus_of(w).name),
    script:
        "../scripts/call.py"
