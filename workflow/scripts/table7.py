"""Makes H14's Table 7."""

from synsem.pipeline.job import job
from synsem.report.inspection import table7

with job(snakemake):
    table7(snakemake.input.tuples, snakemake.input.composed, **snakemake.output)
