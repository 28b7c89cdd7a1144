"""Makes the table of the regressions."""

from synsem.pipeline.job import job
from synsem.report.table1 import regression

with job(snakemake):
    regression(snakemake.params.runs, **snakemake.output)
