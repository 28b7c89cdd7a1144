# The table and figures of Mitchell and Steedman 2015.

TABLE1 = plan.rows["table1"] + plan.external
TABLE1_TASKS = ["analogy", "own"] if OWN_TESTS else ["analogy"]
ORIGINALS = plan.rows["originals"] + plan.external
# For each figure, its models and their task.
FIGURES = {
    "3": (ORIGINALS, "analogy"),
    "4": (ORIGINALS, "analogy"),
    "5": (plan.rows["sweep"], "noun-verb"),
    "6": (plan.rows["sweep"], "pos"),
    "7": (plan.rows["sweep"] + plan.rows["control"], "analogy"),
    "8": (plan.rows["extensions"], "analogy"),
}
MS15 = [
    "results/table1.tsv",
    "results/regression.tsv",
    *expand("results/figure{number}.pdf", number=FIGURES),
]


rule table1:
    input:
        **reading(published=PUBLISHED),
        scores=scores(TABLE1, *TABLE1_TASKS),
        corpora=manifests(TABLE1),
        facts=score_files(TABLE1, "facts.json"),
    output:
        **table("table1", "MS15"),
        sections="results/table1-sections.tsv",
    log:
        "results/logs/table1.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(TABLE1),
        tasks=TABLE1_TASKS,
        questions=plan.own_questions,
        code=code_of("table1"),
    script:
        "../scripts/table1.py"


rule regression_table:
    input:
        scores=scores(ORIGINALS, "regression"),
        corpora=manifests(ORIGINALS),
    output:
        **table("regression", "MS15"),
    log:
        "results/logs/regression_table.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(ORIGINALS),
        code=code_of("regression_table"),
    script:
        "../scripts/regression_table.py"


rule figure_numbers:
    """The numbers that a figure plots."""
    input:
        **reading(published=PUBLISHED),
        scores=lambda w: scores(*FIGURES[w.number]),
        answers=lambda w: score_files(FIGURES[w.number][0], "answers.tsv", "facts.json"),
        corpora=lambda w: manifests(FIGURES[w.number][0]),
    output:
        tsv="results/figure{number,[3-8]}.tsv",
    log:
        "results/logs/figure{number}-numbers.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(FIGURES[w.number][0]),
        data=lambda w: plan.substitutions().get({"5": "Noun-verb ratings", "6": "Treebank"}.get(w.number)),
        code=code_of("figure_numbers"),
    script:
        "../scripts/figure_numbers.py"


rule figure:
    input:
        tsv=rules.figure_numbers.output.tsv,
    output:
        pdf="results/figure{number,[3-8]}.pdf",
        png=report(
            "results/figure{number,[3-8]}.png",
            caption="../report/figure.rst",
            category="MS15",
            labels={"result": "figure{number}"},
        ),
    log:
        "results/logs/figure{number}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        code=code_of("figure"),
    script:
        "../scripts/figure.py"
