"""Regresses right answers on cosines, with and without the control, and gives the accuracy at some angles."""

import pandas as pd

from synsem.evaluation.bootstrap import write_scores
from synsem.evaluation.job import ANSWERS, SCORES
from synsem.evaluation.orthogonality import accuracy_by_angle, with_control
from synsem.io.tsv import read_frame
from synsem.pipeline.job import job

with job(snakemake):
    answers = read_frame(f"{snakemake.input.analogies}/{ANSWERS}")
    scores = pd.concat([with_control(answers), accuracy_by_angle(answers)])
    write_scores(scores, f"{snakemake.output.folder}/{SCORES}")
