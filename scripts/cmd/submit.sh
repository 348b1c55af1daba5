#!/usr/bin/env bash
# `make submit`: the sweep as a batch job. It is checked here and built there, for the GPU it gets.
source scripts/lib/start.sh
source scripts/lib/scenario.sh
source scripts/lib/sweep_settings.sh
source scripts/lib/scheduler.sh
source scripts/lib/check.sh

# A job that is cancelled while it waits never gets to save them itself.
remember_settings() {
  [[ -f $RUN_DIR/machine.txt ]] || save_settings yes
  [[ -f $RUN_DIR/results.csv ]] || save_settings list
}

# A job that the scheduler refuses leaves the run as it was, or leaves none.
forget_settings() {
  if [[ -f $SCRATCH/settings.txt ]]; then cp "$SCRATCH/settings.txt" "$RUN_DIR"; else rm -f "$RUN_DIR/settings.txt"; fi
  rmdir "$RUN_DIR" 2>/dev/null || true
}

name_run
load_sweep_settings
check_scheduler_settings
[[ -z $RUN_DIR || -z ${SEED:-} ]] || has_axes || require_same_facts "seed: $SEED"
if is_on DRY_RUN; then
  PROJECT1=$NAMED_PROJECT1 RUN=${RUN:-$(dated_name)} submit_job sweep
  exit
fi

require_no_job_in_queue
create_run
[[ ! -f $RUN_DIR/settings.txt ]] || cp "$RUN_DIR/settings.txt" "$SCRATCH"
JOB=''
trap '[[ $JOB ]] || forget_settings; rm -rf "$SCRATCH"' EXIT
require_programs_compile
PROJECT1=$NAMED_PROJECT1 # the job works it out
remember_settings
submit_job sweep
follow_job
[[ -f $(completion_mark "${JOB%;*}") ]] ||
  die "job ${JOB%;*} ended before the sweep was complete. Its log says why; \`make submit RUN=$RUN\` goes on."
say "Complete: $RUN_DIR/results.csv. Next: make plots RUN=$RUN"
