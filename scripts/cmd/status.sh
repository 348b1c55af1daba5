#!/usr/bin/env bash
# `make status`: a run's jobs in the queue, and how much of it is done. It needs no compiler.
source scripts/lib/start.sh
source scripts/view/view.sh
source scripts/lib/estimates.sh
source scripts/lib/scheduler.sh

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

print_cells() {
  start_view
  read_rows results.csv
  migrate_plan
  view_awk cells_done "run=$RUN" "search=$(saved_setting SEARCH | tr -cd 0-9)" "$VIEW_DIR/results.csv" planned=1 "$VIEW_DIR/plan.csv"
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
