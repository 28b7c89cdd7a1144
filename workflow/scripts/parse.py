"""Parses one shard of paragraphs."""

from synsem.pas.parsing.parse import parse_shard
from synsem.pipeline.job import job, unlinked

with job(snakemake):
    shard, model = f"{snakemake.input.prose}/{snakemake.wildcards.shard}.txt.gz", unlinked(snakemake.input.model)
    parse_shard(shard, model, snakemake.output.trees, snakemake.params.parser, **snakemake.params.options)
