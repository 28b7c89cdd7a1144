"""Makes H14's Table 4."""

from synsem.pipeline.job import job
from synsem.report.phrase_tables import main_table

with job(snakemake):
    main_table(4, snakemake.params.runs, snakemake.input.two_words, snakemake.input.three_words, **snakemake.output)
