"""Merges the shards' counts into a vocabulary."""

from synsem.corpus.store import merge_vocabulary
from synsem.pipeline.job import job

with job(snakemake):
    merge_vocabulary(snakemake.input.parts, name=snakemake.params.name, **snakemake.output)
