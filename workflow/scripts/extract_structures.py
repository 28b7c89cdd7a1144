"""Turns one shard of trees into arrays of structures."""

from synsem.plan.job import job, unlinked
from synsem.structures.arrays import extract

with job(snakemake):
    extract([unlinked(path) for path in snakemake.input.trees], **snakemake.output, **snakemake.params.options)
