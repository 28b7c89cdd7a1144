CLAIMED = {
    "table1": (plan.claimed, "analogy"),
    "angles": (plan.orthogonality, "analogy"),
    "slopes": (plan.angles("cbow", "skipgram", "glove"), "regression"),
    "sweep": (plan.sweep, "analogy", "noun-verb", "pos"),
    "phrases": (plan.phrases, "phrases"),
    "wide": (plan.wide, "phrases"),
    "bagless": (plan.bagless, "phrases"),
}


rule claims:
    input:
        needs=[file for group in CLAIMED.values() for file in jobs.scores(*group)],
        norms=rules.table8.output.tsv,
        neighbours=rules.table7.output.tsv,
    output:
        **table("claims", "Claims"),
    log:
        "results/logs/claims.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.claims(CLAIMED),
    script:
        "../scripts/call.py"


rule report:
    input:
        claims=rules.claims.output.tsv,
        needs=[*MS15, *H14, rules.structure_counts.output.tsv],
    output:
        html="results/report.html",
    log:
        "results/logs/report.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact(
            "report:report", runs=plan.table1, phrase_runs=plan.phrases, substitutions=jobs.substitutions(plan)
        ),
    script:
        "../scripts/call.py"


rule pages:
    """The result pages of the docs."""
    input:
        claims=rules.claims.output.tsv,
        needs=[*MS15, *H14, rules.structure_counts.output.tsv],
    output:
        out=directory("results/pages"),
    log:
        "results/logs/pages.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(len(plan.runs))),
    params:
        job=jobs.artefact("pages:pages"),
    script:
        "../scripts/call.py"
