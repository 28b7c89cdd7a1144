"""Makes the table of one task."""

from synsem.pipeline.job import job
from synsem.report.recipes import task_table

with job(snakemake):
    task_table(snakemake.params.runs, snakemake.wildcards.task, snakemake.params.unit, **snakemake.output)
