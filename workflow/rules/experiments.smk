# The user's own experiments, and the built-in one on the size of the corpus.


rule experiment:
    """The table and the figure of one entry of the config's `experiments`."""
    input:
        unpack(lambda w: cell_inputs(plan.experiments[w.name])),
    output:
        **table_and_figure("results/experiments/{name}"),
    log:
        "results/logs/experiments/{name}.log",
    wildcard_constraints:
        name="|".join(map(re.escape, plan.experiments)) or "(?!)",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        cells=lambda w: describe_cells(plan.experiments[w.name]),
        code=code_of("experiment"),
    script:
        "../scripts/experiment.py"


rule scaling:
    """Both papers' main models on more and more text."""
    input:
        **cell_inputs(plan.scaling),
        **reading(published=PUBLISHED),
    output:
        **table_and_figure("results/scaling"),
    log:
        "results/logs/scaling.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        cells=lambda w: describe_cells(plan.scaling),
        code=code_of("scaling"),
    script:
        "../scripts/scaling.py"


rule experiments:
    input:
        expand(rules.experiment.output.tsv, name=plan.experiments),
    localrule: True
