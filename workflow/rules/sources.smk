rule download:
    """Runs on the submit host, because compute nodes often have no network."""
    input:
        lambda w: stamp({"resource": plan.inputs.download(w.resource)}),
    output:
        link="results/sources/{resource}",
        receipt=touch("results/sources/{resource}.checked"),
    log:
        "results/logs/download/{resource}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.download(plan.inputs.resources[w.resource])),
    params:
        resource=untracked(lambda w: plan.inputs.resources[w.resource]),
        downloads=DOWNLOADS,
        accepted=untracked(lambda w: plan.inputs.accepted(w.resource)),
    script:
        "../scripts/download.py"


rule download_part:
    """Fetches one part of a dump that `max_words` cuts, but only if the parts before it were too short."""
    input:
        **reading(),
        before=words_before,
    output:
        link=temp("results/corpora/{corpus}/source-{part}"),
    log:
        "results/logs/download/{corpus}-{part}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.download_part(corpus_of(w), int(w.part), part_resource(w))),
    params:
        resource=untracked(part_resource),
        downloads=DOWNLOADS,
        max_words=lambda w: corpus_of(w).entry.max_words,
    script:
        "../scripts/download_part.py"


rule hub_model:
    """Fetches a Hugging Face model on the submit host, and stores its input embeddings."""
    input:
        **reading(),
    output:
        model=directory("results/hub/{resource}"),
        receipt=touch("results/hub/{resource}.checked"),
    log:
        "results/logs/hub_model/{resource}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.hub_model()),
    params:
        name=lambda w: plan.inputs.hub_models[w.resource],
        code=code_of("hub_model", ignoring=PARSERS),
    script:
        "../scripts/hub_model.py"


rule lexicon:
    """Splits each word of a lexicon into a stem and a suffix."""
    input:
        unpack(lambda w: reading(**plan.lexicons[w.lexicon].files)),
    output:
        splits="results/lexicons/{lexicon}.tsv",
    log:
        "results/logs/lexicon/{lexicon}.log",
    localrule: True
    conda:
        "../envs/synsem.yaml"
    resources:
        **requests(lambda w: needs.lexicon(plan.lexicons[w.lexicon])),
    params:
        kind=lambda w: plan.lexicons[w.lexicon].lexicon.kind,
        options=lambda w: plan.lexicons[w.lexicon].lexicon.options,
        code=code_of("lexicon"),
    script:
        "../scripts/lexicon.py"
