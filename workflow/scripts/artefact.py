"""Builds a table or a figure."""

from synsem.pipeline.job import job

with job(snakemake):
    snakemake.params.build.run()
