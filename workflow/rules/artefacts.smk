# One rule builds any table or figure. What it needs and how it is laid out are in its module, under src/synsem/papers.

for name, target in by_rule_name(artefacts).items():

    rule:
        name:
            name
        input:
            lambda w, target=target: [*target.inputs(), *downloads_of(target), target.request()],
        output:
            artefact_outputs(target),
        log:
            f"results/logs/{name}.log",
        localrule: not target.models
        conda:
            "../envs/synsem.yaml"
        resources:
            **requests(lambda w, target=target: target.cost()),
        params:
            provenance=lambda w, target=target: target.provenance,
            build=target.build,
        script:
            "../scripts/artefact.py"
