"""Gives a verdict on each claim of the papers."""

from synsem.pipeline.job import job
from synsem.report.claims import claims

with job(snakemake):
    read = snakemake.input
    claims(snakemake.params.groups, read.norms, read.neighbours, read.robustness, **snakemake.output)
