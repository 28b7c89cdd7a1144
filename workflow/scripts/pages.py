"""Writes the results as Markdown pages."""

from synsem.pipeline.job import job
from synsem.report.pages import pages

with job(snakemake):
    pages(snakemake.input.claims, snakemake.output.pages, snakemake.params.further)
