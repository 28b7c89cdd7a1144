"""Makes the table and the figure of a user's experiment."""

from synsem.pipeline.job import job
from synsem.report.experiments import experiment

with job(snakemake):
    experiment(snakemake.wildcards.name, snakemake.params.cells, **snakemake.output)
