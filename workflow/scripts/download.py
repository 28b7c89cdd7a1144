"""Fetches a resource, checks it, and links to it."""

from synsem.io.downloads import link_resource
from synsem.pipeline.job import job

with job(snakemake):
    link_resource(
        snakemake.output.link, snakemake.params.resource, snakemake.params.downloads, snakemake.params.accepted
    )
