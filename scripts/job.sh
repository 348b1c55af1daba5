#!/bin/bash
# The batch job, for Slurm and Grid Engine. `make submit` sends it, or from the checkout:
#
#   sbatch [sbatch's options] scripts/job.sh [sweep|estimate] [NAME=VALUE...]
#
#SBATCH --job-name=montecarlo
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --time=20
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@30
#$ -N montecarlo
#$ -S /bin/bash
#$ -cwd
#$ -V
#$ -j y
#$ -r y

refuse() {
  echo "error: $*" >&2
  exit 1
}

# This file runs as a copy in the scheduler's spool, so only the working folder leads to the checkout.
[[ -f sweep.sh ]] || cd .. || exit
[[ -f sweep.sh ]] || refuse "submit this job from the top of the checkout"

goal=sweep
if [[ $# -gt 0 && $1 != *=* ]]; then goal=$1 && shift; fi

if [[ ${SLURM_JOB_ID:-} ]]; then
  BATCH_SCHEDULER=slurm BATCH_JOB=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID} task=${SLURM_ARRAY_TASK_ID:-}
else
  BATCH_SCHEDULER=sge BATCH_JOB=${JOB_ID:?this script is for sbatch or qsub} task=${SGE_TASK_ID/undefined/}
fi
export BATCH_SCHEDULER BATCH_JOB

variables=()
for argument; do
  case $argument in
    MODULES=*) modules=${argument#*=} ;;
    REQUEUES=*) most_requeues=${argument#*=} ;;
    SHARD_OFFSET=*) offset=${argument#*=} ;;
    SUBMITTED=*) export SUBMITTED=${argument#*=} ;;
    SITE=*) ;;
    *) variables+=("$argument") ;;
  esac
done
variables+=(${task:+"SHARD=$((${offset:-0} + task))"} SUBMIT=0)

# What `make submit` sends is complete, and passes by make so that local.mk cannot change it. A job
# from plain sbatch goes through make, so that local.mk and SITE count as they do on the command line.
if [[ ${SUBMITTED:-} ]]; then
  sha256sum --check --quiet "$SUBMITTED" >&2 || refuse "the files above have changed since the job was submitted. Submit it again."
  script=scripts/cmd/$goal.sh
  [[ $goal != sweep ]] || script=sweep.sh
  command=(env "${variables[@]}" bash "$script")
else
  { read -r modules && read -r most_requeues; } < <(make -s job-settings "$@") || exit
  command=(make "$goal" "${variables[@]}")
fi

# Modules 3.2 prints its error and returns 0.
load_modules() {
  local start log status=0
  for start in /etc/profile.d/{modules,lmod,z00_lmod}.sh /etc/profile; do
    # shellcheck source=/dev/null
    if ! type module &>/dev/null && [[ -r $start ]]; then source "$start"; fi
  done
  set -f
  log=$(mktemp) || return
  # shellcheck disable=SC2086 # a list
  module load ${modules//,/ } 2>"$log" && ! grep -q ':ERROR:' "$log" || status=1
  cat "$log" >&2
  rm -f "$log"
  return "$status"
}

[[ -z ${modules:-} ]] || load_modules || refuse "cannot load the modules '$modules'; set MODULES to what \`module avail\` lists"

# Both schedulers send USR1 shortly before the time limit. Finished work is on disk by then.
# shellcheck disable=SC2317 # the trap calls it
requeue() {
  local tally=logs/.requeues-$BATCH_SCHEDULER-$BATCH_JOB-$task
  mkdir -p logs && echo >>"$tally"
  if (($(wc -l <"$tally") > most_requeues)); then
    echo "Time is nearly up, and the job has used its $most_requeues requeues. Submit again with more TIME."
    return
  fi
  echo "Time is nearly up: requeueing."
  [[ $BATCH_SCHEDULER == slurm ]] || exit 99 # which asks Grid Engine to run the job again
  scontrol requeue "$BATCH_JOB${task:+_$task}"
}
trap requeue USR1

# A trap runs only during `wait`, which it interrupts.
"${command[@]}" &
worker=$!
while wait "$worker"; status=$? && kill -0 "$worker" 2>/dev/null; do :; done
exit "$status"
