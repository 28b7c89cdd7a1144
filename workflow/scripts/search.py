"""Makes the table of the search for the best recipe."""

from synsem.pipeline.job import job
from synsem.report.recipes import search

with job(snakemake):
    search(snakemake.params.words, snakemake.params.phrases, **snakemake.output)
