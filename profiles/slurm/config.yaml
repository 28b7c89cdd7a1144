# Needs the `slurm` extra. Add your site's account and partition, for example:
# default-resources: {slurm_account: my-group, slurm_partition: compute}
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
keep-going: true
retries: 1 # with twice the memory and time; training resumes from its checkpoint
group-components: [encode=8]
