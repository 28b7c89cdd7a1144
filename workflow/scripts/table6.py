"""Makes H14's Table 6."""

from synsem.pipeline.job import job
from synsem.report.phrase_tables import paired_table

with job(snakemake):
    paired_table(6, snakemake.params.runs, snakemake.params.others, **snakemake.output)
