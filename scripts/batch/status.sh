#!/usr/bin/env bash
# `make status`: a run's jobs in the queue, and how much of it is done. It needs no compiler.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/view/view.sh
source scripts/measure/shards.sh
source scripts/batch/scheduler.sh

print_jobs() {
  local scheduler job state
  # A job also records itself, without its cluster.
  awk -F ';' '!($1 in job) { order[++count] = $1 } NF > 1 || !($1 in job) { job[$1] = $0 }
    END { for (i = 1; i <= count; i++) print job[order[i]] }' "$RUN_DIR/jobs.txt" |
    while read -r scheduler job; do
      state=$(queue_state "$scheduler" "$job" </dev/null) || state="unknown: the scheduler does not answer here"
      say "Job ${job%;*}: ${state:-no longer in the queue}"
    done
}

# Format 1 kept its plan as lists in settings.txt, and always timed these three kernels.
plan_of_format1() {
  local backends trials size kernel
  backends=$(saved_setting BACKENDS)
  [[ $backends ]] || backends="openmp $([[ -z $(fact gpu) ]] || say cuda)"
  say backend,kernel,blocksize,threads,numtrials
  for kernel in classic tuned fused; do
    for trials in $(saved_setting NUMTRIALS); do
      if has_word cuda "$backends"; then for size in $(saved_setting BLOCKSIZES); do say "cuda,$kernel,$size,,$trials"; done; fi
      if has_word openmp "$backends"; then for size in $(saved_setting THREADS); do say "openmp,$kernel,,$size,$trials"; done; fi
    done
  done
}

print_cells() {
  start_view
  read_rows results.csv
  has_file plan.csv || plan_of_format1 >"$VIEW_DIR/plan.csv"
  awk -f scripts/view/library.awk -f scripts/batch/cells_done.awk "run=$RUN" "knob_names=$(fact knobs)" \
    "$VIEW_DIR/results.csv" planned=1 "$VIEW_DIR/plan.csv"
}

find_run jobs.txt machine.txt
say "Run $RUN"
[[ ! -f $RUN_DIR/jobs.txt ]] || print_jobs
if [[ $(fact origin) == imported ]]; then
  say "Imported from $(fact imported_from)"
elif [[ -f $RUN_DIR/results.csv ]]; then
  print_cells
elif [[ ! -f $RUN_DIR/machine.txt ]]; then
  say "Cells done: 0 (the sweep has not started)"
fi
print_estimate_status
