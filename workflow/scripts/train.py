"""Trains a model and stores it."""

from synsem.plan.job import job
from synsem.training.train import fit, work_folder

with job(snakemake), work_folder(out := snakemake.output.model):
    inputs = {name: snakemake.input[name] for name in snakemake.params.inputs}
    fit(snakemake.params.settings, snakemake.input.manifest, inputs, snakemake.params.info, out, snakemake.threads)
