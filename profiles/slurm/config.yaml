# Needs the `slurm` extra. Add your site's account and partition, for example:
# default-resources: {slurm_account: my-group, slurm_partition: compute}
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
keep-going: true
retries: 2 # each with twice the memory and time, up to the config's limits; training resumes from its checkpoint
