"""Regresses right answers on cosines, with and without the control."""

from synsem.evaluation.bootstrap import write_scores
from synsem.evaluation.orthogonality import with_control
from synsem.io.tsv import read_frame
from synsem.pipeline.job import job

with job(snakemake):
    write_scores(with_control(read_frame(snakemake.input.answers)), snakemake.output.scores)
