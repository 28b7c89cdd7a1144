# For Grid Engine (SGE), PBS, Torque or LSF. Needs the `cluster` extra.
# Put your site's queue and project in SYNSEM_SUBMIT_OPTIONS, or copy this folder and edit scheduler.py.
executor: cluster-generic
cluster-generic-submit-cmd: submit.py
cluster-generic-status-cmd: status.py
cluster-generic-cancel-cmd: cancel.py
max-status-checks-per-second: 1
jobs: 100
local-cores: 2
latency-wait: 60
keep-going: true
retries: 2 # each with twice the memory and time, up to the config's limits; training resumes from its checkpoint
