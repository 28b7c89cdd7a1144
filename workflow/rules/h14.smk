# The tables of Hashimoto et al. 2014.

PAS = plan.pas_corpus
TABLE3 = plan.rows["table3"] + plan.rows["added"] + plan.external
COMPOSED, WIDE, BAGLESS = plan.rows["composed"], plan.rows["wide"], plan.rows["bagless"]
TUPLES = plan.rows["tuples"][0][1]
WEIGHTED = [run.path for _, run in plan.rows["weighted"]]
RATINGS = plan.task_data["phrases"]
H14 = expand("results/table{number}.tsv", number=range(3, 9))


rule table3:
    """Two-word phrases."""
    input:
        **reading(published=PUBLISHED, **RATINGS),
        scores=scores(TABLE3, "phrases"),
        corpora=manifests(TABLE3),
    output:
        **table("table3", "H14"),
    log:
        "results/logs/table3.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(TABLE3),
        code=code_of("table3"),
    script:
        "../scripts/table3.py"


rule table4:
    """Subject-verb-object phrases."""
    input:
        **reading(published=PUBLISHED, **RATINGS),
        scores=scores(TABLE3, "phrases"),
        corpora=manifests(TABLE3),
    output:
        **table("table4", "H14"),
    log:
        "results/logs/table4.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(TABLE3),
        code=code_of("table4"),
    script:
        "../scripts/table4.py"


rule table5:
    """More dimensions."""
    input:
        **reading(published=PUBLISHED),
        scores=scores(COMPOSED + WIDE, "phrases"),
        corpora=manifests(COMPOSED + WIDE),
    output:
        **table("table5", "H14"),
    log:
        "results/logs/table5.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(COMPOSED),
        others=lambda w: describe(WIDE),
        code=code_of("table5"),
    script:
        "../scripts/table5.py"


rule table6:
    """With and without the bag of words."""
    input:
        **reading(published=PUBLISHED),
        scores=scores(COMPOSED + BAGLESS, "phrases"),
        corpora=manifests(COMPOSED + BAGLESS),
    output:
        **table("table6", "H14"),
    log:
        "results/logs/table6.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(COMPOSED),
        others=lambda w: describe(BAGLESS),
        code=code_of("table6"),
    script:
        "../scripts/table6.py"


rule table7:
    """The nearest neighbours of some phrases."""
    input:
        **reading(published=PUBLISHED),
        tuples=TUPLES.path,
        composed=WEIGHTED,
    output:
        **table("table7", "H14"),
    log:
        "results/logs/table7.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.score(TUPLES)),
    params:
        code=code_of("table7", ignoring=PARSERS),
    script:
        "../scripts/table7.py"


rule table8:
    """The lengths of the composition weights."""
    input:
        **reading(published=PUBLISHED),
        models=WEIGHTED,
    output:
        **table("table8", "H14"),
    log:
        "results/logs/table8.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        paper=PAS.paper,
        code=code_of("table8"),
    script:
        "../scripts/table8.py"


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
    resources:
        **TABLE_NEEDS,
    params:
        code=code_of("structure_counts"),
    script:
        "../scripts/structure_counts.py"
