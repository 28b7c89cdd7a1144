"""Splits a corpus into shards of paragraphs."""

from synsem.pipeline.job import job, unlinked
from synsem.text.prose import write_shards

with job(snakemake):
    shards = [f"{snakemake.output.prose}/{shard}.txt.gz" for shard in range(snakemake.params.shards)]
    write_shards([unlinked(path) for path in snakemake.input.texts], shards, **snakemake.params.options)
