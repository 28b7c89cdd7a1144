"""Makes H14's Table 5."""

from synsem.pipeline.job import job
from synsem.report.phrase_tables import paired_table

with job(snakemake):
    paired_table(5, snakemake.params.runs, snakemake.params.others, **snakemake.output)
