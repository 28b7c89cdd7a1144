"""Regresses right answers on cosines, with and without the control."""

from synsem.evaluation.bootstrap import write_scores
from synsem.evaluation.job import ANSWERS, SCORES
from synsem.evaluation.orthogonality import with_control
from synsem.io.tsv import read_frame
from synsem.pipeline.job import job

with job(snakemake):
    answers = read_frame(f"{snakemake.input.analogies}/{ANSWERS}")
    write_scores(with_control(answers), f"{snakemake.output.folder}/{SCORES}")
