# Scoring has priority, so that models which are to be discarded do not pile up.


rule score:
    """Scores one model on one task."""
    input:
        unpack(scoring_inputs),
    output:
        folder=directory("results/scores/{scoring}"),
    log:
        "results/logs/score/{scoring}.log",
    wildcard_constraints:
        scoring="[^/]+/[^/]+/(?!regression-|split-)[^/]+",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.scoring(scoring_of(w).vectors)),
    params:
        provenance=lambda w: scoring_of(w).provenance,
    script:
        "../scripts/score.py"


rule fit_regression:
    """Fits the logistic regression of MS15 section 6.1 to one model's answers."""
    input:
        unpack(scoring_inputs),
    output:
        folder=directory("results/scores/{scoring}"),
    log:
        "results/logs/score/{scoring}.log",
    wildcard_constraints:
        scoring="[^/]+/[^/]+/regression-[^/]+",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.Cost()),
    params:
        provenance=lambda w: scoring_of(w).provenance,
    script:
        "../scripts/regression.py"


rule score_split:
    """Scores one model before and after `synsem decompose`, and two controls."""
    input:
        unpack(scoring_inputs),
    output:
        folder=directory("results/scores/{scoring}"),
    log:
        "results/logs/score/{scoring}.log",
    wildcard_constraints:
        scoring="[^/]+/[^/]+/split-[^/]+",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: resources.scoring(scoring_of(w).vectors, copies=4)),
    params:
        provenance=lambda w: scoring_of(w).provenance,
    script:
        "../scripts/score_split.py"
