"""Stores the input embeddings of a Hugging Face model."""

from synsem.plan.job import job
from synsem.vectors.loading import load, store

with job(snakemake):
    store(load(snakemake.params.name), snakemake.output.model)
