"""Makes the table and the figure of public models."""

from synsem.pipeline.job import job
from synsem.report.modern import modern

with job(snakemake):
    modern(snakemake.params.runs, snakemake.params.lexicon, **snakemake.output)
