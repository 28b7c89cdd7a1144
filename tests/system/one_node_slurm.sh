#!/usr/bin/env bash
# Usage: one_node_slurm.sh FOLDER COMMAND...
# Runs COMMAND beside a one-node Slurm that keeps its state in FOLDER. The cluster has no authentication, so
# it lives in private network, mount and process namespaces, and never touches a real cluster's files.
set -euo pipefail

if [ $$ != 1 ]; then
  exec unshare --net --mount --pid --fork --mount-proc --kill-child bash "$0" "$@"
fi

state=$1
shift
mkdir -p "$state"/{etc,controller,node}
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm's address look-up fails with 127.0.0.1 alone
host=$(hostname -s)
cat >"$state/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
AuthType=auth/none
CredType=cred/none
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
ReturnToService=2
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000 State=UNKNOWN
PartitionName=main Nodes=$host Default=YES MaxTime=INFINITE State=UP
CONF
mount --bind "$state/etc" /etc/slurm # the executor plugin drops SLURM_CONF
slurmctld
slurmd
for _ in $(seq 60); do
  [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ] && break
  sleep 0.5
done
"$@"
squeue --noheader --states all --format '%T %m %l' >"$state/jobs.txt"
