rule cooccurrences:
    """Counts how often each two words occur together, for GloVe."""
    input:
        corpus=lambda w: cooccurrences_of(w).corpus.path,
    output:
        pairs=directory("results/cooccurrences/{counts}"),
    log:
        "results/logs/cooccurrences/{counts}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.counting_pairs(cooccurrences_of(w), plan.config.glove_memory_mb)),
        budget=plan.config.glove_memory_mb,
    params:
        provenance=lambda w: cooccurrences_of(w).provenance,
    script:
        "../scripts/cooccurrences.py"


rule train:
    """Trains any model."""
    input:
        unpack(training_inputs),
    output:
        model=directory("results/models/{run}"),
    log:
        "results/logs/train/{run}.log",
    retries: resources.retries(plan.config, plan.runs.values())
    conda:
        "../envs/synsem.yaml"
    threads: lambda w: resources.threads(plan.config, run_of(w))
    resources:
        **requests(lambda w: resources.training(run_of(w))),
    params:
        provenance=lambda w: run_of(w).provenance,
    script:
        "../scripts/train.py"


use rule train as train_and_discard with:
    output:
        model=temp(directory("results/sweep/{run}")),
