"""Stores the input embeddings of a Hugging Face model."""

from synsem.exchange.loading import load, store
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    store(load(provenance.settings["name"]), snakemake.output.model)
