"""Scores a model on one task."""

from synsem.evaluation.job import score_job
from synsem.pipeline.job import job, unlinked

with job(snakemake):
    files = {name: unlinked(path) for name, path in snakemake.input.items() if name != "stamps"}
    score_job(snakemake.params.task, files.pop("model"), files, snakemake.params.columns, **snakemake.output)
