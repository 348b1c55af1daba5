# Sends scripts/job.sh to Slurm or Grid Engine, and asks after it.
# A job is known by its number, followed by ;CLUSTER where sbatch names one.
source scripts/lib/slurm.sh
source scripts/lib/sge.sh

apply_site() {
  case ${SITE:-} in
    '') ;;
    osu) : "${ACCOUNT:=cs475-575}" "${PARTITION:=classgpufinal}" "${CONSTRAINT:=v100}" "${MODULES:=gcc/7.5}" ;;
    *) die "SITE: the only preset is osu, not '$SITE'" ;;
  esac
}

# Sets TIME_SECONDS from TIME, in any of Slurm's forms.
parse_time() {
  local n='0*([0-9]{1,6})' days=0 hours=0 minutes=0 seconds=0
  if [[ $TIME =~ ^$n-$n(:$n(:$n)?)?$ ]]; then
    days=${BASH_REMATCH[1]} hours=${BASH_REMATCH[2]} minutes=${BASH_REMATCH[4]:-0} seconds=${BASH_REMATCH[6]:-0}
  elif [[ $TIME =~ ^$n:$n:$n$ ]]; then
    hours=${BASH_REMATCH[1]} minutes=${BASH_REMATCH[2]} seconds=${BASH_REMATCH[3]}
  elif [[ $TIME =~ ^$n(:$n)?$ ]]; then
    minutes=${BASH_REMATCH[1]} seconds=${BASH_REMATCH[3]:-0}
  fi
  TIME_SECONDS=$((((days * 24 + hours) * 60 + minutes) * 60 + seconds))
  ((TIME_SECONDS >= 60)) || die "TIME must be a minute or more, as minutes or H:MM:SS, not '$TIME'"
}

check_requeues() {
  REQUEUES=${REQUEUES:-$(default_of submit REQUEUES)}
  [[ $REQUEUES =~ ^(0|[1-9][0-9]?)$ ]] || die "REQUEUES must be 0 to 99, not '$REQUEUES'"
}

