# Scoring has priority, so that models which are to be discarded do not pile up.

OWN_TESTS = {f"{kind}:{name}": file for kind, files in plan.own_tests.items() for name, file in files.items()}
# What a task keeps besides its scores: each answer, and the facts about the model that the tables and the report need.
KEPT = {"analogy": {"answers": "answers.tsv", "facts": "facts.json"}, "phrases": {"facts": "phrase-facts.json"}}

# Each task has a rule: score_analogies, score_pos and so on. score_own is for the user's own files of tests.
for task, data in (plan.task_data | {"own": OWN_TESTS}).items():
    label = "analogies" if task == "analogy" else task.replace("-", "_")
    files = {"scores": f"{task}.json"} | KEPT.get(task, {})

    rule:
        name:
            f"score_{label}"
        input:
            unpack(lambda w, data=data: tested(run_of(w), **data)),
        output:
            **{key: f"results/scores/{{run}}/{file}" for key, file in files.items()},
        log:
            f"results/logs/{label}/{{run}}.log",
        priority: 1
        conda:
            "../envs/synsem.yaml"
        resources:
            **requests(lambda w: needs.score(run_of(w))),
        params:
            task=task,
            columns=plan.own_columns if task == "own" else {},
            code=lambda w, task=task: scoring_code(run_of(w), task),
        script:
            "../scripts/score.py"


rule regression:
    """Fits the logistic regression of MS15 section 6.1 to the answers of one model."""
    input:
        answers=rules.score_analogies.output.answers,
    output:
        scores="results/scores/{run}/regression.json",
    log:
        "results/logs/regression/{run}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.regression()),
    params:
        code=code_of("regression"),
    script:
        "../scripts/regression.py"
