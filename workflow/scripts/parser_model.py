"""Fetches the parser's model."""

from synsem.pas.parsing.parser_models import fetch_model
from synsem.pipeline.downloads import DOWNLOADS
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    fetch_model(snakemake.output.model, provenance.settings["parser"], DOWNLOADS, provenance.settings["language"])
