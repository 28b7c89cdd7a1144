"""Works out the numbers of one of MS15's figures."""

from synsem.io.tsv import write_frame
from synsem.pipeline.job import job
from synsem.report.figure_data import numbers

with job(snakemake):
    frame = numbers(int(snakemake.wildcards.number), snakemake.params.runs, snakemake.params.data)
    write_frame(frame, snakemake.output.tsv)
