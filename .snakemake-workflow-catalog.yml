usage:
  mandatory-flags:
    desc: Install the synsem package, which the rules call, beside Snakemake (`pip install .` in a clone).
    flags: ""
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
