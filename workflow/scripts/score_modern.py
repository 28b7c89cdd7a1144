"""Scores a model before and after it is split into two spaces."""

from synsem.evaluation.modern import modern_job
from synsem.plan.job import job, unlinked

with job(snakemake):
    files = {name: unlinked(path) for name, path in snakemake.input.items() if name != "stamps"}
    modern_job(**files, **snakemake.output)
