# Scoring has priority, so that models which are to be discarded do not pile up.

RATINGS = {
    "two_words": plan.inputs.download("mitchell-lapata").link,
    "three_words": plan.inputs.download("grefenstette-sadrzadeh").link,
}


rule score_analogies:
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
    output:
        scores="results/scores/{run}/analogy.json",
        answers="results/scores/{run}/answers.tsv",
        facts="results/scores/{run}/facts.json",
    log:
        "results/logs/analogies/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score(run_of(w), "score_analogies"),
    script:
        "../scripts/call.py"


rule score_own:
    """The user's own analogy and similarity files."""
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
    output:
        scores="results/scores/{run}/own.json",
    log:
        "results/logs/own/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score_own(plan, run_of(w)),
    script:
        "../scripts/call.py"


rule score_noun_verb:
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
        **plan.noun_verb.input("ratings"),
    output:
        scores="results/scores/{run}/noun-verb.json",
    log:
        "results/logs/noun_verb/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score(run_of(w), "score_noun_verb", {"ratings": plan.noun_verb}),
    script:
        "../scripts/call.py"


rule score_pos:
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
        **plan.treebank.input("treebank"),
    output:
        scores="results/scores/{run}/pos.json",
    log:
        "results/logs/pos/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score(run_of(w), "score_pos", {"treebank": plan.treebank}),
    script:
        "../scripts/call.py"


rule score_phrases:
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
        **RATINGS,
    output:
        scores="results/scores/{run}/phrases.json",
        facts="results/scores/{run}/phrase-facts.json",
    log:
        "results/logs/phrases/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score(run_of(w), "score_phrases"),
    script:
        "../scripts/call.py"


rule score_development:
    input:
        unpack(lambda w: jobs.model_input(run_of(w))),
        men=plan.inputs.download("men-dev").link,
    output:
        scores="results/scores/{run}/development.json",
    log:
        "results/logs/development/{run}.log",
    priority: 1
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.score(run_of(w))),
    params:
        job=lambda w: jobs.score(run_of(w), "score_development"),
    script:
        "../scripts/call.py"


rule regression:
    input:
        answers=rules.score_analogies.output.answers,
    output:
        scores="results/scores/{run}/regression.json",
    log:
        "results/logs/regression/{run}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    threads: 1
    resources:
        **needs.resources(lambda w: needs.artefact(100)),
    params:
        job=jobs.job("evaluation.orthogonality:score_regression"),
    script:
        "../scripts/call.py"
