from synsem.runner import run_job

run_job(snakemake)
