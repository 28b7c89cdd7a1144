"""Makes the table and the figure of the experiment on the size of the corpus."""

from synsem.pipeline.job import job
from synsem.report.experiments import scaling

with job(snakemake):
    scaling(snakemake.params.cells, **snakemake.output)
