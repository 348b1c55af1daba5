# Sends scripts/job.sh to Slurm or Grid Engine, and asks after it. Needs settings.sh and run.sh.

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
  REQUEUES=${REQUEUES:-3}
  [[ $REQUEUES =~ ^(0|[1-9][0-9]?)$ ]] || die "REQUEUES must be 0 to 99, not '$REQUEUES'"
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
  is_on WAIT || true
  if [[ ${GRES:-} == none ]]; then BACKENDS=${BACKENDS:-openmp}; fi
  wants_backend cuda || GRES=${GRES:-none}

  SCHEDULER=${SCHEDULER:-slurm}
  case $SCHEDULER in
    slurm) client='sbatch' ;;
    sge) client='qsub' ;;
    *) die "SCHEDULER must be slurm or sge, not '$SCHEDULER'" ;;
  esac
  is_on DRY_RUN || have "$client" ||
    die "there is no $client here. Log in to a submit host, and try \`module load $SCHEDULER\`."
}

# Each of these two sets COMMAND and LOG. What the user leaves out comes from job.sh's own header.
slurm_command() {
  LOG=logs/$RUN-%j.log
  [[ $1 != --array=* ]] || LOG=logs/$RUN-%A_%a.log
  COMMAND=(sbatch --parsable --export=ALL "--output=$LOG"
    ${ACCOUNT:+"--account=$ACCOUNT"} ${PARTITION:+"--partition=$PARTITION"}
    ${CONSTRAINT:+"--constraint=$CONSTRAINT"} ${GRES:+"--gres=$GRES"} ${TIME:+"--time=$TIME"}
    ${CPUS:+"--cpus-per-task=$CPUS"} ${MAIL:+"--mail-user=$MAIL" "--mail-type=END,FAIL"})
  case $1 in
    --array=*) COMMAND+=("$1") ;;
    # After any ending, so that a lost shard is named instead of the job waiting for ever.
    --after=*) COMMAND+=("--dependency=afterany:${1#*=}" --kill-on-invalid-dep=yes) ;;
  esac
}

sge_command() {
  local gpus=${GRES:-gpu:1}
  LOG=logs/$RUN-\$JOB_ID.log
  [[ $1 != --array=* ]] || LOG=logs/$RUN-\$JOB_ID.\$TASK_ID.log
  COMMAND=(qsub -terse -o "$LOG" ${ACCOUNT:+-A "$ACCOUNT"} ${PARTITION:+-q "$PARTITION"}
    ${CONSTRAINT:+-l "$CONSTRAINT"} ${MAIL:+-M "$MAIL" -m ae})
  [[ $gpus == none ]] || COMMAND+=(-l "${gpus%%:*}=${gpus##*:}")
  ((${CPUS:-1} == 1)) || COMMAND+=(-pe smp "$CPUS")
  [[ -z ${TIME:-} ]] || COMMAND+=(-l "h_rt=$TIME_SECONDS,s_rt=$((TIME_SECONDS - 30))")
  case $1 in
    --array=*) COMMAND+=(-t "1-${1##*[=,]}") ;; # it takes no list; a finished shard ends at once
    --after=*) COMMAND+=(-hold_jid "${1#*=}") ;;
  esac
}

# submit_job ''|--array=LIST|--after=JOB GOAL NAME=VALUE...: sets JOB. The variables travel as the
# script's arguments, because --export would split their values at commas.
submit_job() {
  local name setting
  "${SCHEDULER}_command" "$1"
  COMMAND+=(scripts/job.sh "$2")
  for setting in "${@:3}"; do [[ $setting == *= ]] || COMMAND+=("$setting"); done
  for name in CUDA_PATH NVCC ARCH BUILD_DIR MODULES REQUEUES; do COMMAND+=(${!name:+"$name=${!name}"}); done
  [[ ${CXX:-g++} == g++ ]] || COMMAND+=("CXX=$CXX")

  if is_on DRY_RUN; then
    printf '%q ' "${COMMAND[@]}"
    say
    JOB=JOB_NUMBER
    return
  fi
  mkdir -p logs # a missing folder is accepted now and fails the job later
  JOB=$(env -u SUBMIT -u WAIT "${COMMAND[@]}") || die "${COMMAND[0]} refused the job; \`make help\` lists its settings"
  JOB=$(grep -oE '^[0-9]+' <<<"$JOB" | tail -n 1) || die "${COMMAND[0]} printed no job number"
  record_job "$SCHEDULER" "$JOB"
  say "Submitted job $JOB. Its log: $(sed "s/%[jA]\|\$JOB_ID/$JOB/; s/%a\|\$TASK_ID/*/" <<<"$LOG")"
}

# queue_state SCHEDULER JOB: its states, or nothing once it has left. Fails if the scheduler is silent.
queue_state() {
  local listing
  if [[ $1 == slurm ]]; then
    listing=$(squeue --noheader --user "$(id -un)" --format '%F %T' 2>/dev/null) || return
  else
    listing=$(qstat -u "$(id -un)" 2>/dev/null | awk '{ print $1, $5 }') || return
  fi
  awk -v job="$2" '$1 == job { print $2 }' <<<"$listing" | sort -u | paste -sd ' ' -
}

# The exit status of `sbatch --wait` cannot be trusted, so callers judge by the results afterwards.
wait_for_job() {
  local state shown='' pause=1 silences=0
  while :; do
    if state=$(queue_state "$SCHEDULER" "$1"); then
      [[ $state ]] || return 0
      [[ $state != Eqw ]] || die "job $1 cannot start; \`qstat -j $1\` says why"
      [[ $state == "$shown" ]] || say "Job $1: $state"
      shown=$state silences=0
    else
      ((++silences < 30)) || die "the scheduler does not answer; \`make status RUN=$RUN\` asks again"
    fi
    sleep $((pause++ < 60 ? 1 : 10))
  done
}
