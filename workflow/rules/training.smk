rule cooccurrences:
    """Counts how often each two words occur together, for GloVe."""
    input:
        unpack(lambda w: corpus_of(w).files),
    output:
        pairs=directory("results/corpora/{corpus}/pairs-{window}-{min_count}-{max_vocabulary}"),
    log:
        "results/logs/cooccurrences/{corpus}-{window}-{min_count}-{max_vocabulary}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.pairs(corpus_of(w), plan.config.glove_memory_mb, int(w.window))),
        budget=plan.config.glove_memory_mb,
    params:
        code=code_of("cooccurrences"),
    script:
        "../scripts/cooccurrences.py"


rule train:
    """Trains any model."""
    input:
        unpack(lambda w: training_inputs(run_of(w))),
    output:
        model=directory("results/models/{run}"),
    log:
        "results/logs/train/{run}.log",
    retries: needs.retries(plan.config, plan.runs.values())
    conda:
        "../envs/synsem.yaml"
    threads: lambda w: needs.threads(plan.config, run_of(w))
    resources:
        **requests(lambda w: needs.train(run_of(w))),
    params:
        settings=lambda w: run_of(w).settings,
        inputs=lambda w: run_of(w).inputs,
        info=untracked(lambda w: run_of(w).info(plan.config)),  # the paths of the corpus and the lexicon cover it
        code=code_of("train", "synsem.models.trainers.topic_part", "synsem.models.trainers.glove"),
    script:
        "../scripts/train.py"


use rule train as train_and_discard with:
    output:
        model=temp(directory("results/sweep/{run}")),
