#!/usr/bin/env bash
# `make status`: a run's jobs in the queue, and how much of it is done.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/measure/plan.sh
source scripts/measure/shards.sh
source scripts/batch/scheduler.sh

find_run jobs.txt machine.txt
say "Run $RUN"

if [[ -f $RUN_DIR/jobs.txt ]]; then
  while read -r scheduler job; do
    state=$(queue_state "$scheduler" "$job") || state="unknown: the scheduler does not answer here"
    say "Job $job: ${state:-no longer in the queue}"
  done <"$RUN_DIR/jobs.txt"
fi

if [[ $(fact origin) == imported ]]; then
  say "Imported from $(fact imported_from)"
elif [[ -f $RUN_DIR/results.csv ]]; then
  BACKENDS='' BLOCKSIZES='' NUMTRIALS='' THREADS='' # the run's own plan, not this shell's
  load_sweep_settings
  planned=$(planned_cells | wc -l)
  say "Cells done: $((planned - $(missing_cells | wc -l))) of $planned"
elif [[ ! -f $RUN_DIR/machine.txt ]]; then
  say "Cells done: 0 (the sweep has not started)"
fi

TRIALS=$(fact estimate_trials) SHARDS=$(fact estimate_shards)
if [[ $TRIALS ]]; then
  TRIALS=$(parse_count TRIALS "$TRIALS" "$MAX_TRIALS") SHARDS=$(parse_count SHARDS "$SHARDS" "$MAX_TRIALS")
  missing=$(missing_shards | paste -sd ' ' -)
  say "Shards done: $((SHARDS - $(wc -w <<<"$missing"))) of $SHARDS${missing:+; missing: $missing}"
fi
