TABLE3 = plan.table3 + plan.external
H14 = expand("results/table{number}.tsv", number=range(3, 9))


rule table3:
    input:
        **RATINGS,
        needs=jobs.scores(TABLE3, "phrases"),
    output:
        **table("table3", "H14"),
    log:
        "results/logs/table3.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("phrase_tables:table3", runs=TABLE3),
    script:
        "../scripts/call.py"


rule table4:
    input:
        **RATINGS,
        needs=jobs.scores(TABLE3, "phrases"),
    output:
        **table("table4", "H14"),
    log:
        "results/logs/table4.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("phrase_tables:table4", runs=TABLE3),
    script:
        "../scripts/call.py"


rule table5:
    input:
        needs=jobs.scores(plan.composed + plan.wide, "phrases"),
    output:
        **table("table5", "H14"),
    log:
        "results/logs/table5.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("phrase_tables:table5", runs=plan.composed, others=plan.wide),
    script:
        "../scripts/call.py"


rule table6:
    input:
        needs=jobs.scores(plan.composed + plan.bagless, "phrases"),
    output:
        **table("table6", "H14"),
    log:
        "results/logs/table6.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("phrase_tables:table6", runs=plan.composed, others=plan.bagless),
    script:
        "../scripts/call.py"


rule table7:
    input:
        tuples=plan.tuples.path,
        composed=plan.weighted[0].path,
    output:
        **table("table7", "H14"),
    log:
        "results/logs/table7.log",
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(plan.tuples)),
    params:
        job=jobs.artefact("inspection:table7"),
    script:
        "../scripts/call.py"


rule table8:
    input:
        models=[run.path for run in plan.weighted],
    output:
        **table("table8", "H14"),
    log:
        "results/logs/table8.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("inspection:table8", paper=PAS.paper),
    script:
        "../scripts/call.py"


rule structure_counts:
    """What the parsed corpus holds, and what was left out of it."""
    input:
        manifest=PAS.manifest,
    output:
        **table("structures", "H14"),
    log:
        "results/logs/structure_counts.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("inspection:structures"),
    script:
        "../scripts/call.py"
