"""Makes the HTML report."""

from synsem.pipeline.job import job
from synsem.report.pages import report

with job(snakemake):
    params = snakemake.params
    report(
        snakemake.input.claims,
        snakemake.output.html,
        params.runs,
        params.phrase_runs,
        params.substitutions,
        params.further,
    )
