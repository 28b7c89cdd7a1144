"""Makes the table that compares the recipes."""

from synsem.pipeline.job import job
from synsem.report.recipes import compare

with job(snakemake):
    compare(snakemake.params.words, snakemake.params.phrases, **snakemake.output)
