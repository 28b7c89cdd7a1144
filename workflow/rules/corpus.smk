# From text to token ids. A parsed corpus joins in at the rule `vocabulary`.


rule unpack_corpus:
    """Reads, cleans and tokenises one part of a corpus. Most corpora have only one part."""
    input:
        unpack(lambda w: corpus_part(corpus_of(w), int(w.part))),
        before=words_before,
    output:
        blocks=temp("results/corpora/{corpus}/blocks-{part}.bin"),
        words=temp("results/corpora/{corpus}/words-{part}.json"),
    log:
        "results/logs/unpack/{corpus}-{part}.log",
    wildcard_constraints:
        corpus=corpus_ids("text"),
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.unpack(corpus_of(w), int(w.part))),
    params:
        options=lambda w: corpus_of(w).options(*Reading.model_fields),
        code=lambda w: reading_code("unpack_corpus", corpus_of(w)),
    script:
        "../scripts/unpack_corpus.py"


rule count_words:
    """Counts one shard's share of the blocks."""
    input:
        blocks=lambda w: expand(
            rules.unpack_corpus.output.blocks, corpus=w.corpus, part=range(len(corpus_of(w).source.pieces))
        ),
    output:
        part=temp(directory("results/corpora/{corpus}/part-{shard}")),
    log:
        "results/logs/count/{corpus}-{shard}.log",
    wildcard_constraints:
        corpus=corpus_ids("text"),
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.count(corpus_of(w))),
    params:
        shards=lambda w: corpus_of(w).shards,
        code=code_of("count_words"),
    script:
        "../scripts/count_words.py"


rule vocabulary:
    """Merges the shards' counts, and puts the words in order of frequency."""
    input:
        parts=lambda w: corpus_of(w).each("part-{}"),
    output:
        vocabulary="results/corpora/{corpus}/vocabulary.tsv",
        notes="results/corpora/{corpus}/notes.json",
    log:
        "results/logs/vocabulary/{corpus}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.vocabulary(corpus_of(w))),
    params:
        name=lambda w: corpus_of(w).name,
        code=code_of("vocabulary"),
    script:
        "../scripts/vocabulary.py"


rule encode:
    """Gives one shard's tokens their numbers in the vocabulary."""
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
    resources:
        **requests(lambda w: needs.encode(corpus_of(w))),
    params:
        code=code_of("encode"),
    script:
        "../scripts/encode.py"


rule manifest:
    """Lists a corpus's files, with a digest of their contents."""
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
    resources:
        **requests(lambda w: needs.manifest(corpus_of(w))),
    params:
        name=lambda w: corpus_of(w).name,
        code=code_of("manifest"),
    script:
        "../scripts/manifest.py"


rule vocabulary_lexicon:
    """Splits the words of one corpus into stems and suffixes, with a lemmatiser or from the words alone."""
    input:
        vocabulary=rules.vocabulary.output.vocabulary,
    output:
        splits="results/corpora/{corpus}/lexicon-{lexicon}.tsv",
    log:
        "results/logs/lexicon/{corpus}-{lexicon}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.vocabulary_lexicon(corpus_of(w), plan.lexicons[w.lexicon])),
    params:
        kind=lambda w: plan.lexicons[w.lexicon].lexicon.kind,
        options=lambda w: plan.lexicons[w.lexicon].lexicon.options,
        min_count=lambda w: plan.lexicons[w.lexicon].min_count,
        code=code_of("vocabulary_lexicon"),
    script:
        "../scripts/vocabulary_lexicon.py"
