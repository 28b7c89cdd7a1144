"""Counts one shard of a corpus."""

from synsem.corpus.encode import count_shard
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    shard = int(snakemake.wildcards.shard)
    count_shard(snakemake.input.blocks, snakemake.output.shard, shard, provenance.settings["shards"])
