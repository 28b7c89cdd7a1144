"""Trains a model and stores it."""

from synsem.models.fit import fit
from synsem.pipeline.job import job
from synsem.storage.work_folder import work_folder

with job(snakemake), work_folder(out := snakemake.output.model):
    inputs = {name: snakemake.input[name] for name in snakemake.params.inputs}
    fit(snakemake.params.settings, snakemake.input.manifest, inputs, snakemake.params.info, out, snakemake.threads)
