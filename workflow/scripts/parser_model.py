"""Fetches the parser's model."""

from synsem.pas.parsing.parser_models import fetch_model
from synsem.pipeline.job import job

with job(snakemake):
    fetch_model(snakemake.output.model, snakemake.params.parser, snakemake.params.downloads, snakemake.params.language)
