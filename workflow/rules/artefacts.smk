# One rule builds any table or figure. What it needs and how it is laid out are in its module, under src/synsem/papers.

for name, one in by_rule_name(artefacts).items():

    rule:
        name:
            name
        input:
            lambda w, one=one: [*one.inputs(), *downloads_of(one), one.request()],
        output:
            artefact_outputs(one),
        log:
            f"results/logs/{name}.log",
        localrule: not one.models
        conda:
            "../envs/synsem.yaml"
        resources:
            **requests(lambda w, one=one: one.cost()),
        params:
            provenance=lambda w, one=one: one.provenance,
            build=one.build,
        script:
            "../scripts/artefact.py"
