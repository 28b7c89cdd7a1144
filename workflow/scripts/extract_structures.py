"""Turns one shard of trees into arrays of structures."""

from synsem.io.containers import list_files
from synsem.pas.structures.arrays import extract
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    trees = list(snakemake.input.trees)
    if not trees:  # the user has given parses, and this shard takes its share of the files
        files = list_files(provenance.paths()["trees"])
        shard, shards = int(snakemake.wildcards.shard), provenance.settings["shards"]
        trees = files[len(files) * shard // shards : len(files) * (shard + 1) // shards]
    extract(trees, snakemake.output.shard, **provenance.settings["options"])
