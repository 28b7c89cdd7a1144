"""Draws one of MS15's figures from its numbers."""

from synsem.pipeline.job import job
from synsem.report.plots import draw

with job(snakemake):
    draw(int(snakemake.wildcards.number), snakemake.input.tsv, **snakemake.output)
