# Results that draw on both papers.

VERB_TASKS = "phrases", "ks2013", "ml2008"
# The groups of runs that the claims compare, each with its tasks.
CLAIMED = {
    "table1": (plan.rows["claimed"], "analogy"),
    "angles": (plan.rows["angles"], "analogy"),
    "slopes": (plan.rows["originals"], "regression"),
    "sweep": (plan.rows["sweep"], "analogy", "noun-verb", "pos"),
    "control": (plan.rows["control"], "analogy"),
    "phrases": (plan.rows["phrases"], *VERB_TASKS),
    "wide": (WIDE, *VERB_TASKS),
    "bagless": (BAGLESS, *VERB_TASKS),
}
SHOWN_TABLES = expand(
    "results/{name}.md", name=["table1", "regression", *(f"table{n}" for n in range(3, 9)), "structures"]
)
# Further pages of the report, by name: a title, and results that each have a Markdown file and a figure.
FURTHER = {
    "robustness": ("Robustness", ["robustness"] if plan.config.report_robustness else []),
    "scaling": ("The size of the corpus", ["scaling"] if plan.config.report_scaling else []),
    "modern": ("Modern embeddings", ["modern"] if plan.config.modern else []),
    "experiments": ("Your experiments", [f"experiments/{name}" for name in plan.experiments]),
}
ILLUSTRATED = [
    f"results/{name}.{ending}"
    for name in ["main-claims-ms15", "main-claims-h14", *(name for _, names in FURTHER.values() for name in names)]
    for ending in ("md", "png")
]
COMPARED_WORDS = plan.rows["word_recipes"] + plan.external
COMPARED_PHRASES = plan.rows["phrase_recipes"] + plan.rows["added"] + plan.external
SEARCH = plan.rows["word_search"] + plan.rows["phrase_search"]


rule claims:
    """Tests each claim of the two papers."""
    input:
        **reading(published=PUBLISHED),
        scores=[file for group in CLAIMED.values() for file in scores(*group)],
        corpora=manifests([row for rows, *_ in CLAIMED.values() for row in rows]),
        norms=rules.table8.output.tsv,
        neighbours=rules.table7.output.tsv,
        robustness=[rules.robustness.output.tsv] * plan.config.report_robustness,
    output:
        **table("claims", "Claims"),
    log:
        "results/logs/claims.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        groups=lambda w: {name: [describe(rows), chosen] for name, (rows, *chosen) in CLAIMED.items()},
        code=code_of("claims"),
    script:
        "../scripts/claims.py"


rule main_claims:
    """A short table and a forest plot of one paper's main claims."""
    input:
        claims=rules.claims.output.tsv,
    output:
        md="results/main-claims-{paper}.md",
        pdf="results/main-claims-{paper}.pdf",
        png=report(
            "results/main-claims-{paper}.png",
            caption="../report/main-claims.rst",
            category="Claims",
            labels={"result": "main-claims-{paper}"},
        ),
    log:
        "results/logs/main-claims-{paper}.log",
    wildcard_constraints:
        paper="ms15|h14",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        code=code_of("main_claims"),
    script:
        "../scripts/main_claims.py"


rule report:
    """Puts every result on one page."""
    input:
        claims=rules.claims.output.md,
        tables=SHOWN_TABLES,
        figures=expand([rules.figure.output.png, rules.figure_numbers.output.tsv], number=FIGURES),
        illustrated=ILLUSTRATED,
        facts=score_files(plan.rows["table1"], "facts.json") + score_files(plan.rows["table3"], "phrase-facts.json"),
    output:
        html="results/report.html",
    log:
        "results/logs/report.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(plan.rows["table1"]),
        phrase_runs=lambda w: describe(plan.rows["table3"]),
        substitutions=lambda w: plan.substitutions(),
        further=FURTHER,
        code=code_of("report"),
    script:
        "../scripts/report.py"


rule search:
    """The search behind the best recipe, on development data alone."""
    input:
        words=scores(plan.rows["word_search"], *SEARCH_TASKS["cbsowm"]),
        phrases=scores(plan.rows["phrase_search"], *SEARCH_TASKS["pas-clblm"]),
        corpora=manifests(SEARCH),
    output:
        **table("search", "Best recipe"),
    log:
        "results/logs/search.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        words=lambda w: describe(plan.rows["word_search"]),
        phrases=lambda w: describe(plan.rows["phrase_search"]),
        code=code_of("search"),
    script:
        "../scripts/search.py"


rule recipes:
    """The two recipes and any outside vectors, side by side."""
    input:
        words=scores(COMPARED_WORDS, "analogy", "noun-verb", "pos"),
        phrases=scores(COMPARED_PHRASES, "phrases"),
        corpora=manifests(COMPARED_WORDS + COMPARED_PHRASES),
    output:
        **table("recipes", "Best recipe"),
    log:
        "results/logs/recipes.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        words=lambda w: describe(COMPARED_WORDS),
        phrases=lambda w: describe(COMPARED_PHRASES),
        code=code_of("recipes"),
    script:
        "../scripts/recipes.py"


rule task_table:
    """The scores of Table 1's models on any one task."""
    input:
        scores=lambda w: scores(TABLE1, w.task),
        corpora=manifests(TABLE1),
    output:
        tsv="results/tasks/{task}.tsv",
        md="results/tasks/{task}.md",
        tex="results/tasks/{task}.tex",
    log:
        "results/logs/task_table/{task}.log",
    wildcard_constraints:
        task="|".join(tasks()),
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(TABLE1),
        unit=lambda w: tasks()[w.task].unit,
        code=code_of("task_table"),
    script:
        "../scripts/task_table.py"


rule pages:
    """The result pages of the docs."""
    input:
        verdicts=rules.claims.output.tsv,
        claims=rules.claims.output.md,
        tables=SHOWN_TABLES,
        figures=expand([rules.figure.output.png, rules.figure_numbers.output.tsv], number=FIGURES),
        illustrated=ILLUSTRATED,
    output:
        pages=directory("results/pages"),
    log:
        "results/logs/pages.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        further=FURTHER,
        code=code_of("pages"),
    script:
        "../scripts/pages.py"