# The most threads or processes that one start may have: by THREADS, or by an axis that counts them.
most_workers() {
  local axis name counts=${THREADS:-1} launcher=${LAUNCHER:-}
  for axis in ${PROGRAM:+${AXES:-} $(saved_setting AXES)}; do
    name=${axis%%=*} launcher=${launcher//"{$name}"/{${axis#*=}\}}
    [[ $name != "${SPEEDUP:-}" && ! ${name^^} =~ ^(NUMT|(N|NUM|NUM_|OMP_NUM_)THREADS)$ ]] || counts+=" ${axis#*=}"
  done
  [[ ! $launcher =~ (\ --?np?\ +|OMP_NUM_THREADS=)\{?([0-9,]+) ]] || counts+=" ${BASH_REMATCH[2]}"
  words_of "$counts" | sort -n | tail -n 1
}

# Workers that share cores give times that say nothing of the program.
fit_cpus_to_workers() {
  local workers
  workers=$(most_workers)
  [[ $workers =~ ^[0-9]{1,4}$ ]] && ((workers > ${CPUS:-1})) || return 0
  [[ -z $CPUS ]] || die "the job would start $workers workers on CPUS=$CPUS cores. Raise CPUS, or leave it out."
  ((workers <= 4)) && [[ $SCHEDULER == slurm ]] || CPUS=$workers # job.sh asks Slurm for 4
}

check_scheduler_settings() {
  local client
  apply_site
  # A login shell keeps a mailbox's path in MAIL, and GNU time a format in TIME.
  [[ ${MAIL:-} != /* ]] || MAIL=''
  [[ ${TIME:-} != *%* ]] || TIME=''
  [[ -z ${TIME:-} ]] || parse_time
  CPUS=${CPUS:+$(parse_count CPUS "$CPUS" 4096)}
  check_requeues
  # Slurm may warn of the limit a minute early, and so short a job would spend its requeues at once.
  ((${TIME_SECONDS:-1200} >= 120)) || REQUEUES=0
  is_on WAIT || true
  if [[ ${GRES:-} == none ]]; then BACKENDS=${BACKENDS:-openmp}; fi
  wants_backend cuda || GRES=${GRES:-none}

  SCHEDULER=${SCHEDULER:-$(default_of submit SCHEDULER)}
  case $SCHEDULER in
    slurm) client='sbatch' ;;
    sge) client='qsub' ;;
    *) die "SCHEDULER must be slurm or sge, not '$SCHEDULER'" ;;
  esac
  fit_cpus_to_workers
  is_on DRY_RUN || have "$client" ||
    die "there is no $client here. Log in to a submit host, and try \`module load $SCHEDULER\`."
}

# The files that decide what a job measures.
list_job_files() {
  library_files
  printf '%s\n' montecarlo.cu ${SCENARIO_FILE:+"$SCENARIO_FILE"} ${DATA_FILES[@]+"${DATA_FILES[@]}"}
  [[ $1 != sweep ]] || user_files_and_headers
}

# save_checksums GOAL: prints the path of a list that the job checks its files against.
save_checksums() {
  local path
  list_job_files "$1" | xargs -d '\n' sha256sum >"$SCRATCH/checksums" || return
  path=logs/.submitted-$(digest <"$SCRATCH/checksums")
  write_once "$path" cat "$SCRATCH/checksums"
  say "$path"
}

# add_variables GOAL: they travel as the script's arguments, because --export would split their values
# at commas. One at its worked-out default, as CXX=g++, stays behind so that a module may set it.
add_variables() {
  local name default
  while IFS='|' read -r name default _; do
    [[ -z ${!name:-} || $default == "(${!name})" || $name == SUBMIT ]] || COMMAND+=("$name=${!name}")
  done < <(SUBMIT=0 variables_for "$1")
  COMMAND+=(${MODULES:+"MODULES=$MODULES"} "REQUEUES=$REQUEUES")
}

# submit_job GOAL [TASKS [AFTER_JOBS [NAME=VALUE]]]: sets JOB.
submit_job() {
  local checksums
  "${SCHEDULER}_command" "${2:-}" "${3:-}"
  COMMAND+=(scripts/job.sh "$1" "RUN=$RUN")
  RUN='' add_variables "$1"
  COMMAND+=(${4:+"$4"})
  if is_on DRY_RUN; then
    printf '%q ' "${COMMAND[@]}"
    say
    JOB=JOB_NUMBER
    return
  fi
  mkdir -p logs || cannot_write logs # a missing folder is accepted now and fails the job later
  checksums=$(save_checksums "$1") || exit
  JOB=$(unset SUBMIT WAIT "${!SLURM_ARRAY_@}" SGE_TASK_ID && "${COMMAND[@]}" "SUBMITTED=$checksums") ||
    die "${COMMAND[0]} refused the job; \`make help-all\` lists its settings"
  JOB=$(grep -oE '^[0-9]+(;[A-Za-z0-9_.-]+)?' <<<"$JOB" | tail -n 1) || die "${COMMAND[0]} printed no job number"
  record_job "$SCHEDULER" "$JOB"
  say "$SCHEDULER $JOB" >>"$SCRATCH/submitted"
  say "Submitted job ${JOB%;*}. Its log: $(sed "s/%[jA]\|\$JOB_ID/${JOB%;*}/; s/%a\|\$TASK_ID/*/" <<<"$LOG")"
}

# submit_shards "SHARD...": as many arrays as the scheduler's limit makes of them, then a job that adds
# them up. Sets JOB to that one.
submit_shards() {
  local last_task offset tasks arrays=''
  last_task=$("${SCHEDULER}_last_task")
  ((last_task > 0)) || die "this cluster takes no job arrays; run \`make estimate\` in a job of your own"
  words_of "$1" | awk -v last_task="$last_task" -f scripts/lib/arrays.awk >"$SCRATCH/arrays"
  while read -r offset tasks; do
    SHARD='' submit_job estimate "$tasks" '' "SHARD_OFFSET=$offset" </dev/null
    arrays+=${arrays:+ }${JOB%;*}
  done <"$SCRATCH/arrays"
  GRES=none CPUS=1 SHARD=none submit_job estimate '' "$arrays"
}

# queue_state SCHEDULER JOB: its states, or nothing once it has left. Fails if the scheduler is silent.
queue_state() {
  local listing job cluster
  IFS=';' read -r job cluster <<<"$2"
  has_word "$1" "slurm sge" && listing=$("$1_queue" "$cluster" 2>/dev/null) || return
  awk -v job="$job" '$1 == job { print $2 }' <<<"$listing" | sort -u | paste -sd ' ' -
}

# Two sweeps of one run cannot measure at once, so the second would lose its cells.
require_no_job_in_queue() {
  local scheduler job
  [[ -f $RUN_DIR/jobs.txt ]] || return 0
  while read -r scheduler job; do
    [[ -z $(queue_state "$scheduler" "$job" </dev/null) ]] ||
      die "job ${job%;*} of run $RUN is still in the queue. Submit more when it has ended, or choose another RUN."
  done <"$RUN_DIR/jobs.txt"
}

# Grid Engine's states of error start with E. A job that waits for one in error would wait for ever.
require_no_job_in_error() {
  local scheduler job
  while read -r scheduler job; do
    [[ $scheduler != sge || " $(queue_state sge "$job" </dev/null)" != *' E'* ]] || die "job $job cannot start; \`qstat -j $job\` says why"
  done <"$SCRATCH/submitted"
}

# Ends the script, unless WAIT asks to wait for JOB. The exit status of `sbatch --wait` cannot be
# trusted, so callers judge by the results afterwards.
follow_job() {
  local state shown='' pause=1 silences=0
  if is_on DRY_RUN; then exit 0; fi
  say "Next: make status RUN=$RUN"
  is_on WAIT || exit 0
  while :; do
    if state=$(queue_state "$SCHEDULER" "$JOB"); then
      [[ $state ]] || return 0
      require_no_job_in_error
      [[ $state == "$shown" ]] || say "Job ${JOB%;*}: $state"
      shown=$state silences=0
    else
      ((++silences < 30)) || die "the scheduler does not answer; \`make status RUN=$RUN\` asks again"
    fi
    sleep $((pause++ < 60 ? 1 : 10))
  done
}
