from synsem.evaluation.tsv import read_frame, write_frame  # noqa: F401
