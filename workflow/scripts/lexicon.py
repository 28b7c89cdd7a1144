"""Writes a table of words, stems and suffixes."""

from synsem.corpus.store import MANIFEST, Corpus
from synsem.morphology.lexicons import build, split_words
from synsem.morphology.segmentation import write_splits
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    settings = provenance.settings
    if snakemake.input.corpus:
        words, _ = Corpus(f"{snakemake.input.corpus[0]}/{MANIFEST}").vocabulary(settings["min_count"])
        splits = split_words(settings["kind"], words, **settings["options"])
    else:
        splits = build(settings["kind"], provenance.paths().get("source"), **settings["options"])
    write_splits(splits, snakemake.output.splits)
