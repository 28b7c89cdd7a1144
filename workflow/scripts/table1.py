"""Makes MS15's Table 1."""

from synsem.pipeline.job import job
from synsem.report.table1 import table1

with job(snakemake):
    table1(snakemake.params.runs, snakemake.params.tasks, snakemake.params.questions, **snakemake.output)
