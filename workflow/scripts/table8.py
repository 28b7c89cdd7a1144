"""Makes H14's Table 8."""

from synsem.pipeline.job import job
from synsem.report.inspection import table8

with job(snakemake):
    table8(snakemake.input.models, snakemake.params.paper, **snakemake.output)
