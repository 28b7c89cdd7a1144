# Snakemake looks at each job alone. It misses a change in an earlier job whose outputs are gone, because they were
# temporary or because that job failed. So each job gets a digest of all the jobs before it as a parameter.

OUR_RULES = [step for step in workflow.rules if step.name not in OTHER_RULES and step.script]


@functools.cache
def made_by(path):
    """A digest of the job that makes a file: its tracked parameters, its lineage among them."""
    for step in OUR_RULES:
        if step.is_producer(path):
            wildcards = Wildcards(fromdict=step.get_wildcards(path))
            tracked = [value for value in step.params if not callable(value) or value.__name__ != "ignored"]
            return digest_value([value(wildcards) if callable(value) else value for value in tracked])
    return path if Path(path).is_relative_to(STAMPS) else None  # a source counts by its stamp


@functools.cache
def lineage(step, wildcards):
    inputs = step.expand_input(dict(wildcards))[0]
    return digest_value(sorted(filter(None, map(made_by, map(str, inputs)))))


for step in OUR_RULES:
    step.set_params(lineage=lambda w, step=step: lineage(step, tuple(w.items())))
