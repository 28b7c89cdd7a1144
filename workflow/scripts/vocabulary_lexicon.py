"""Writes the stem and suffix of each word of a corpus."""

from synsem.corpus.store import read_vocabulary
from synsem.morphology.lexicons import split_words
from synsem.morphology.segmentation import write_splits
from synsem.pipeline.job import job

with job(snakemake):
    words = read_vocabulary(snakemake.input.vocabulary, snakemake.params.min_count)[0]
    write_splits(split_words(snakemake.params.kind, words, **snakemake.params.options), snakemake.output.splits)
