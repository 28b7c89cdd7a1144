"""Scores a model before and after it is split into two subspaces."""

from synsem.apps.split_scores import split_job
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    files = provenance.paths()
    model = snakemake.input.get("model") or files.pop("model")  # ours, or else outside vectors
    split_job(model, snakemake.input.splits, **files, folder=snakemake.output.folder)
