"""Makes a corpus of its shards."""

from synsem.corpus.assembling import assemble
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    assemble(snakemake.input.shards, snakemake.output.corpus, provenance.settings["name"])
