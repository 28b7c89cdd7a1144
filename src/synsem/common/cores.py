"""How many cores this process has been given."""

import os

from synsem.common.progress import log

# Slurm, Grid Engine, PBS and LSF say here what a job was given, and do not always hold it to that.
_ALLOCATIONS = ("SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS", "NCPUS", "LSB_DJOB_NUMPROC")


def available_cores() -> int:
    """The least of the machine's cores, those that the process is bound to, its container's, and its cluster job's."""
    import joblib  # it is slow to import, and one thread has no need to ask

    cores = joblib.cpu_count()
    for name in _ALLOCATIONS:
        allocated = os.environ.get(name, "")
        if allocated.isdecimal():
            cores = min(cores, int(allocated))
    return max(cores, 1)


def allowed_threads(wanted: int) -> int:
    """No more threads than cores, since the others would only make them all wait."""
    if wanted == 1:
        return wanted
    cores = available_cores()
    if wanted <= cores:
        return wanted
    log.warning("Using %d of the %d threads asked for: that is how many cores this process has.", cores, wanted)
    return cores
