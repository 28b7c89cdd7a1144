"""Makes the table and the forest plot of one paper's main claims."""

from synsem.pipeline.job import job
from synsem.report.main_claims import main_claims

with job(snakemake):
    main_claims(snakemake.input.claims, snakemake.wildcards.paper.upper(), **snakemake.output)
