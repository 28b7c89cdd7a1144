"""Judges the main claims under each choice that the papers leave open."""

from synsem.pipeline.job import job
from synsem.report.robustness import robustness

with job(snakemake):
    robustness(snakemake.params.trials, **snakemake.output)
