"""Counts one shard of a corpus."""

from synsem.corpus.encode import count_shard
from synsem.pipeline.job import job

with job(snakemake):
    shard, shards = int(snakemake.wildcards.shard), snakemake.params.shards
    count_shard(snakemake.input.blocks, snakemake.output.part, shard, shards)
