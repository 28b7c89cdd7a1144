"""Describes an encoded corpus."""

from synsem.corpus.store import write_manifest
from synsem.pipeline.job import job

with job(snakemake):
    write_manifest(**snakemake.input, manifest=snakemake.output.manifest, name=snakemake.params.name)
