"""Makes the table of a parsed corpus's counts."""

from synsem.pipeline.job import job
from synsem.report.inspection import structures

with job(snakemake):
    structures(snakemake.input.manifest, **snakemake.output)
