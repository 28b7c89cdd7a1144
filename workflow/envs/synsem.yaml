# For `--software-deployment-method conda`: a Python for the jobs, which take synsem and its pinned
# dependencies from the environment that runs Snakemake. The minor versions of the two must match.
channels: [conda-forge, nodefaults]
dependencies: [python=3.11]
