#!/usr/bin/env bash
# `make estimate`: the probability from very many trials, in shards that any processor can count.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/common/run.sh
source scripts/measure/shards.sh
source scripts/batch/scheduler.sh

DEFAULT_TRIALS=1e9
MAX_SHARDS=10000

# A worker is a processor's name, a program, and the option that tells it where to run.
NAMES=() PROGRAMS=() PLACES=()

# Cards of one capability share a build. prepare_gpu has made ready for the first one.
add_gpu_workers() {
  local number prepared=$GPU_CAPABILITY program
  for number in ${DEVICE:-$(cut -d ' ' -f 1 <<<"$GPUS")}; do
    use_gpu "$number"
    if [[ $GPU_CAPABILITY != "$prepared" ]] && ! prepare_toolkit; then
      warn "leaving out GPU $number: $NO_CUDA"
      prepared=''
      continue
    fi
    prepared=$GPU_CAPABILITY program=$CUDA_DIR/montecarlo-256-1024
    build "$program" || die "the build failed"
    NAMES+=("$GPU_NAME") PROGRAMS+=("$program") PLACES+=("--device=$number")
  done
}

find_workers() {
  if prepare_gpu ''; then
    add_gpu_workers
    return
  fi
  require_openmp
  build "$HOST_DIR/openmp" || die "the build failed"
  NAMES=("$(cpu_name)") PROGRAMS=("$HOST_DIR/openmp") PLACES=("--threads=${THREADS:-$OMP_NUM_THREADS}")
}

split_facts() { printf 'estimate_trials: %s\nestimate_shards: %s\n' "$TRIALS" "$SHARDS"; }

# The run keeps the split, so that every later command cuts the same shards.
plan_estimate() {
  if [[ $(fact estimate_trials) ]]; then
    require_same_facts "$(describe_study)"$'\n'"$(split_facts)"
  else
    start_run "$(split_facts)"
    unlock_run
  fi
  mkdir -p "$RUN_DIR/shards"
}

# Reads slice sizes. A log gets a line every ten seconds, a terminal every second.
show_progress() {
  local left=$1 counted=0 trials start=$SECONDS shown=$SECONDS every=10
  [[ ! -t 1 ]] || every=1
  while read -r trials; do
    counted=$((counted + trials))
    ((SECONDS - shown >= every)) || continue
    shown=$SECONDS
    progress "$(awk -v counted="$counted" -v left="$left" -v seconds=$((SECONDS - start)) 'BEGIN {
      s = seconds * (left - counted) / counted
      printf "%5.1f%% at %.0f MegaTrials/s, %.0f:%02d:%02d left", 100 * counted / left,
        counted / seconds / 1e6, int(s / 3600), s % 3600 / 60, s % 60 }')"
  done
  end_progress
}

# Every worker walks the whole list and takes what is free, so a faster one takes more. When this
# script dies, the workers' next write to it ends them.
count_shards() {
  local shard worker left=0
  for shard in $1; do
    load_shard "$shard"
    left=$((left + END - REACHED))
  done
  say "Counting $left trials in $(wc -w <<<"$1") shard(s) on: $(printf '%s\n' "${NAMES[@]}" | paste -sd , -)"
  {
    for worker in "${!PROGRAMS[@]}"; do
      for shard in $1; do
        count_shard "$shard" "${NAMES[worker]}" "${PROGRAMS[worker]}" "${PLACES[worker]}" || break
      done &
    done
    wait
  } | show_progress "$left"
}

submit_estimate() {
  local array='' missing
  missing=$(missing_shards | paste -sd , -)
  if [[ $missing ]]; then
    submit_job "--array=$missing" estimate "RUN=$RUN" "BACKENDS=$BACKENDS" "THREADS=$THREADS" "DEVICE=${DEVICE:-}"
    array=$JOB
  fi
  GRES=none CPUS=1 submit_job "${array:+--after=$array}" estimate "RUN=$RUN" SHARD=none
  is_on DRY_RUN && return
  say "Next: make status RUN=$RUN"
  is_on WAIT || return 0
  wait_for_job "$JOB"
  sum_shards
}

name_run
recall_settings estimate
check_study
check_backends
TRIALS=${TRIALS:-$(fact estimate_trials)} SHARDS=${SHARDS:-$(fact estimate_shards)}
TRIALS=$(parse_count TRIALS "${TRIALS:-$DEFAULT_TRIALS}" "$MAX_TRIALS")
SHARDS=${SHARDS:+$(parse_count SHARDS "$SHARDS" "$MAX_SHARDS")}
((${SHARDS:-1} <= TRIALS)) || die "SHARDS=$SHARDS is more than the $TRIALS trials"
THREADS=${THREADS:+$(parse_count THREADS "$THREADS" 4096)}
[[ ${SHARD:-none} == none ]] || SHARD=$(parse_count SHARD "$SHARD" "${SHARDS:-1}")

if [[ ${SHARD:-} == none ]]; then
  [[ $(fact estimate_trials) ]] || die "SHARD=none adds up an estimate, and RUN names none"
  require_same_facts "$(split_facts)"$'\n'"seed: $SEED"
  sum_shards
elif is_on SUBMIT; then
  check_scheduler_settings
  prepare_host_build
  SHARDS=${SHARDS:-1}
  if is_on DRY_RUN; then RUN=${RUN:-$(dated_name)} RUN_DIR=data/$RUN; else plan_estimate; fi
  submit_estimate
else
  prepare_host_build
  find_workers
  SHARDS=${SHARDS:-$((${#PROGRAMS[@]} < TRIALS ? ${#PROGRAMS[@]} : TRIALS))}
  plan_estimate
  trap 'end_progress; warn "stopped. \`make estimate RUN=$RUN\` goes on from here."; exit 130' INT TERM
  wanted=${SHARD:-$(missing_shards)}
  [[ -z $wanted ]] || count_shards "$wanted"
  if [[ -z ${SHARD:-} ]]; then
    sum_shards
  else
    load_shard "$SHARD"
    ((REACHED == END)) || die "shard $SHARD is not finished"
    say "Shard $SHARD of $SHARDS is done. \`make estimate RUN=$RUN SHARD=none\` adds them up."
  fi
fi
