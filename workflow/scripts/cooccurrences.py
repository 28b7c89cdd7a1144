"""Counts GloVe's pairs of words."""

from synsem.corpus.store import MANIFEST
from synsem.models.trainers.cooccurrence import count_pairs
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    manifest = f"{snakemake.input.corpus}/{MANIFEST}"
    count_pairs(manifest, snakemake.output.pairs, **provenance.settings, budget_mb=snakemake.resources.budget)
