"""Scores a model on one task."""

from synsem.evaluation.job import score_job
from synsem.pipeline.job import job

with job(snakemake) as provenance:
    files = provenance.paths()
    model = snakemake.input.get("model") or files.pop("model")  # ours, or else outside vectors
    score_job(model, files, snakemake.output.folder, provenance.settings["task"], provenance.settings.get("columns"))
