"""Fetches a resource, checks it, and links to it. A part of a corpus stays empty if the earlier parts sufficed."""

from synsem.io.downloads import link_resource
from synsem.io.files import read_json, write_text
from synsem.pipeline.downloads import DOWNLOADS, forget_other_versions
from synsem.pipeline.job import logged

with logged(snakemake):
    before = snakemake.input.get("before")
    if before and read_json(before[0]) >= snakemake.params.max_words:
        write_text(snakemake.output.link, "")
    else:
        download = snakemake.params.download
        forget_other_versions(snakemake.output.link)
        link_resource(snakemake.output.link, download.resource, DOWNLOADS, download.accepted)
