"""Parses one shard of paragraphs."""

from synsem.pas.parsing.parse import parse_shard
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    settings = provenance.settings
    parse_shard(
        f"{snakemake.input.prose}/{snakemake.wildcards.shard}.txt.gz",
        provenance.paths()["parser_model"],
        snakemake.output.trees,
        settings["parser"],
        language=settings["options"].get("language"),
        gpu=settings["gpu"],
    )
