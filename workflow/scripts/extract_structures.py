"""Turns one shard of trees into arrays of structures."""

from synsem.pas.structures.arrays import extract
from synsem.pipeline.job import job, unlinked

with job(snakemake):
    extract([unlinked(path) for path in snakemake.input.trees], **snakemake.output, **snakemake.params.options)
