"""Fetches the next part of a dump, unless the parts before it held enough words."""

from synsem.io.downloads import link_resource
from synsem.io.files import read_json, write_text
from synsem.pipeline.job import job

with job(snakemake):
    if sum(map(read_json, snakemake.input.before)) < snakemake.params.max_words:
        link_resource(snakemake.output.link, snakemake.params.resource, snakemake.params.downloads, accepted=False)
    else:
        write_text(snakemake.output.link, "")
