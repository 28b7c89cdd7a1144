"""Writes a lexicon's table of words, stems and suffixes."""

from synsem.morphology.lexicons import build
from synsem.morphology.segmentation import write_splits
from synsem.pipeline.job import job, unlinked

with job(snakemake):
    source = snakemake.input.get("source")
    splits = build(snakemake.params.kind, source and unlinked(source), **snakemake.params.options)
    write_splits(splits, snakemake.output.splits)
