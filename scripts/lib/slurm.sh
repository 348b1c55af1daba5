# Slurm's side of scheduler.sh.
# shellcheck disable=SC2034 # it sets variables for its callers

slurm_setting() { scontrol show config 2>/dev/null | sed -n "s/^$1 *= *//p" || true; }

# slurm_command TASKS AFTER: sets COMMAND and LOG. What the user leaves out comes from job.sh's header.
slurm_command() {
  LOG=logs/$RUN-%j.log
  [[ -z $1 ]] || LOG=logs/$RUN-%A_%a.log
  # After any ending, so that a lost shard is named instead of the job waiting for ever.
  COMMAND=(sbatch --parsable --export=ALL "--output=$LOG"
    ${ACCOUNT:+"--account=$ACCOUNT"} ${PARTITION:+"--partition=$PARTITION"}
    ${CONSTRAINT:+"--constraint=$CONSTRAINT"} ${GRES:+"--gres=$GRES"} ${TIME:+"--time=$TIME"}
    ${CPUS:+"--cpus-per-task=$CPUS"} ${MAIL:+"--mail-user=$MAIL" "--mail-type=END,FAIL"}
    ${1:+"--array=$1"} ${2:+"--dependency=afterany:${2// /:}" --kill-on-invalid-dep=yes})
}

# A task's number must be below MaxArraySize, which is 1001 unless the site says otherwise. A site may
# also limit how many tasks an array has.
slurm_last_task() {
  local size last
  size=$(slurm_setting MaxArraySize)
  last=$((${size:-1001} - 1))
  [[ ! $(slurm_setting SchedulerParameters) =~ max_array_tasks=([0-9]+) ]] || last=$((BASH_REMATCH[1] < last ? BASH_REMATCH[1] : last))
  say "$last"
}

# slurm_queue [CLUSTER]: a line of number and state for each of the user's jobs.
slurm_queue() (
  unset "${!SQUEUE_@}" # a filter in the user's profile would make a running job look ended
  [[ -z $1 || $1 != "$(slurm_setting ClusterName)" ]] || set -- ''
  squeue --all --noheader ${1:+"--clusters=$1"} --user "$(id -un)" --format '%F %T'
)
