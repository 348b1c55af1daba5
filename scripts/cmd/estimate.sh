#!/usr/bin/env bash
# `make estimate`: the probability from very many trials, which any mix of processors can count.
# This script settles the plan and finds the processors; src/analysis/estimate does the rest.
source scripts/lib/start.sh
source scripts/lib/estimates.sh
source scripts/lib/estimate_axes.sh
source scripts/lib/workers.sh
source scripts/lib/scheduler.sh
source scripts/view/view.sh

# A run keeps an estimate for each method, and goes on with the one that was last asked for.
recall_method() {
  METHOD=${METHOD:-$(saved_setting ESTIMATE_METHOD)}
  METHOD=${METHOD:-$(default_of estimate METHOD)}
  check_method
  FIXED_TRIALS=$(fact "$(plan_key "$METHOD")_trials") FIXED_SHARDS=$(fact "$(plan_key "$METHOD")_shards")
  # A shard can only be of a fixed count. With none, the run's tolerance is recalled to refuse it.
  if [[ -z ${TOLERANCE:-} && (${SHARD:-none} == none || -z $FIXED_TRIALS) ]]; then
    TOLERANCE=$(saved_setting "${METHOD^^}_TOLERANCE")
    [[ $FIXED_TRIALS && -z $TOLERANCE ]] || TRIALS=${TRIALS:-$(saved_setting "${METHOD^^}_CAP")}
  fi
}

parse_given_counts() {
  TRIALS=${TRIALS:+$(parse_count TRIALS "$TRIALS" "$MAX_TRIALS")}
  SHARDS=${SHARDS:+$(parse_count SHARDS "$SHARDS" 10000)}
  THREADS=${THREADS:+$(parse_count THREADS "$THREADS" 4096)}
}

check_counts() {
  parse_given_counts
  if [[ ${TOLERANCE:-} ]]; then
    [[ ${SHARD:-none} == none ]] || die "SHARD needs a fixed number of trials, and TOLERANCE finds that as it goes"
    [[ -z $SHARDS || $SHARDS == "$FIXED_SHARDS" ]] ||
      warn "SHARDS is not used with TOLERANCE: the processors share each step, and the count is the same"
    SHARDS=''
    return
  fi
  TRIALS=${TRIALS:-${FIXED_TRIALS:-$(parse_count TRIALS "$(default_of estimate TRIALS)" "$MAX_TRIALS")}} SHARDS=${SHARDS:-$FIXED_SHARDS}
  [[ ${SHARD:-none} == none ]] || SHARD=$(parse_count SHARD "$SHARD" "${SHARDS:-1}")
}

# coordinate OPTION...: src/analysis/estimate/main.cpp's program, with the plan as it stands. With
# --shard it counts.
coordinate() {
  local program=("$LIBRARY_DIR/estimate" "--run=${RUN_DIR:-$SCRATCH}" "--method=$METHOD"
    "--trials=${FIXED_TRIALS:-0}" "--shards=${FIXED_SHARDS:-0}" ${TOLERANCE:+"--tolerance=$TOLERANCE" "--cap=${TRIALS:-0}"})
  if [[ $1 == --shard=* ]]; then run_with_workers estimate "${program[@]}" "$@"; else "${program[@]}" "$@"; fi
}

# The mixture follows from the seed alone, so jobs that each search for it write the same files.
search_if_needed() {
  [[ $METHOD == importance ]] || return 0
  run_stoppably estimate "$HOST_DIR/search" "--run=$RUN_DIR" "--seed=$SEED" "--threads=${THREADS:-$OMP_NUM_THREADS}"
}

# settle_counts PROCESSORS: rounds the trials. Without a tolerance, they are all cut into shards beforehand.
settle_counts() {
  local usable
  build "$LIBRARY_DIR/estimate" || die "the build failed"
  usable=$(coordinate "--round=${TRIALS:-0}")
  [[ $usable == "$TRIALS" ]] ||
    say "TRIALS=$TRIALS is rounded to $usable: each of METHOD=$METHOD's replicates takes a power of two."
  TRIALS=$usable
  [[ -z $SHARDS ]] || ((SHARDS <= TRIALS)) || die "SHARDS=$SHARDS is more than the $TRIALS trials"
  [[ -z ${TOLERANCE:-} ]] || return 0
  SHARDS=${SHARDS:-$(($1 < TRIALS ? $1 : TRIALS))}
  FIXED_TRIALS=$TRIALS FIXED_SHARDS=$SHARDS
}

# The quick worker gives up on a tolerance that needs more trials than it is good for.
count() {
  local status=0 gave_up=75
  coordinate "--shard=${SHARD:-0}" ${QUICK_WORKER:+"--patience=$QUICK_TRIALS"} || status=$?
  ((status == gave_up)) || return "$status"
  QUICK_WORKER=''
  find_workers estimate add_every_gpu
  count
}

