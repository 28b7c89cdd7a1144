"""Stores the input embeddings of a Hugging Face model."""

from synsem.exchange.loading import load, store
from synsem.pipeline.job import job

with job(snakemake):
    store(load(snakemake.params.name), snakemake.output.model)
