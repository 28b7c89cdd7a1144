"""Renumbers one shard by the vocabulary."""

from synsem.corpus.store import encode_part
from synsem.pipeline.job import job

with job(snakemake):
    encode_part(snakemake.input.part, snakemake.input.vocabulary, snakemake.output.tokens)