describe_split() { [[ ${TOLERANCE:-} ]] || printf '%s\n' "$(plan_key "$METHOD")_"{"trials: $TRIALS","shards: $SHARDS"}; }

save_request() {
  # shellcheck disable=SC2034 # remember reads them by name
  local ESTIMATE_AXES='' ESTIMATE_METHOD=$METHOD "${METHOD^^}_TOLERANCE=${TOLERANCE:-}" "${METHOD^^}_CAP=$TRIALS"
  remember ESTIMATE_{AXES,METHOD} "${METHOD^^}"_{TOLERANCE,CAP}
}

# Stopped before it has counted anything, it must still go on as it was asked to.
# shellcheck disable=SC2317 # the trap calls it
stop_early() {
  if [[ $RUN && -z ${SHARD:+$FIXED_TRIALS} ]]; then
    create_run
    [[ -f $RUN_DIR/machine.txt ]] || save_settings yes
    save_request
  fi
  exit 130
}

# The run keeps the plan, so that every later command cuts the same shards. The tasks of a job array
# find it there, and write nothing.
record_plan() {
  if [[ ${SHARD:-} && $(fact "$(plan_key "$METHOD")_trials") ]]; then
    require_same_facts "$(describe_study && describe_split)"
  else
    start_run "$(describe_split && "$HOST_DIR/describe" sample && say "shards_name_study: yes")" 5
    save_request
    keep_formula
    unlock_run
  fi
  mkdir -p "$RUN_DIR/shards" || cannot_write "$RUN_DIR"
}

# add_up STATUS OPTION...: a total that missed its tolerance is still kept, and the command then fails.
add_up() {
  local status=$1
  mkdir "$SCRATCH/total"
  lock_run .estimate.lock 60 # the files have a row for each method, so two may not rewrite them at once
  finish_publishing
  coordinate "--add-up=$SCRATCH/total" "${@:2}" || status=$?
  compgen -G "$SCRATCH/total/estimate-*.txt" >/dev/null || exit "$status"
  publish_files "$SCRATCH/total"
  unlock_run
  [[ -z $PART ]] || exit "$status"
  say "Result: $RUN_DIR/estimate.csv"
  draw_if_possible
  exit "$status"
}

# prepare_study [counting]
prepare_study() {
  check_study
  configure_host_build
  QUICK_WORKER=''
  [[ -z ${1:-} ]] || choose_quick_worker estimate "$(if [[ ${TOLERANCE:-} ]]; then say "${FIXED_TRIALS:-0}"; else say "$TRIALS"; fi)"
  local programs=("$LIBRARY_DIR/estimate")
  [[ $METHOD != importance ]] || programs+=("$HOST_DIR/search")
  prepare_scenario ${QUICK_WORKER:+"$QUICK_WORKER"} "${programs[@]}"
  [[ $(described has_hit) != no ]] ||
    die "$SCENARIO_NAME has no hit to count; \`make outcomes\` gives its mean and percentiles"
}

# Adding up needs no scenario, so it works after the header has gone, and on an older release's run.
# But a study that the user names must be the run's.
prepare_adding_up() {
  local name
  [[ $FIXED_TRIALS || $(saved_setting "${METHOD^^}_TOLERANCE") ]] ||
    die "SHARD=none adds up an estimate, and RUN names none with METHOD=$METHOD"
  for name in $(kept_variables estimate); do
    [[ ${!name:-} != "$(saved_setting "$name")" ]] || continue
    prepare_study
    require_same_facts "$(describe_study)"
    return
  done
  configure_default_build
}

submit_estimate() {
  if [[ ${TOLERANCE:-} || ${AXES:-none} != none ]]; then
    submit_job estimate
  else
    submit_shards "$(coordinate --missing)"
  fi
  follow_job
}

name_run
PART=${ESTIMATE_PART:-} # a folder within the run, for a cell of AXES or for the bench
if [[ $PART ]]; then RUN=$RUN/$PART RUN_DIR=$RUN_DIR/$PART; fi
recall_settings estimate
if recall_axes; then estimate_along_axes; fi
recall_method
check_backends
check_counts

if [[ ${SHARD:-} == none ]]; then
  prepare_adding_up
  settle_counts 1
  require_same_facts "$(describe_split)"
elif is_on SUBMIT; then
  check_scheduler_settings
  prepare_study
  settle_counts 1
  if is_on DRY_RUN; then RUN=${RUN:-$(dated_name)} RUN_DIR=data/$RUN; else record_plan; fi
  submit_estimate
else
  trap stop_early INT TERM
  prepare_study counting
  find_workers estimate add_every_gpu
  [[ -z ${ESTIMATE_BUILD_ONLY:-} ]] || exit 0
  settle_counts "${#WORKERS[@]}"
  record_plan
  search_if_needed
  count
fi

if [[ ${SHARD:-none} == none ]]; then add_up 0; fi
say "Shard $SHARD of $SHARDS is done. \`make estimate RUN=$RUN SHARD=none\` adds them up."
