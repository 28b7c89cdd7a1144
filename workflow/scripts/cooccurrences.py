"""Counts GloVe's pairs of words."""

from synsem.models.trainers.cooccurrence import count_pairs
from synsem.pipeline.job import job

with job(snakemake):
    limits = {name: int(snakemake.wildcards[name]) for name in ("window", "min_count", "max_vocabulary")}
    count_pairs(snakemake.input.manifest, snakemake.output.pairs, **limits, budget_mb=snakemake.resources.budget)
