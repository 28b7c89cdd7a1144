"""Trains a model and stores it."""

from synsem.corpus.store import MANIFEST
from synsem.models.fit import fit
from synsem.models.model import settings_from
from synsem.pipeline.job import job
from synsem.storage.work_folder import work_folder

with job(snakemake) as provenance, work_folder(snakemake.output.model):
    made = {name: path for name, path in snakemake.input.items() if name in ("splits", "pairs")}
    fit(
        settings_from(provenance.settings["settings"]),
        manifest=f"{snakemake.input.corpus}/{MANIFEST}",
        inputs=made | provenance.paths(),
        info=provenance.settings["info"],
        out=snakemake.output.model,
        threads=snakemake.threads,
    )
