# MS15's question, asked of public models and of ours, before and after `synsem decompose`.

MODERN = plan.modern + plan.rows["modern"]


rule score_modern:
    input:
        unpack(
            lambda w: tested(
                run_of(w),
                questions=plan.task_data["analogy"]["questions"],
                **plan.task_data["noun-verb"],
                **plan.task_data["pos"],
            )
        ),
        splits=plan.modern_lexicon.table,
    output:
        scores="results/scores/{run}/modern.json",
        facts="results/scores/{run}/modern-facts.json",
    log:
        "results/logs/score_modern/{run}.log",
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.modern(run_of(w))),
    params:
        code=lambda w: code_of("score_modern", module_of(tasks()["noun-verb"]), ignoring=PARSERS + unread(run_of(w))),
    script:
        "../scripts/score_modern.py"


rule modern:
    input:
        scores=score_files(MODERN, "modern.json", "modern-facts.json"),
        corpora=manifests(MODERN),
    output:
        **table_and_figure("results/modern"),
    log:
        "results/logs/modern.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **TABLE_NEEDS,
    params:
        runs=lambda w: describe(MODERN),
        lexicon=plan.modern_lexicon.lexicon.kind,
        code=code_of("modern"),
    script:
        "../scripts/modern.py"
