# From text to token ids. A parsed corpus joins in at the rule `encode`.


rule unpack_corpus:
    """Reads, cleans and tokenises one part of a corpus. Most corpora have only one part."""
    input:
        download=part_to_read,
        before=words_before,
    output:
        blocks=temp("results/shards/{corpus}/blocks-{part}.bin"),
        words=temp("results/shards/{corpus}/words-{part}.json"),
    log:
        "results/logs/unpack/{corpus}-{part}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.reading(corpus_of(w).words_in_part(int(w.part)))),
    params:
        provenance=lambda w: corpus_of(w).provenance,
    script:
        "../scripts/unpack_corpus.py"


rule count_words:
    """Counts the words in one shard's share of the text."""
    input:
        blocks=lambda w: expand(
            rules.unpack_corpus.output.blocks, corpus=w.corpus, part=range(len(corpus_of(w).files.parts))
        ),
    output:
        shard=temp(directory("results/shards/{corpus}/counted-{shard}")),
    log:
        "results/logs/count/{corpus}-{shard}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.counting(corpus_of(w).words / corpus_of(w).shards)),
    params:
        provenance=lambda w: corpus_of(w).provenance,
    script:
        "../scripts/count_words.py"


rule encode:
    """Merges the shards' counts into a vocabulary, and gives each token its number in it."""
    input:
        shards=shards_to_encode,
    output:
        corpus=directory("results/corpora/{corpus}"),
    log:
        "results/logs/encode/{corpus}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.counting(corpus_of(w).words)),
    params:
        provenance=lambda w: corpus_of(w).provenance,
    script:
        "../scripts/encode.py"


rule lexicon:
    """Splits words into stems and suffixes: those of a fixed lexicon, or those of one corpus."""
    input:
        corpus=lambda w: [lexicon_of(w).corpus.path] if lexicon_of(w).corpus else [],
        downloads=lambda w: downloads_of(lexicon_of(w)),
    output:
        splits="results/lexicons/{lexicon}.tsv",
    log:
        "results/logs/lexicon/{lexicon}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.splitting(lexicon_of(w))),
    params:
        provenance=lambda w: lexicon_of(w).provenance,
    script:
        "../scripts/lexicon.py"
