#!/usr/bin/env bash
# `make submit`: the sweep as a batch job. It is checked here and built there, for the GPU it gets.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/measure/plan.sh
source scripts/batch/scheduler.sh

name_run
load_sweep_settings
check_study
check_scheduler_settings
[[ -z $RUN_DIR || -z ${SEED:-} ]] || require_same_facts "seed: $SEED"
if is_on DRY_RUN; then RUN=${RUN:-$(dated_name)}; else create_run; fi

settings=()
for name in RUN $(variables_of sweep "yes|list") DEVICE; do settings+=("$name=${!name:-}"); done
trap 'rmdir "${RUN_DIR:-}" 2>/dev/null || true; rm -rf "$SCRATCH"' EXIT # a refused job leaves no empty run
submit_job '' sweep "${settings[@]}"
is_on DRY_RUN && exit
say "Next: make status RUN=$RUN"
is_on WAIT || exit 0

wait_for_job "$JOB"
[[ -f $(completion_mark "$JOB") ]] ||
  die "job $JOB ended before the sweep was complete. Its log says why; \`make submit RUN=$RUN\` goes on."
say "Complete: $RUN_DIR/results.csv. Next: make plots RUN=$RUN"
