rule cooccurrences:
    input:
        corpus=rules.manifest.output.manifest,
    output:
        pairs=directory("results/corpora/{corpus}/pairs-{window}-{min_count}-{max_vocabulary}"),
    log:
        "results/logs/cooccurrences/{corpus}-{window}-{min_count}-{max_vocabulary}.log",
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.pairs(corpus_of(w), plan.config["glove_memory_mb"], int(w.window))),
        budget=plan.config["glove_memory_mb"],
    params:
        job=lambda w: jobs.pairs(w.window, w.min_count, w.max_vocabulary),
    script:
        "../scripts/call.py"


rule train:
    input:
        unpack(lambda w: jobs.training_inputs(run_of(w))),
    output:
        out=directory("results/models/{run}"),
    log:
        "results/logs/train/{run}.log",
    conda:
        "../envs/synsem.yaml"
    threads: lambda w: usable_threads(run_of(w).settings, plan.config["threads"])
    resources:
        **needs.resources(lambda w: needs.train(run_of(w))),
    params:
        job=lambda w: jobs.train(run_of(w)),
    script:
        "../scripts/call.py"


use rule train as train_and_discard with:
    output:
        out=temp(directory("results/sweep/{run}")),
