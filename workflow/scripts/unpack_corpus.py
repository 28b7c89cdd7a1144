"""Reads, cleans and tokenises one part of a corpus into a file of blocks."""

from synsem.io.files import read_json, write_json
from synsem.pipeline.job import job
from synsem.text.blocks import write_blocks

with job(snakemake) as provenance:
    source = snakemake.input.download or provenance.paths()[f"part-{snakemake.wildcards.part}"]
    before = sum(map(read_json, snakemake.input.before))
    words = write_blocks(source, snakemake.output.blocks, before, **provenance.settings["options"])
    write_json(snakemake.output.words, words)
