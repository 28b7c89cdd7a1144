from synsem.evaluation.job import _write_summary as write_facts  # noqa: F401
