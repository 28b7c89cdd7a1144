"""Splits a corpus into shards of paragraphs."""

from synsem.pipeline.job import job
from synsem.text.prose import write_shards

with job(snakemake) as provenance:
    texts = [path for name, path in provenance.paths().items() if name.startswith("part-")]
    shards = [f"{snakemake.output.prose}/{shard}.txt.gz" for shard in range(provenance.settings["shards"])]
    write_shards(texts, shards, **provenance.settings["options"])
