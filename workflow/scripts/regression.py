"""Regresses right answers on cosines."""

from synsem.evaluation.bootstrap import write_scores
from synsem.evaluation.orthogonality import regression
from synsem.evaluation.tsv import read_frame
from synsem.plan.job import job

with job(snakemake):
    write_scores(regression(read_frame(snakemake.input.answers)), snakemake.output.scores)
