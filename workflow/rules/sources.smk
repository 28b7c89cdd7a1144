rule download:
    """Runs on the submit host: compute nodes often have no network."""
    output:
        link="results/sources/{resource}",
    log:
        "results/logs/download/{resource}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.need(seconds=3600)),
    params:
        job=lambda w: jobs.download(plan, w.resource),
    script:
        "../scripts/call.py"


rule lexicon:
    input:
        unpack(lambda w: jobs.lexicon_inputs(plan.lexicons[w.lexicon])),
    output:
        splits="results/lexicons/{lexicon}.tsv",
    log:
        "results/logs/lexicon/{lexicon}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.need(600, 120)),
    params:
        job=lambda w: jobs.lexicon(plan, plan.lexicons[w.lexicon]),
    script:
        "../scripts/call.py"
