# The user's own experiments, and the built-in ones on the size of the corpus and on the papers' open choices.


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


rule robustness:
    """The main claims under each choice that the papers leave open."""
    input:
        **cell_inputs([cell for _, cells in plan.robustness for cell in cells]),
        **reading(published=PUBLISHED),
    output:
        **table_and_figure("results/robustness"),
    log:
        "results/logs/robustness.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        trials=lambda w: [choice._asdict() | {"cells": describe_cells(cells)} for choice, cells in plan.robustness],
        code=code_of("robustness"),
    script:
        "../scripts/robustness.py"


rule experiments:
    input:
        expand(rules.experiment.output.tsv, name=plan.experiments),
    localrule: True
