"""Scores a model before and after it is split into two spaces."""

from synsem.pipeline.job import job, unlinked
from synsem.report.modern_scores import modern_job

with job(snakemake):
    files = {name: unlinked(path) for name, path in snakemake.input.items() if name != "stamps"}
    modern_job(**files, **snakemake.output)
