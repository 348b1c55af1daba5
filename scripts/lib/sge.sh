# Grid Engine's side of scheduler.sh.
# shellcheck disable=SC2034 # it sets variables for its callers

# sge_command TASKS AFTER: sets COMMAND and LOG.
sge_command() {
  local gpus=${GRES:-gpu} count=1
  LOG=logs/$RUN-\$JOB_ID.log
  [[ -z $1 ]] || LOG=logs/$RUN-\$JOB_ID.\$TASK_ID.log
  COMMAND=(qsub -terse -o "$LOG" ${ACCOUNT:+-A "$ACCOUNT"} ${PARTITION:+-q "$PARTITION"}
    ${CONSTRAINT:+-l "$CONSTRAINT"} ${MAIL:+-M "$MAIL" -m ae})
  [[ $gpus =~ ^[^:]*(:[0-9]+)?$ ]] ||
    die "Grid Engine has no standard name for a GPU's model, so GRES=$gpus cannot ask for one. Write GRES=gpu:1, and give" \
      "your site's own request in CONSTRAINT, as in CONSTRAINT=gpu_type=v100; \`qconf -sc\` lists them."
  [[ ! $gpus =~ :([0-9]+)$ ]] || count=${BASH_REMATCH[1]}
  [[ $gpus == none ]] || COMMAND+=(-l "${gpus%%:*}=$count")
  ((${CPUS:-1} == 1)) || COMMAND+=(-pe smp "$CPUS")
  [[ -z ${TIME:-} ]] || COMMAND+=(-l "h_rt=$TIME_SECONDS,s_rt=$((TIME_SECONDS - 30))")
  # It takes a range of tasks but no list. A finished shard ends at once.
  COMMAND+=(${1:+-t "${1%%[,-]*}-${1##*[,-]}"} ${2:+-hold_jid "${2// /,}"})
}

sge_last_task() { say 75000; } # max_aj_tasks, as installed

sge_queue() { qstat -u "$(id -un)" | awk '{ print $1, $5 }'; }
